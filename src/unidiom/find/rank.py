"""Step 4 of ASMR: how like its seed a candidate is, on one layer."""

import math
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import numpy as np

Encoder = Callable[[list[str]], "np.ndarray"]  # texts to unit vectors


class Grams(NamedTuple):
    """What a text is cut into. The analyzers are those of scikit-learn's vectorizers."""

    analyzer: str = "char"  # word, char or char_wb
    shortest: int = 2
    longest: int = 3


@lru_cache(maxsize=1 << 14)
def count_grams(text: str, grams: Grams) -> Mapping[str, int]:
    text = text.lower()
    sizes = range(grams.shortest, grams.longest + 1)
    if grams.analyzer == "word":
        words = re.findall(r"\w\w+", text)
        return Counter(" ".join(words[i : i + n]) for n in sizes for i in range(len(words) - n + 1))
    if grams.analyzer == "char":
        return Counter([text[i : i + n] for n in sizes for i in range(len(text) - n + 1)])
    return Counter(
        padded[i : i + n]
        for padded in (f" {word} " for word in text.split())
        for n in range(grams.shortest, max(grams.shortest, min(grams.longest, len(padded))) + 1)
        for i in range(max(1, len(padded) - n + 1))
    )


def _cosine(left: Mapping[str, float], right: Mapping[str, float]) -> float:
    product = sum(weight * right[gram] for gram, weight in left.items() if gram in right)
    # Rounded, so that a text is exactly as like itself as the highest threshold asks.
    return product and round(product / math.hypot(*left.values()) / math.hypot(*right.values()), 9)


def similarity(seed: str, candidate: str) -> float:
    """The cosine of plain counts of character 2-3-grams: it depends on these two texts alone."""
    return 1.0 if seed == candidate else _cosine(count_grams(seed, Grams()), count_grams(candidate, Grams()))


def tfidf_similarities(seed: str, candidates: Sequence[str], grams: Grams) -> list[float]:
    """The paper's cosines. Weights are fitted on the seed and its candidates, so each depends on the rest."""
    texts = Counter([seed, *candidates])
    if len(texts) == 1:
        return [float(bool(count_grams(seed, grams)))] * len(candidates)
    counts = {text: count_grams(text, grams) for text in texts}
    frequencies: dict[str, int] = {}
    for text, copies in texts.items():
        for gram in counts[text]:
            frequencies[gram] = frequencies.get(gram, 0) + copies
    idf = {gram: math.log((len(candidates) + 2) / (found + 1)) + 1 for gram, found in frequencies.items()}
    vectors = {text: {gram: n * idf[gram] for gram, n in counts[text].items()} for text in texts}
    cosines = {text: _cosine(vectors[seed], vector) for text, vector in vectors.items()}
    return [cosines[candidate] for candidate in candidates]


def semantic_similarities(pairs: Sequence[tuple[str, str]], encoder: Encoder) -> list[float]:
    rows = {text: row for row, text in enumerate(dict.fromkeys(text for pair in pairs for text in pair))}
    if not rows:
        return []
    vectors = encoder(list(rows))
    return [round(float(vectors[rows[left]] @ vectors[rows[right]]), 5) for left, right in pairs]


def length_penalty(candidate_length: int, seed_length: int) -> float:
    return min(1.0, candidate_length / seed_length)
