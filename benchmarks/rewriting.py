"""`rewrite` on unfiltered news: its precision, its recall and its speed.

    python benchmarks/rewriting.py precision|recall|speed MIRROR

Half of the distinct lines, by a hash, served for tuning. These figures come from the other half. The labels
in benchmarks/rewriting/ are model-labelled; a change that has no verdict is printed, to be labelled.
"""

import resource
import sys
import time
from collections import Counter
from itertools import islice
from pathlib import Path

from scipy.stats import binomtest

from unidiom.experiments.rewriting.prompting import prompted_rewritings
from unidiom.rewrite.edits import applied
from unidiom.rewrite.rewriter import Rewriter
from unidiom.store.digests import stable_hash
from unidiom.text.reading import TextFile
from unidiom.text.rows import read_rows

LABELS = Path(__file__).with_suffix("")
CHANGES, LINES_READ, LINES_TIMED, LINES_PROMPTED = 200, 300, 250, 16
PROMPTED = "HuggingFaceTB/SmolLM2-1.7B-Instruct"


def news(mirror: str, order: str) -> dict[int, str]:
    """The held-out lines by their numbers, in a random order."""
    numbers: dict[str, int] = {}
    for line in TextFile(Path(mirror, "raw/en-news.txt.xz")):
        numbers.setdefault(line.text, line.number)
    held_out = sorted(
        (text for text in numbers if not stable_hash(text) % 2), key=lambda t: stable_hash(order, t)
    )
    return {numbers[text]: text for text in held_out}


def report(label: str, hits: list[bool]) -> None:
    low, high = binomtest(sum(hits), len(hits)).proportion_ci(method="wilson")
    share = f"{sum(hits)} of {len(hits)}, {sum(hits) / len(hits):.0%}"
    print(f"{label}: {share} (95% interval {low:.0%} to {high:.0%})")


def precision(mirror: str) -> None:
    columns = ("line", "start", "headword", "paraphrase")
    rows = read_rows(LABELS / "verdicts.tsv", [*columns, "verdict"])
    verdicts = {tuple(row[column] for column in columns): row["verdict"] for row in rows}
    lines = news(mirror, "precision")
    found = zip(lines, Rewriter().changes(lines.values(), quotations=False), strict=True)
    changes = ((number, change) for number, own in found for change in own if change.edits)
    drawn = []
    for number, change in islice(changes, CHANGES):
        key = (str(number), str(change.spans[0][0]), change.headword, change.paraphrase)
        drawn.append((change.headword, verdicts.get(key)))
        if key not in verdicts:
            print(*key, applied(lines[number], change.edits), sep="\t")
    if unlabelled := sum(verdict is None for _, verdict in drawn):
        sys.exit(f"{unlabelled} changes have no verdict")
    report("Meaning and grammar kept", [verdict == "right" for _, verdict in drawn])
    firsts = dict(reversed(drawn))  # the lines were gathered for a few idioms, which dominate
    report("In the first change of each idiom", [verdict == "right" for verdict in firsts.values()])
    print("Most changed:", Counter(headword for headword, _ in drawn).most_common(2))


def recall(mirror: str) -> None:
    """idioms.tsv has what a reading of the lines found, before the program saw them."""
    lines = dict(islice(news(mirror, "reading").items(), LINES_READ))
    found = dict(zip(lines, Rewriter().changes(lines.values()), strict=True))
    met = []
    for row in read_rows(LABELS / "idioms.tsv", ["line", "idiom"]):
        start = lines[int(row["line"])].index(row["idiom"])
        end = start + len(row["idiom"])
        met.append([c for c in found[int(row["line"])] if c.spans[0][0] < end and c.spans[-1][1] > start])
    report("Idioms changed or glossed", [bool(changes) for changes in met])
    report("Idioms changed", [any(change.edits for change in changes) for changes in met])


def speed(mirror: str) -> None:
    """In CPU seconds, without loading the models. Both work in batches."""
    lines, rewriter = list(news(mirror, "speed").values()), Rewriter()
    list(rewriter.changes(["They threw in the towel."]))
    for count in (LINES_TIMED, 10 * LINES_TIMED):
        start = time.process_time()
        changed = sum(any(c.edits for c in own) for own in rewriter.changes(lines[:count], quotations=False))
        ours = (time.process_time() - start) / count
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
        print(f"{count} lines, {changed} changed: {1 / ours:.0f} lines a second, {peak:.2f} GB at the peak")
    seconds = []
    for count in (0, LINES_PROMPTED):  # the first only loads the model
        start = time.process_time()
        prompted_rewritings(PROMPTED, lines[:count])
        seconds.append(time.process_time() - start)
    theirs = (seconds[1] - seconds[0]) / LINES_PROMPTED
    print(f"{PROMPTED}: {theirs:.1f} seconds a line, {theirs / ours:.0f} times as long")


if __name__ == "__main__":
    {"precision": precision, "recall": recall, "speed": speed}[sys.argv[1]](sys.argv[2])
