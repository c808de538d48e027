"""How like its seed a match is, on one layer."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np

Encoder = Callable[[list[str]], "np.ndarray"]  # texts to unit vectors


@lru_cache(maxsize=1 << 14)
def _grams(text: str) -> Mapping[str, int]:
    text = text.lower()
    return Counter([text[i : i + n] for n in (2, 3) for i in range(len(text) - n + 1)])


def similarity(seed: str, candidate: str) -> float:
    """The cosine of plain counts of character 2-3-grams: it depends on these two texts alone."""
    if seed == candidate:
        return 1.0
    left, right = _grams(seed), _grams(candidate)
    product = sum(count * right[gram] for gram, count in left.items() if gram in right)
    return product and round(product / math.hypot(*left.values()) / math.hypot(*right.values()), 9)


def semantic_similarities(pairs: Sequence[tuple[str, str]], encoder: Encoder) -> list[float]:
    rows = {text: row for row, text in enumerate(dict.fromkeys(text for pair in pairs for text in pair))}
    if not rows:
        return []
    vectors = encoder(list(rows))
    return [round(float(vectors[rows[left]] @ vectors[rows[right]]), 5) for left, right in pairs]


def length_penalty(candidate_length: int, seed_length: int) -> float:
    return min(1.0, candidate_length / seed_length)
