"""The outer score: how well a candidate lets the model recover hidden words of the context."""

import random
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from unidiom.lm.probes import Frame, Probe, Tokens
from unidiom.paraphrase.records import Cluster
from unidiom.store.digests import stable_hash

if TYPE_CHECKING:
    from unidiom.lm.engine import Engine

Chooser = Callable[["Engine", Sequence[Frame], int, int], list[list[int]]]  # engine, frames, count, seed


def _words(engine: "Engine", frame: Frame) -> list[int]:
    return [index for index, token in enumerate(frame.tokens) if engine.vocabulary.starts_word[token]]


def _random_for(frame: Frame, seed: int) -> random.Random:
    """Seeded by the sentence, so that its neighbours in a batch or a cluster do not matter."""
    return random.Random(stable_hash(seed, *frame.tokens))


def _nothing(_engine: "Engine", frames: Sequence[Frame], _count: int, _seed: int) -> list[list[int]]:
    return [[] for _ in frames]


def _most_attended(engine: "Engine", frames: Sequence[Frame], count: int, _seed: int) -> list[list[int]]:
    weights = engine.run([Probe(frame, (engine.vocabulary.mask,) * 2, "attention") for frame in frames])
    return [
        sorted(_words(engine, frame), key=weight.__getitem__, reverse=True)[:count]
        for frame, weight in zip(frames, weights, strict=True)
    ]


def _random_words(engine: "Engine", frames: Sequence[Frame], count: int, seed: int) -> list[list[int]]:
    choices = ((frame, _words(engine, frame)) for frame in frames)
    return [_random_for(frame, seed).sample(words, min(count, len(words))) for frame, words in choices]


def _random_span(engine: "Engine", frames: Sequence[Frame], count: int, seed: int) -> list[list[int]]:
    """Consecutive tokens clear of the slot, with at most one punctuation mark; fewer in a short sentence."""

    def choose(frame: Frame) -> list[int]:
        tokens, vocabulary = frame.tokens, engine.vocabulary
        for length in range(min(count, len(tokens)), 0, -1):
            starts = [
                start
                for start in range(len(tokens) - length + 1)
                if not start < len(frame.left) < start + length
                and not any(map(vocabulary.is_special, tokens[start : start + length]))
                and vocabulary.is_punctuation[list(tokens[start : start + length])].sum() <= 1
            ]
            if starts:
                start = _random_for(frame, seed).choice(starts)
                return list(range(start, start + length))
        return []

    return [choose(frame) for frame in frames]


RERANKERS: dict[str, Chooser] = {
    "none": _nothing,
    "random": _random_words,
    "attention": _most_attended,
    "span": _random_span,
}
SEEDED_RERANKERS = ("random", "span")


def outer_scores(
    engine: "Engine",
    clusters: Sequence[Cluster],
    fills: Sequence[Sequence[Tokens]],
    mode: str,
    count: int,
    seed: int,
) -> list[Sequence[float | None]]:
    """For each fill of each cluster, the mean log probability over all hidden words, if any are hidden."""
    if engine.family == "t5" and mode != "none":
        mode = "span"  # T5 was trained to recover spans only
    frames = [frame for cluster in clusters for frame in cluster.frames]
    chosen = iter(RERANKERS[mode](engine, frames, count, seed))
    contests = []
    for cluster, own in zip(clusters, fills, strict=True):
        hidden = [(frame, words) for frame in cluster.frames if (words := tuple(sorted(next(chosen))))]
        contests.append(
            [[Probe(frame, fill, "hidden", words) for frame, words in hidden] for fill in own if hidden]
        )
    return [
        scores or [None] * len(own) for scores, own in zip(engine.mean_scores(contests), fills, strict=True)
    ]
