"""Which seeds a sentence could hold, found without looking at the rest."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence, Set
from typing import Any


class SeedIndex:
    """Seeds, each a sequence of keys, of which a sentence must hold `needed`.

    A seed that may lack k keys is filed under its k + 1 rarest: a sentence that holds enough of it cannot
    lack them all. `commonness` orders keys; a poor order costs time, never a match.
    """

    def __init__(
        self, seeds: Sequence[Sequence[str]], needed: Sequence[int], commonness: Callable[[str], Any]
    ) -> None:
        self._seeds = [(frozenset(keys), keys, count) for keys, count in zip(seeds, needed, strict=True)]
        filed = defaultdict(list)
        sharing = Counter(key for keys in seeds for key in set(keys))
        for number, (distinct, keys, count) in enumerate(self._seeds):
            rarest = sorted(distinct, key=lambda key: (commonness(key), sharing[key], -len(key), key))
            for key in rarest[: max(0, len(keys) - count + 1)]:
                filed[key].append(number)
        self._filed = dict(filed)
        self._keys = frozenset(filed)

    def lookup(self, present: Set[str]) -> list[int]:
        """The numbers of the seeds that have enough of their keys among `present`."""
        found = set()
        for key in self._keys & present:
            for number in self._filed[key]:
                distinct, keys, needed = self._seeds[number]
                if distinct <= present or (needed < len(keys) and sum(k in present for k in keys) >= needed):
                    found.add(number)
        return sorted(found)
