"""The speed and memory of `rewrite` on unfiltered news, beside a prompted model.

python benchmarks/rewriting.py MIRROR
"""

import resource
import sys
import time
from pathlib import Path

from unidiom.experiments.rewriting.pie import prompted_rewritings
from unidiom.rewrite.rewriter import Rewriter
from unidiom.store.digests import stable_hash
from unidiom.text.reading import TextFile

LINES_TIMED, LINES_PROMPTED = 250, 16
PROMPTED = "HuggingFaceTB/SmolLM2-1.7B-Instruct"


def news(mirror: str) -> list[str]:
    """The distinct lines that played no part in tuning, in a random order."""
    lines = {line.text for line in TextFile(Path(mirror, "raw/en-news.txt.xz"))}
    return sorted(
        (text for text in lines if not stable_hash(text) % 2), key=lambda t: stable_hash("speed", t)
    )


def speed(mirror: str) -> None:
    """In CPU seconds, without loading the models. Both work in batches."""
    lines, rewriter = news(mirror), Rewriter()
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
    speed(sys.argv[1])
