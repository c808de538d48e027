"""Steps 2 and 3 of ASMR: segment an alignment, and match the sentence's tokens that make the candidate."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.fuzz import ratio

from unidiom.find.asmr.align import Alignment


class Tokens(NamedTuple):
    """The layers that matching reads. Raw text has no tags."""

    words: Sequence[str]
    tags: Sequence[str] | None = None


def segment(alignment: Alignment, seed_length: int, length: int) -> Iterator[tuple[range, range]]:
    """The runs of unaligned tokens, the seed's and the sentence's, before, between and after the pairs."""
    edges = [(-1, -1), *alignment, (seed_length, length)]
    for left, right in pairwise(edges):
        yield range(left[0] + 1, right[0]), range(left[1] + 1, right[1])


def exact(alignment: Alignment, seed: Tokens, sentence: Tokens) -> tuple[int, ...]:
    """The aligned tokens alone."""
    return tuple(position for _, position in alignment)


def fuzzy(alignment: Alignment, seed: Tokens, sentence: Tokens) -> tuple[int, ...]:
    """Everything from the first aligned token to the last, and one more for each missing at either end."""
    (first_word, first), (last_word, last) = alignment[0], alignment[-1]
    start, stop = first - first_word, last + len(seed.words) - last_word
    return tuple(range(max(start, 0), min(stop, len(sentence.words))))


def combined(alignment: Alignment, seed: Tokens, sentence: Tokens) -> tuple[int, ...]:
    """The aligned tokens, and a substitute for each missing one."""
    positions = [position for _, position in alignment]
    for missing, offered in segment(alignment, len(seed.words), len(sentence.words)):
        if len(missing) == len(offered):
            positions += offered
        elif missing:
            free = list(offered)
            for word in missing[: len(free)]:
                positions.append(_substitute(word, free, seed, sentence))
                free.remove(positions[-1])
    return tuple(sorted(positions))


def _substitute(word: int, free: list[int], seed: Tokens, sentence: Tokens) -> int:
    if seed.tags and sentence.tags:
        for position in free:
            if sentence.tags[position] == seed.tags[word]:
                return position
    # The paper's "Levenshtein score". A raw distance would favour any short word.
    return max(free, key=lambda position: ratio(seed.words[word], sentence.words[position]))


Matcher = Callable[[Alignment, Tokens, Tokens], tuple[int, ...]]
MATCHERS: dict[str, Matcher] = {"exact": exact, "fuzzy": fuzzy, "combined": combined}
