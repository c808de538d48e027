"""Every occurrence of one seed in a passage.

The paper's alignment is global, so it sees one occurrence a sentence, however far apart its words are.
This one is local and its gaps are bounded: it sees them all, in time that grows linearly with the text.
"""

import math
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from unidiom.find.asmr.align import Alignment, Pair
from unidiom.find.passage import Passage
from unidiom.find.seeds import SYMBOL, Seed, Slot
from unidiom.text.expressions import APOSTROPHES, HYPHENS
from unidiom.text.languages import Language
from unidiom.text.sentences import SENTENCE_ENDS, ends_sentence

MAX_FILLER_WORDS = 5

_STOPS = re.compile(rf"[{SENTENCE_ENDS};；…—|\t\n\r\u2028\u2029]|:\W|\.\.|--|\s[{re.escape(HYPHENS)}–]\s")
_COMMAS = re.compile(r"[,،、，](?!\d)")
_POSSESSIVE_PLURAL = re.compile(r"s['’]\s")


class Occurrence(NamedTuple):
    """Sorts best first."""

    missing: int
    inserted: int
    alignment: Alignment  # in the text's order
    is_reordered: bool = False


def words_to_keep(seed: Seed) -> int:
    """What is left of a seed under substitution: two thirds of its words, and never a single one."""
    return min(len(seed.forms), max(2, math.ceil(2 * len(seed.forms) / 3)))


@dataclass(frozen=True)
class Search:
    seed: Seed
    passage: Passage
    language: Language
    max_gap: int

    def occurrences(self, reorder: bool, substitute: bool) -> list[Occurrence]:
        """Whole occurrences first, then reordered, then substituted ones. No two share a word."""
        length = len(self.seed.forms)
        may_lack = length - words_to_keep(self.seed) if substitute else 0
        places = self._places_in_reach(may_lack)
        in_order = tuple(range(length))
        found: list[Occurrence] = []

        def take(candidates: list[Occurrence]) -> None:
            used: set[int] = set()
            for candidate in sorted(candidates):
                positions = [position for _, position in candidate.alignment]
                if used.isdisjoint(positions) and self._edge_fillers(candidate.alignment) is not None:
                    used.update(positions)
                    found.append(candidate)
            if used:
                places[:] = [[position for position in row if position not in used] for row in places]

        take(self._chains(in_order, places, 0))
        if reorder and all(places) and not self._is_rigid:
            moved = [chain for order in self._orders() for chain in self._chains(order, places, 0)]
            take([chain._replace(is_reordered=True) for chain in moved if self._may_move(chain.alignment)])
        if may_lack:
            take([chain for chain in self._chains(in_order, places, may_lack) if self._is_pun(chain, places)])
        return found

    @cached_property
    def _is_rigid(self) -> bool:
        """Let gaps into "is the new" or "on the house", and nearly every match is chance."""
        common = [form in self.language.function_words for form in self.seed.forms]
        return common[0] and common.count(False) < 2

    def _places_in_reach(self, may_lack: int) -> list[list[int]]:
        """Where each word stands, if near one of the rarest: on a long line, "the" is everywhere."""
        places = [self.passage.places.get(form, []) for form in self.seed.forms]
        if sum(map(len, places)) < 50:
            return places
        reach = len(places) + self.max_gap + MAX_FILLER_WORDS * sum(map(bool, self.seed.slots))
        anchors = sorted({place for row in sorted(places, key=len)[: may_lack + 1] for place in row})
        if may_lack:
            reach *= 3  # to see a missing word that is only too far away
        near: list[list[int]] = [[] for _ in places]
        start = 0
        for anchor in anchors:
            start, stop = max(start, anchor - reach), anchor + reach + 1
            for kept, row in zip(near, places, strict=True):
                kept += row[bisect_left(row, start) : bisect_left(row, stop)]
            start = stop
        return near

    def _chains(self, order: Sequence[int], places: list[list[int]], may_lack: int) -> list[Occurrence]:
        """The tightest chain of the seed's words, in this order, that ends at each place."""
        ends: list[list[Occurrence]] = []
        positions: list[list[int]] = []
        for step, word in enumerate(order):
            row = []
            for position in places[word]:
                best = Occurrence(step, 0, ((word, position),)) if step <= may_lack else None
                for earlier in reversed(range(max(0, step - 1 - may_lack), step)):
                    skipped = step - 1 - earlier
                    if best and best.missing < skipped:
                        break
                    stop = bisect_left(positions[earlier], position)
                    start = bisect_left(
                        positions[earlier], position - 1 - skipped - self._room(word, skipped)
                    )
                    for chain in reversed(ends[earlier][start:stop]):
                        missing = chain.missing + skipped
                        if missing > may_lack or (best and (missing, chain.inserted) >= best[:2]):
                            continue
                        inserted = self._inserted(chain.alignment[-1], (word, position), skipped)
                        if inserted is None or chain.inserted + inserted > self.max_gap:
                            continue
                        if not best or (missing, chain.inserted + inserted) < best[:2]:
                            alignment = (*chain.alignment, (word, position))
                            best = Occurrence(missing, chain.inserted + inserted, alignment)
                if best:
                    row.append(best)
            if not row and not may_lack:
                return []
            ends.append(row)
            positions.append([chain.alignment[-1][1] for chain in row])
        return [
            chain._replace(missing=len(order) - len(chain.alignment))
            for row in ends
            for chain in row
            if len(order) - len(chain.alignment) <= may_lack
        ]

    def _room(self, word: int, skipped: int) -> int:
        return MAX_FILLER_WORDS if any(self.seed.slots[word - skipped : word + 1]) else self.max_gap

    def _slot_before(self, left: int, right: int, skipped: int) -> int | None:
        """The place of the slot that two aligned words enclose. A word that has moved encloses none."""
        places = range(right - skipped, right + 1) if left < right else ()
        return next((place for place in places if self.seed.slots[place]), None)

    def _inserted(self, left: Pair, right: Pair, skipped: int) -> int | None:
        """How many words stand in a gap, slot fillers and substitutes apart; None if it is no gap."""
        gap = self.passage.forms[left[1] + 1 : right[1]]
        between = self.passage.between(left[1], right[1])
        place = self._slot_before(left[0], right[0], skipped)
        slot = place and self.seed.slots[place]
        punctuation = "".join(self.seed.punctuation[right[0] - skipped : right[0] + 1]).strip(
            HYPHENS + APOSTROPHES
        )
        if between != " " and not (punctuation and len(gap) <= (MAX_FILLER_WORDS if slot else skipped)):
            # Commas may enclose an aside, or punctuate a long saying. Otherwise they end a phrase.
            commas = len(_COMMAS.findall(between))
            is_pause = len(gap) <= skipped and len(self.seed.forms) > 4
            if self._has_stop(left[1], right[1]) or (commas % 2 and not is_pause):
                return None
        if slot is Slot.POSSESSIVE:
            return 0 if self._is_possessive(gap, between) else None
        if slot:
            return 0 if gap or slot is Slot.OBJECT else None
        if len(gap) > skipped and (self._is_rigid or not self.language.conjunctions.isdisjoint(gap)):
            return None
        return max(0, len(gap) - skipped)

    def _has_stop(self, left: int, right: int) -> bool:
        """Does a sentence or a clause end between two words?"""
        passage = self.passage
        between = passage.between(left, right)
        if (has_stop := bool(_STOPS.search(between))) or "." not in between:
            return has_stop
        gaps = ((a[1], b[0]) for a, b in pairwise(passage.spans[left : right + 1]))
        return any(
            "." in passage.text[start:end] and ends_sentence(passage.text, (start, end), self.language.code)
            for start, end in gaps
        )

    def has_symbols(self, alignment: Alignment) -> bool:
        """Whether the seed's symbols stand beside its words."""
        if not (symbols := self.seed.symbols):
            return True
        text, spans = self.passage.text, [(0, 0), *self.passage.spans, (len(self.passage.text), 0)]
        return all(
            symbols[word + side]
            in "".join(SYMBOL.findall(text, spans[at + side][1], spans[at + side + 1][0]))
            for word, at in alignment
            for side in (0, 1)
        )

    def _is_possessive(self, gap: Sequence[str], written: str) -> bool:
        has_marker = not self.language.possessives.isdisjoint(word.lstrip("'") for word in gap[-2:])
        return has_marker or bool(_POSSESSIVE_PLURAL.search(written))

    def _orders(self) -> Iterator[tuple[int, ...]]:
        """The orders in which a word at one end, usually the verb, has moved."""
        words = tuple(range(len(self.seed.forms)))
        for place in words[1:]:
            if place == words[-1] or self.seed.forms[place] not in self.language.function_words:
                yield (*words[1 : place + 1], 0, *words[place + 1 :])
        if self.language.is_moved_verb is None and len(words) > 2:
            for place in words[:-1]:
                yield (*words[:place], words[-1], *words[place:-1])

    def _may_move(self, alignment: Alignment) -> bool:
        if self.passage.tags:
            return any(self.passage.tags[position].upper() in ("VERB", "V") for _, position in alignment)
        if self.language.is_moved_verb is None:
            return True
        step = next(step for step, (word, _) in enumerate(alignment) if word == 0)
        forms, position = self.passage.forms, alignment[step][1]
        if self.language.function_words.issuperset(self.seed.forms[1:]):
            return False  # "up" before "gave" is another phrase's
        before = forms[alignment[step - 1][1] + 1 : position]
        return self.language.is_moved_verb(self.seed.forms[0], forms[position], before)

    def _is_pun(self, chain: Occurrence, places: list[list[int]]) -> bool:
        """The less that is left of a seed, the more exactly it must fit."""
        kept = dict(chain.alignment)
        is_common = self.language.function_words.issuperset(self.seed.forms[word] for word in kept)
        if len(kept) < 2 + self._is_rigid + is_common:
            return False
        (first_word, first), (last_word, last) = chain.alignment[0], chain.alignment[-1]
        room = self.clause(chain.alignment)
        if chain.inserted > len(kept) - 2 or (len(kept) == 2 and len(room) < len(self.seed.forms)):
            return False
        # A word that stands a little further off was not replaced: the gap is too wide.
        wider = self._unbroken(first, last, 2 * self.max_gap, 2 * self.max_gap)
        for words, start, stop in (
            (range(first_word), wider.start, first),
            (range(last_word + 1, len(places)), last + 1, wider.stop),
        ):
            for word in words:
                is_content = self.seed.forms[word] not in self.language.function_words
                if is_content and bisect_left(places[word], start) < bisect_left(places[word], stop):
                    return False
        return True

    def clause(self, alignment: Alignment) -> range:
        """The aligned stretch, and room at each end for the substitutes of the words that it lacks."""
        (first_word, first), (last_word, last) = alignment[0], alignment[-1]
        before = first_word + any(self.seed.slots[1 : first_word + 1])
        after = len(self.seed.forms) - 1 - last_word + any(self.seed.slots[last_word + 1 : -1])
        if len(alignment) == len(self.seed.forms):
            before = after = 0
        return self._unbroken(first, last, before, after)

    def _unbroken(self, first: int, last: int, before: int, after: int) -> range:
        def is_joined(left: int) -> bool:
            return not self._has_stop(left, left + 1) and not _COMMAS.search(
                self.passage.between(left, left + 1)
            )

        start, stop = first, last + 1
        while start > max(0, first - before) and is_joined(start - 1):
            start -= 1
        while stop < min(len(self.passage.forms), last + 1 + after) and is_joined(stop - 1):
            stop += 1
        return range(start, stop)

    def fillers(self, occurrence: Occurrence) -> list[range]:
        """The words in each slot that the occurrence reaches. In the passive, an object's has none."""
        alignment, slots = occurrence.alignment, self.seed.slots
        if not any(slots):
            return []
        fillers = self._edge_fillers(alignment) or []
        for (left, start), (right, stop) in pairwise(alignment):
            skipped = right - left - 1 if occurrence.missing else 0
            if place := self._slot_before(left, right, skipped):
                fillers.append(range(start + 1 + skipped - (right - place), stop - (right - place)))
        if occurrence.missing:  # beside a substitute at either end, take a slot to hold one word
            (first_word, first), (last_word, last) = alignment[0], alignment[-1]
            beside = [first - 1 - (first_word - place) for place in range(1, first_word + 1) if slots[place]]
            beside += [
                last + place - last_word for place in range(last_word + 1, len(slots) - 1) if slots[place]
            ]
            room = self.clause(alignment)
            fillers += [range(position, position + 1) for position in beside if position in room]
        return fillers

    def _edge_fillers(self, alignment: Alignment) -> list[range] | None:
        """What fills the slots at the seed's two ends; None if one that needs filling is empty."""
        leading, trailing = self.seed.slots[0], self.seed.slots[-1]
        if not leading and not trailing:
            return []
        forms, fillers = self.passage.forms, []
        taken = self.clause(alignment)
        room = self._unbroken(taken[0], taken[-1], 1, MAX_FILLER_WORDS)
        if leading:
            fillers.append((leading, range(room.start, taken.start)))
        if trailing:
            # With no parse to tell where it ends, a filler runs to its first content word.
            after = range(taken.stop, room.stop)
            stop = next((p + 1 for p in after if forms[p] not in self.language.function_words), room.stop)
            fillers.append((trailing, range(taken.stop, stop)))
        for slot, filler in fillers:
            if slot is Slot.REQUIRED and not filler:
                return None
            if slot is Slot.POSSESSIVE and not self._is_possessive(forms[filler.start : filler.stop], ""):
                return None
        return [filler for _, filler in fillers if filler]
