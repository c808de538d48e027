"""Candidates for a cluster's slot: one and two tokens from a masked model, or the beams of T5."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING

import numpy as np
from rapidfuzz.distance import Levenshtein

from unidiom.lm.probes import Probe, Tokens
from unidiom.paraphrase.records import Candidate, Cluster
from unidiom.paraphrase.settings import Settings
from unidiom.text.expressions import normal_form

if TYPE_CHECKING:
    from unidiom.lm.engine import Engine

_BRANCHES = 5
_PROJECTED_AT_ONCE = 64

Choices = list[tuple[int, float]]


def likeliest(engine: "Engine", slots: Sequence[tuple[Cluster, Tokens]], count: int) -> list[list[Choices]]:
    """For each mask of each fill, the best tokens and their log probabilities, given the whole cluster.

    States are averaged over the cluster, then projected.
    """
    vocabulary = engine.vocabulary
    groups = [[Probe(frame, fill) for frame in cluster.frames] for cluster, fill in slots]
    masks = [[at for at, token in enumerate(fill) if token == vocabulary.mask] for _, fill in slots]
    states = [
        state
        for answers, places in zip(engine.run_groups(groups), masks, strict=True)
        for state in np.mean(answers, axis=0).reshape(len(places), -1)
    ]

    def distributions() -> Iterator[np.ndarray]:
        for start in range(0, len(states), _PROJECTED_AT_ONCE):
            yield from engine.log_probabilities(np.array(states[start : start + _PROJECTED_AT_ONCE]))

    def best(scores: np.ndarray, place: int) -> Choices:
        allowed = np.flatnonzero(vocabulary.is_wordlike if place else vocabulary.starts_word)
        top = allowed[np.argpartition(-scores[allowed], min(count, len(allowed) - 1))[:count]]
        return sorted(((int(token), float(scores[token])) for token in top), key=lambda c: (-c[1], c[0]))

    rows = distributions()
    return [[best(next(rows), place) for place in places] for places in masks]


def _top(engine: "Engine", form: str, scores: dict[Tokens, float], count: int) -> list[Candidate]:
    ranked = sorted(scores.items(), key=lambda item: -item[1])
    candidates = (Candidate(engine.vocabulary.decode(tokens), tokens, score) for tokens, score in ranked)
    return [candidate for candidate in candidates if normal_form(candidate.text) != form][:count]


def fill_masks(engine: "Engine", clusters: Sequence[Cluster], count: int) -> list[list[Candidate]]:
    """The best `count` of one token, and of two."""
    mask, branches = engine.vocabulary.mask, max(_BRANCHES, math.isqrt(count) + 1)
    singles = likeliest(engine, [(cluster, (mask,)) for cluster in clusters], count + 1)
    openings = likeliest(engine, [(cluster, (mask, mask)) for cluster in clusters], branches)
    halves = [
        (index, (token, mask) if place == 0 else (mask, token), score)
        for index, places in enumerate(openings)
        for place, choices in enumerate(places)
        for token, score in choices
    ]
    endings = likeliest(engine, [(clusters[index], fill) for index, fill, _ in halves], branches)
    pairs: list[dict[Tokens, float]] = [{} for _ in clusters]
    for (index, fill, first), (choices,) in zip(halves, endings, strict=True):
        for token, second in choices:
            tokens = tuple(token if each == mask else each for each in fill)
            pairs[index][tokens] = max((first + second) / 2, pairs[index].get(tokens, -math.inf))
    return [
        _top(engine, cluster.form, {(token,): score for token, score in single}, count)
        + _top(engine, cluster.form, pair, count)
        for cluster, (single,), pair in zip(clusters, singles, pairs, strict=True)
    ]


def count_beams(engine: "Engine", clusters: Sequence[Cluster], count: int) -> list[list[Candidate]]:
    """As many candidates as a masked model gives in its two lengths together."""
    vocabulary = engine.vocabulary
    groups = [[Probe(frame, (vocabulary.mask,), "beams") for frame in cluster.frames] for cluster in clusters]
    results = []
    for cluster, answers in zip(clusters, engine.run_groups(groups), strict=True):
        ids = np.concatenate(answers).astype(int)
        beams = [beam[:-1].tolist() for beam in np.split(ids, np.flatnonzero(ids < 0) + 1)[:-1]]
        counts: Counter[str] = Counter()
        for beam in beams:
            tokens = beam[1:] if beam[0] == vocabulary.mask else beam  # an instruction-tuned T5 may omit it
            words = vocabulary.decode(list(takewhile(lambda t: not vocabulary.is_special(t), tokens))).split()
            is_phrase = all(word[0].isalnum() and word[-1].isalnum() for word in words)
            if 1 <= len(words) <= 2 and is_phrase and normal_form(" ".join(words)) != cluster.form:
                counts[" ".join(words)] += len(words)  # two-word counts are doubled
        top = counts.most_common(2 * count)
        results.append(
            [Candidate(text, vocabulary.encode(text), math.log(n / len(beams))) for text, n in top]
        )
    return results


def is_near_copy(text: str, form: str, settings: Settings) -> bool:
    distance = Levenshtein.normalized_distance(normal_form(text, settings.lang), form)
    return distance <= settings.min_edit_distance


def generate(engine: "Engine", clusters: Sequence[Cluster], settings: Settings) -> list[list[Candidate]]:
    propose = count_beams if engine.family == "t5" else fill_masks
    return [
        [each for each in own if not is_near_copy(each.text, cluster.form, settings)]
        for cluster, own in zip(clusters, propose(engine, clusters, settings.candidates), strict=True)
    ]
