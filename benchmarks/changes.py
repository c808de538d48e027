"""A sample of the changes that `rewrite` makes, one for each idiom, to be read and labelled.

python benchmarks/changes.py MIRROR DOCUMENTATION > sample.tsv
"""

import sys
from collections.abc import Iterable, Iterator
from itertools import islice, tee
from pathlib import Path

from unidiom.evaluate.idiomaticity import read_task_a
from unidiom.find.finder import Finder
from unidiom.rewrite.dictionaries.dictionary import built_in
from unidiom.rewrite.documents.edits import applied
from unidiom.rewrite.documents.folders import document_paths
from unidiom.rewrite.documents.formats import format_of, parsed
from unidiom.rewrite.rewriter import Rewriter
from unidiom.store.digests import stable_hash
from unidiom.text.reading import TextFile

IDIOMS = 100  # from each source
SHOWN = 120  # characters on each side


def news(mirror: str) -> set[str]:
    """The lines that played no part in writing the dictionary, or in tuning or fitting."""
    lines = [line.text for line in TextFile(Path(mirror, "raw/en-news.txt.xz"))]
    used = {text for number, text in enumerate(lines) if number % 4 or stable_hash(text) % 2}
    train = Path(mirror, "semeval2022/SubTaskA/Data/train_zero_shot.csv")
    return set(lines) - used - {use.text for use in read_task_a(train, "en")}


def documentation(folder: str) -> set[str]:
    paths, _ = document_paths([folder])
    return {text for path in paths for text in parsed(Path(path).read_text("utf-8"), format_of(path)).prose()}


def changes(rewriter: Rewriter, passages: Iterable[str], taken: set[str]) -> Iterator[tuple[str, ...]]:
    """In a random order, the first change to each idiom: its headword and wording, before and after."""
    find = Finder(sense.expression for sense in built_in("en"))
    shuffled = sorted(passages, key=lambda text: stable_hash("changes", text))
    texts, given = tee(t for t in shuffled if {match.seed for match in find(" ".join(t.split()))} - taken)
    for text, own in zip(texts, rewriter.changes(given, quotations=False), strict=True):
        for change in own:
            if change.edits and change.headword not in taken:
                taken.add(change.headword)
                start, rest = max(0, change.spans[0][0] - SHOWN), max(0, len(text) - change.gloss_at - SHOWN)
                versions = (each[start : len(each) - rest] for each in (text, applied(text, change.edits)))
                yield change.headword, change.paraphrase, *versions


def main(mirror: str, folder: str) -> None:
    rewriter, taken = Rewriter(), set[str]()
    for source, passages in (("documentation", documentation(folder)), ("news", news(mirror))):
        for cells in islice(changes(rewriter, passages, taken), IDIOMS):
            print(source, *(" ".join(cell.split()) for cell in cells), sep="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
