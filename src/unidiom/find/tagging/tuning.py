"""What every tagger needs to choose its settings."""

import random
from collections.abc import Iterable, Sequence

from unidiom.text.cupt import Sentence

Place = tuple[int, tuple[int, ...]]  # a sentence's number, and positions in it


def hold_out(train: Sequence[Sentence], seed: int = 0) -> tuple[list[Sentence], list[Sentence]]:
    """Split off a fifth as a dev set, where there is no file of one."""
    held = set(random.Random(seed).sample(range(len(train)), round(0.2 * len(train))))
    return [s for number, s in enumerate(train) if number not in held], [train[n] for n in sorted(held)]


def gold_places(sentences: Iterable[Sentence]) -> set[Place]:
    return {
        (number, annotation.positions)
        for number, sentence in enumerate(sentences)
        for annotation in sentence.annotations
    }


def f_score(predicted: set[Place], gold: set[Place]) -> float:
    return 2 * len(predicted & gold) / (len(predicted) + len(gold) or 1)
