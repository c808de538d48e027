"""Fixed parts and samples of the idiom benchmarks. They depend on the texts alone, not on their order."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, Protocol, TypeVar

from unidiom.store.digests import stable_hash
from unidiom.text.languages import language_of
from unidiom.text.tokens import words

Part = Literal["tuning", "test"]


class Item(Protocol):
    @property
    def idiom(self) -> str: ...

    @property
    def text(self) -> str: ...


T = TypeVar("T", bound=Item)


def part_of(idiom: str) -> Part:
    """One idiom in three is for testing. Only content words count, so that all benchmarks agree on it."""
    english = language_of("en")
    common = english.function_words | english.slots
    content = [word for word in words(idiom.lower()) if word not in common]
    return "tuning" if stable_hash(*content) % 3 else "test"


def sample(items: Iterable[T], size: int | None, seed: int, of_each: int | None = None) -> list[T]:
    """At random, with at most `of_each` for an idiom. A larger sample begins with a smaller one."""
    taken: Counter[str] = Counter()
    chosen = []
    for item in sorted(dict.fromkeys(items), key=lambda item: stable_hash(seed, item.idiom, item.text)):
        taken[item.idiom] += 1
        if of_each is None or taken[item.idiom] <= of_each:
            chosen.append(item)
    return chosen[:size]
