"""A proposed expression and its cues, such as its lemmas, or its head with its partner's relation.

No cue names a language, a tag or a relation: each is only compared with the same cue of other proposals.
"""

import math
from array import array
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from unidiom.find.tagging.proposals import Lemmas, Positions, gap, is_connected, key, lemmas_of, links
from unidiom.text.cupt import Sentence

OWN_CUES = 8  # the first ones hold the expression's lemmas; the rest are shared between expressions


class Proposal(NamedTuple):
    sentence: int
    positions: Positions
    lemmas: Lemmas
    head: str  # the lemma that stands highest in the tree
    forms: str
    tags: str
    is_connected: bool
    is_familiar: bool  # its shape alone would have proposed it
    cues: Sequence[int]  # hashed, to keep a large corpus small

    @property
    def measures(self) -> tuple[float, ...]:
        width, length = gap(self.positions), len(self.positions)
        return self.is_connected, width == 0, math.log1p(width), length == 1, length > 2

    @property
    def tightness(self) -> tuple[bool, int]:
        return self.is_connected, -gap(self.positions)


def describe(number: int, sentence: Sentence, groups: Mapping[Positions, bool]) -> Iterator[Proposal]:
    """A proposal for each group of tokens. `groups` says whether its shape is familiar."""
    children = defaultdict(list)
    for position, head in enumerate(sentence.heads):
        children[head].append(position)
    for positions, is_familiar in groups.items():
        top = min(positions, key=lambda position: _depth(sentence, position))
        yield Proposal(
            number,
            positions,
            lemmas_of(sentence, positions),
            key(sentence.lemmas[top]),
            " ".join(key(sentence.forms[position]) for position in positions),
            " ".join(sentence.tags[position] for position in positions),
            is_connected(sentence, positions),
            is_familiar,
            array("q", map(hash, _cues(sentence, positions, top, children))),
        )


def _depth(sentence: Sentence, position: int) -> int:
    depth = 0
    while depth < 20 and (position := sentence.heads[position]) >= 0:  # heads may form a cycle
        depth += 1
    return depth


def _cues(sentence: Sentence, positions: Positions, top: int, children: Mapping[int, list[int]]) -> tuple:
    rest = sorted((p for p in positions if p != top), key=sentence.tags.__getitem__) or [top]

    def of(layer: Sequence[str], places: Sequence[int] = rest) -> tuple[str, ...]:
        return tuple([layer[place] for place in places])

    def dependents(places: Sequence[int]) -> frozenset[str]:
        outside = (child for place in places for child in children[place] if child not in positions)
        return frozenset(sentence.relations[child] for child in outside)

    lemmas, linked, width = lemmas_of(sentence, positions), links(sentence, positions), gap(positions)
    head, partners = key(sentence.lemmas[top]), tuple(map(key, of(sentence.lemmas)))
    tags, partner_tags, order = of(sentence.tags, positions), of(sentence.tags), positions.index(top)
    distance = min(width, 3) + (width > 5)
    relations = tuple((sentence.relations[p], sentence.heads[p] in positions) for p in rest)
    role = sentence.tags[top], partner_tags, relations
    reach = tuple(sorted(mark.rstrip("0123456789") for mark in linked.split()))
    inside = tuple(sentence.tags[p] for p in range(positions[0], positions[-1]) if p not in positions)[:3]
    above = tuple(sentence.relations[h] for p in rest if (h := sentence.heads[p]) not in (-1, *positions))
    return (
        lemmas,
        (lemmas, reach),
        (lemmas, relations),
        (lemmas, tuple(map(key, of(sentence.lemmas, positions)))),
        (lemmas, distance),
        (lemmas, tuple(map(key, of(sentence.forms)))),
        (lemmas, tags),
        (lemmas, dependents(rest)),
        # The shape.
        (tags, linked),
        (role, order, above),
        (tags, linked, distance),
        (tags, inside),
        (tags, sentence.tags[positions[-1] + 1 : positions[-1] + 2]),
        # A known head with a new partner, and the reverse.
        (head, partner_tags),
        (head, relations, above),
        (head, partner_tags, order, min(width, 2)),
        (partners, sentence.tags[top]),
        (partners, relations, reach),
        (partners, order, min(width, 2)),
        (partners[0], head, len(positions)),
        # Stems and affixes, for derived words and for particles that are written with their verb.
        (head[:4], tuple(partner[:5] for partner in partners)),
        (tuple(partner[-3:] for partner in partners), role),
        (head[:3], partner_tags),
        # Inflection and surroundings.
        (role, of(sentence.features)),
        (role, sentence.features[top]),
        (role, dependents(rest)),
        (role, dependents([top])),
        (role, sentence.relations[top]),
    )
