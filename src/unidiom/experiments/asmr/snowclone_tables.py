"""Tables 4 and 9, and Figure 1: snowclone detection on CATCHPHRASE."""

from functools import partial
from statistics import fmean, pstdev
from typing import Any

from unidiom.experiments.figures import add_legend, new_figure
from unidiom.experiments.table import Cell, Table, signature
from unidiom.store.atomic import read_json

_MEASURES = {"Recall": "recall", "Precision": "precision", "F": "f", "Accuracy": "accuracy"}
# Published: the measures above, then the standard deviation of F.
_ASMR = {
    "exact": (0.89, 0.73, 0.79, 0.89, 0.09),
    "fuzzy": (0.88, 0.81, 0.84, 0.88, 0.05),
    "combined": (0.89, 0.80, 0.84, 0.89, 0.03),
}
_OTHERS = {"SVM": (0.78, 0.84, 0.81, 0.85), "RoBERTa": (0.74, 0.70, 0.72, 0.81)}
_SIZES = {
    "train": (50_292, 2_974, 1_235),
    "val": (11_068, 682, 60),
    "test": (10_389, 520, 111),
    "total": (58_785, 3_855, 1_406),
}


def detection(results: str) -> Table:
    stored, cells = read_json(results), []

    def add(name: str, runs: list[dict], published: tuple[float, ...], **settings: Any) -> None:
        values = {column: fmean(run[measure] for run in runs) for column, measure in _MEASURES.items()}
        if len(runs) > 1:
            values["SD of F"] = pstdev(run["f"] for run in runs)
        for place, (column, value) in enumerate(values.items()):
            printed = published[place] if published else None
            cells.append(Cell((name,), column, value, published=printed, signature=signature(**settings)))

    for mode, published in _ASMR.items():
        runs = stored["asmr"][mode]["runs"]
        add(f"ASMR {mode}", runs, published, mode=mode)
    for name, key in (("partial_ratio (control)", "control"), ("best", "best")):
        add(name, stored[key]["runs"], (), method=key, **stored[key]["setting"])
    for name, figures in _OTHERS.items():
        row = (f"{name} (Sweed and Shahaf 2021)",)
        cells += [
            Cell(row, column, published=value) for column, value in zip(_MEASURES, figures, strict=True)
        ]
    return Table(
        "Table 4. Snowclone detection on the CATCHPHRASE test set",
        ("System",),
        cells,
        notes=[
            "An ASMR row is the mean of 20 runs: the 10 best of 240 settings on train, and 10 on val.",
            "The control and best are one run each, with their settings chosen on train and val together.",
        ],
        digits=3,
        figures={"figure1": partial(_draw_thresholds, stored["asmr"])},
    )


def _draw_thresholds(modes: dict[str, dict], table: Table) -> Any:
    titled = Table("Figure 1. Test scores by threshold, with the best vectorizer of train and val", (), [])
    figure, panels = new_figure(titled, len(modes), 3, sharey=True)
    for (mode, stored), axes in zip(modes.items(), panels, strict=True):
        thresholds, runs = zip(*stored["curve"], strict=True)
        for label, measure in _MEASURES.items():
            axes.plot(thresholds, [run[measure] for run in runs], ".-", label=label)
        axes.set(title=f"{mode}: {stored['vectorizer']}", xlabel="Threshold", ylim=(0, 1.02))
        axes.grid(alpha=0.3)
    add_legend(figure)
    return figure


def sizes(results: str) -> Table:
    counts = read_json(results)["sizes"]
    counts["total"] = [sum(column) for column in zip(*counts.values(), strict=True)]
    return Table(
        "Table 9. The size of CATCHPHRASE",
        ("Split",),
        [
            Cell((split,), column, count, published=printed, signature=signature())
            for split, row in counts.items()
            for column, count, printed in zip(
                ("Tokens", "Sentences", "Snowclones"), row, _SIZES[split], strict=True
            )
        ],
        notes=[
            "A token here is a run between spaces. "
            "The published totals of tokens and sentences are not the sums of the published rows."
        ],
    )
