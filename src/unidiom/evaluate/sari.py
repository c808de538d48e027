"""SARI (Xu et al. 2016): how well a rewriting adds, keeps and deletes the n-grams that a person did."""

import re
from collections import Counter
from statistics import fmean

_ORDERS = (1, 2, 3, 4)


def _grams(text: str, order: int) -> Counter[tuple[str, ...]]:
    tokens = re.findall(r"\w+|[^\w\s]", text.lower())
    return Counter(tuple(tokens[at : at + order]) for at in range(len(tokens) - order + 1))


def _f1(found: Counter, wanted: Counter) -> float:
    return 2 * (found & wanted).total() / max(1, found.total() + wanted.total())


def sari(source: str, output: str, reference: str) -> float:
    """Of one sentence, from 0 to 100. Each operation is scored by F1, or 0 if it has nothing to do."""
    scores = []
    for order in _ORDERS:
        old, new, gold = (_grams(text, order) for text in (source, output, reference))
        added = (Counter(grams.keys() - old.keys()) for grams in (new, gold))
        scores += [_f1(*added), _f1(old & new, old & gold), _f1(old - new, old - gold)]
    return 100 * fmean(scores)
