"""Measure `unidiom rewrite` on 200 model-written sentences, with a model-labelled verdict on each change.

python benchmarks/rewriting.py
"""

import time
from pathlib import Path

from unidiom.rewrite.rewriter import Rewriter
from unidiom.text.rows import read_rows

FOLDER = Path(__file__).with_suffix("")


def share(label: str, hits: list[bool], target: str) -> None:
    print(f"{label:42}{sum(hits):4} of {len(hits):3}  {sum(hits) / max(1, len(hits)):4.0%}   target {target}")


def main() -> None:
    rows = list(read_rows(FOLDER / "sentences.tsv", ["use", "sentence"]))
    labelled = read_rows(FOLDER / "verdicts.tsv", ["verdict", "rewritten"])
    verdicts = {row["rewritten"]: row["verdict"] for row in labelled}
    rewriter, start = Rewriter(), time.process_time()
    results = [(row["use"], rewriter.line(row["sentence"])) for row in rows]
    changed = [result.rewritten for _, result in results if result.changes]
    if unjudged := [text for text in changed if text not in verdicts]:
        raise SystemExit("\n".join([f"Add a verdict to {FOLDER / 'verdicts.tsv'} for each of:", *unjudged]))
    share("changes that keep meaning and grammar", [verdicts[text] == "good" for text in changed], ">= 80%")
    for use, target in (("idiomatic", ">= 50%"), ("literal", "<= 10%")):
        share(f"{use} uses changed", [bool(result.changes) for its, result in results if its == use], target)
    print(f"{time.process_time() - start:.0f} CPU seconds, with loading the models")


if __name__ == "__main__":
    main()
