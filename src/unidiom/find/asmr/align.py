"""Step 1 of ASMR: the best global alignments of a seed with a sentence.

The paper scores a match +2, a mismatch -1, opening a gap -0.5 and extending it -0.1, and then drops the
alignments with a mismatch. A gap on each side never costs more than a mismatch, so an alignment is just a
chain of equal tokens, and its score is a constant plus 2.2 a pair, less 0.4 a gap. Only the equal tokens
need to be visited, and the scores are whole numbers when multiplied by five.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, islice

Pair = tuple[int, int]  # a position in the seed, and one in the sentence
Alignment = tuple[Pair, ...]

MAX_ALIGNMENTS = 64  # repeated words make ties without number

_PAIR, _GAP = 11, 2


def tokens_to_share(seed_length: int) -> int:
    """The paper aligns a seed only with the sentences that hold this many of its tokens."""
    return max(1, min(3, seed_length - 1))


def places_of(tokens: Sequence[str]) -> dict[str, list[int]]:
    places = defaultdict(list)
    for position, token in enumerate(tokens):
        places[token].append(position)
    return dict(places)


def align(seed: Sequence[str], sentence: Sequence[str]) -> list[Alignment]:
    return align_places(seed, places_of(sentence), len(sentence))


def _gap(place: int, earlier: int) -> int:
    return _GAP if earlier < place - 1 else 0


def align_places(seed: Sequence[str], places: Mapping[str, list[int]], length: int) -> list[Alignment]:
    """As `align`, for a sentence that is already indexed by `places_of`."""
    # A row for each seed token, between two that stand for the start and the end of both sequences.
    columns = [[-1], *(places.get(token, []) for token in seed), [length]]
    scores, best_so_far = [[0]], [[0]]

    def score(row: int, column: int) -> int:
        options = []
        for earlier in range(row):
            if count := bisect_left(columns[earlier], column):
                options.append(best_so_far[earlier][count - 1] - _GAP - _gap(row, earlier))
                if columns[earlier][count - 1] == column - 1:
                    options.append(scores[earlier][count - 1] - _gap(row, earlier))
        return _PAIR + max(options)

    def chains(row: int, column: int, total: int) -> Iterator[Alignment]:
        for earlier in range(row):
            for before, reached in zip(columns[earlier], scores[earlier], strict=True):
                if before >= column:
                    break
                if reached + _PAIR - _gap(row, earlier) - _gap(column, before) != total:
                    continue
                if earlier == 0:
                    yield ()
                for chain in chains(earlier, before, reached):
                    yield (*chain, (earlier - 1, before))

    for row in range(1, len(columns)):
        scores.append([score(row, column) for column in columns[row]])
        best_so_far.append(list(accumulate(scores[row], max)))
    return sorted(filter(None, islice(chains(len(seed) + 1, length, scores[-1][0]), MAX_ALIGNMENTS)))
