"""The precision of `rewrite --lang pt`, on its first 100 changes in a corpus's shuffled lines.

    python benchmarks/portuguese.py MIRROR

The grammar and the dictionary were tuned on the corpus's first shard, so the changes come from the other
lines of its second. The verdicts are model-labelled. Changes that have none are printed, to be labelled.
"""

import random
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from scipy.stats import binomtest

from unidiom.rewrite.edits import applied
from unidiom.rewrite.rewriter import Change, Rewriter
from unidiom.text.reading import Line, TextFile
from unidiom.text.rows import read_rows

VERDICTS = Path(__file__).with_name("portuguese-verdicts.tsv")
KEY = ("line", "column", "headword", "paraphrase")
SIZE = 100
RUN = 7  # words that two lines must share to count as one sentence


def runs_of_words(text: str) -> set[tuple[bytes, ...]]:
    words = re.findall(rb"\w+", unicodedata.normalize("NFKD", text.lower()).encode("ascii", "ignore"))
    return set(zip(*(words[start:] for start in range(RUN)), strict=False))


def fresh(lines: Iterable[Line], tuning: Iterable[str]) -> Iterator[Line]:
    """The corpus repeats sentences, with a site's name added or with their accents lost."""
    seen = set().union(*map(runs_of_words, tuning))
    for line in lines:
        if seen.isdisjoint(runs := runs_of_words(line.text)):
            seen |= runs
            yield line


def changes(mirror: str) -> Iterator[tuple[Line, Change]]:
    tuning, test = (TextFile(Path(mirror, f"corpus/pt/part-{shard}.txt.gz")) for shard in (0, 1))
    seen = {line.text for line in tuning}
    lines = [line for line in test if line.text not in seen]
    random.Random(0).shuffle(lines)
    lines = list(fresh(lines, seen))
    found = Rewriter(lang="pt").changes((line.text for line in lines), quotations=False)
    return ((line, change) for line, own in zip(lines, found, strict=True) for change in own if change.edits)


def main(mirror: str) -> None:
    rows = read_rows(VERDICTS, [*KEY, "verdict"])
    known = {tuple(row[key] for key in KEY): row["verdict"] for row in rows}
    verdicts: Counter[str | None] = Counter()
    idioms: Counter[str] = Counter()
    for line, change in islice(changes(mirror), SIZE):
        key = (str(line.number), str(change.spans[0][0] + 1), change.headword, change.paraphrase)
        verdicts[known.get(key)] += 1
        idioms[change.headword] += 1
        if key not in known:
            print(*key, applied(line.text, change.edits), sep="\t")
    if verdicts[None]:
        sys.exit(f"{verdicts[None]} changes have no verdict in {VERDICTS.name}")
    right = verdicts.pop("right")
    low, high = binomtest(right, SIZE).proportion_ci(method="wilson")
    print(f"{right} of {SIZE} keep meaning and grammar (95% interval {low:.0%} to {high:.0%})")
    print("wrong:", dict(verdicts.most_common()))
    print(f"{len(idioms)} idioms; the commonest:", dict(idioms.most_common(4)))


if __name__ == "__main__":
    main(*sys.argv[1:])
