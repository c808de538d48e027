"""The CPU time of `find` and `tag --method asmr`.

python benchmarks/finding.py MIRROR [--lines 80000] [--repeats 3]
"""

import argparse
import contextlib
import io
import platform
import tempfile
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path

from unidiom.cli import find as commands
from unidiom.evaluate.semeval import read_pairs
from unidiom.find.asmr.align import align
from unidiom.find.asmr.candidates import find_candidates
from unidiom.find.finder import Finder
from unidiom.find.seeds import annotated_seeds
from unidiom.text.cupt import read_cupt
from unidiom.text.expressions import read_expressions
from unidiom.text.reading import TextFile
from unidiom.text.tokens import words

SEEDS = 1000


def cpu_seconds(repeats: int, work: Callable, *arguments: object, **options: object) -> float:
    """The least of some runs, with what they print thrown away."""
    times = []
    for _ in range(repeats):
        with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO(), encoding="utf-8")):
            start = time.process_time()
            work(*arguments, **options)
            times.append(time.process_time() - start)
    return min(times)


def time_tagging(folder: Path, repeats: int) -> None:
    train, test = folder / "train.cupt.gz", folder / "test.cupt.gz"
    seconds = cpu_seconds(repeats, commands.tag, str(test), train, method="asmr")
    print(f"tag --method asmr, exact, EN 1.1, with reading, tuning and writing: {seconds:.2f} s")
    seeds, sentences = annotated_seeds(read_cupt(train)), read_cupt(test)
    seconds = cpu_seconds(repeats, find_candidates, seeds, sentences)
    print(f"  pairing, aligning, matching and ranking the test file alone: {seconds:.2f} s")


def real_seeds(mirror: Path) -> list[str]:
    """The starter lexicon's idioms, SemEval's compounds and PARSEME's verbal expressions."""
    seeds = read_expressions(Path(__file__).parent.parent / "starter/expressions.txt")
    pairs = read_pairs(mirror / "semeval2022/SubTaskB/TrainData/train_data.csv", is_train=True)
    seeds += [pair.expression for pair in pairs if pair.lang == "en" and pair.expression]
    for split in ("train", "test"):
        annotated = annotated_seeds(read_cupt(mirror / f"parseme/1.1/EN/{split}.cupt.gz"))
        seeds += [" ".join(seed.lemmas) for seed in annotated if len(seed.lemmas) > 1]
    return list(dict.fromkeys(seeds))[:SEEDS]


def time_finding(mirror: Path, count: int, repeats: int, folder: Path) -> None:
    seeds = real_seeds(mirror)
    lines = [line.text for line in islice(TextFile(mirror / "raw/en-news.txt.xz"), count)]
    tokens = [words(line.lower()) for line in lines]
    print(f"find --json, {len(seeds):,} seeds, news lines of {sum(map(len, tokens)) / len(lines):.0f} words")
    (folder / "seeds.txt").write_text("\n".join(seeds), encoding="utf-8")
    print(f"  loading the lemmatiser's dictionary, once: {cpu_seconds(1, Finder, ['a b']):.2f} s")

    for share, mode in ((4, "variants"), (1, "variants"), (32, "combined")):
        size, files = len(lines) // share, [str(folder / "text.txt")]
        (folder / "text.txt").write_text("\n".join(lines[:size]), encoding="utf-8")
        seconds = cpu_seconds(repeats, commands.find, folder / "seeds.txt", files, mode, as_json=True)
        print(f"  {mode}, {size:,} lines: {seconds:.2f} s, {size / seconds:,.0f} a second")
    matches: list = []
    seconds = cpu_seconds(1, matches.extend, (match.line for match in Finder(seeds).scan(lines)))
    print(
        f"  Finder.scan, printing none of its {len(matches):,} matches: {len(lines) / seconds:,.0f} a second"
    )


def time_repetition() -> None:
    for length in (5_000, 10_000):
        paper = cpu_seconds(1, align, ["no"] * 6, ["no"] * length)
        ours = cpu_seconds(1, Finder(["no no no no no no"], mode="combined"), "no " * length)
        print(f"one word {length:,} times, and a seed of six: align {paper:.2f} s, find {ours:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mirror", type=Path)
    parser.add_argument("--lines", type=int, default=80_000)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    print(f"Python {platform.python_version()}, {platform.machine()}, one thread, best of {options.repeats}")
    time_tagging(options.mirror / "parseme/1.1/EN", options.repeats)
    with tempfile.TemporaryDirectory() as folder:
        time_finding(options.mirror, options.lines, options.repeats, Path(folder))
    time_repetition()


if __name__ == "__main__":
    main()
