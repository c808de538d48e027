"""The paraphraser's benchmark: OMP_NUM_THREADS=1 python benchmarks/paraphrasing.py MIRROR [PART ...]

Times are CPU seconds. Each part replaces its own entry in measured.json; docs/performance.md reads them.
"""

import argparse
import json
from functools import partial
from pathlib import Path

from agreement import measure_agreement
from contexts import measure_paragraphs, measure_recall
from engines import measure_grid, measure_lookup, measure_speed
from footprint import measure_memory, measure_planning, measure_scan
from matplotlib.figure import Figure
from workload import Workload

from unidiom.store.atomic import read_json, write_figure, write_text

MEASURED = Path(__file__).with_name("measured.json")
PLOT = Path(__file__).parent.parent / "docs/time-and-quality.png"

PARTS = {
    "speed-16": partial(
        measure_speed, forms=8, sentences=16, runs=[("exact", 16), ("fast", 16), ("fast", 4)]
    ),
    "speed-300": partial(measure_speed, forms=1, sentences=300, runs=[("fast", 300)]),
    "agreement-16": partial(measure_agreement, forms=60, sentences=16),
    "agreement-300": partial(measure_agreement, forms=5, sentences=300),
    "grid": partial(measure_grid, forms=8, sentences=16),
    "paragraphs": measure_paragraphs,
    "recall": partial(measure_recall, sizes=(16, 64, 300), forms=15),
    "lookup": measure_lookup,
    "scan": measure_scan,
    "memory": measure_memory,
    "planning": measure_planning,
}


def draw(speeds: dict) -> Figure:
    figure = Figure(figsize=(6.5, 3.6), layout="constrained")
    axes = figure.subplots()
    for name, run in speeds.items():
        if "top-10 overlap" in run:
            axes.plot(run["seconds an expression"], run["top-10 overlap"], "o", markersize=8, label=name)
        else:
            axes.axvline(run["seconds an expression"], color="grey", linestyle="--", label=name)
    axes.set(
        xlabel="CPU seconds an expression", ylabel="Top-10 overlap with exact", xlim=(0, None), ylim=(0, 1.05)
    )
    axes.set_title("Time against quality: BERT-base, 8 expressions")
    axes.legend(loc="lower center")
    axes.grid(alpha=0.3)
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mirror", type=Path)
    parser.add_argument("parts", nargs="*", default=list(PARTS), help=", ".join(PARTS))
    arguments = parser.parse_args()
    workload = Workload(arguments.mirror)
    for part in arguments.parts:
        result = json.loads(json.dumps(PARTS[part](workload)), parse_float=lambda text: round(float(text), 3))
        print(part, json.dumps(result, indent=2, ensure_ascii=False), flush=True)
        measured = {**(read_json(MEASURED) if MEASURED.exists() else {}), part: result}
        write_text(MEASURED, json.dumps(measured, indent=2, ensure_ascii=False) + "\n")
        if part == "speed-16":
            write_figure(PLOT, draw(result))


if __name__ == "__main__":
    main()
