"""Figures that any table of scores can be drawn as."""

import math
import textwrap
from typing import Any

from unidiom.experiments.tables.table import Table, distinct

_PANELS_A_ROW = 4


def new_figure(title: str, panels: int, height: float, **options: Any) -> tuple[Any, list[Any]]:
    from matplotlib import rcParams
    from matplotlib.figure import Figure

    rcParams["text.parse_math"] = False
    rows = math.ceil(max(1, panels) / _PANELS_A_ROW)
    columns = math.ceil(max(1, panels) / rows)
    figure = Figure(figsize=(4 + 2.6 * columns, 0.9 + rows * height), layout="constrained")
    figure.suptitle(textwrap.fill(title, 35 + 25 * columns))
    axes = list(figure.subplots(rows, columns, squeeze=False, **options).flat)
    for unused in axes[panels:]:
        unused.remove()
    return figure, axes[:panels]


def with_legend(figure: Any) -> Any:
    pairs = (pair for axes in figure.axes for pair in zip(*axes.get_legend_handles_labels(), strict=True))
    if entries := {label: handle for handle, label in pairs}:
        figure.legend(entries.values(), entries, loc="outside right center", frameon=False, fontsize="small")
    return figure


def draw_intervals(table: Table) -> Any:
    """A panel for each column: each row's score with its interval, and the published one."""
    scores = table.scores.dropna(subset="value")
    names = [", ".join(filter(None, row)) for row in scores[table.rows].to_numpy()]
    places = {name: place for place, name in enumerate(dict.fromkeys(names))}
    scores, measures = scores.assign(place=[places[name] for name in names]), table.measures(scores)
    figure, panels = new_figure(table.title, len(measures), 0.9 + 0.22 * len(places), sharey=True)
    for measure, axes in zip(measures, panels, strict=True):
        ours, theirs = (
            scores[(scores.measure == measure) & (scores.source == s)] for s in ("computed", "published")
        )
        axes.hlines(ours.place, ours.low.astype(float), ours.high.astype(float), label="95% interval")
        axes.plot(ours.value, ours.place, "o", color="C0", label="computed")
        if len(theirs):
            axes.plot(theirs.value, theirs.place, "D", color="C1", fillstyle="none", label="published")
        axes.set(title=measure, ylim=(len(places) - 0.5, -0.5))
        axes.set_yticks(range(len(places)), places, fontsize="small")
        axes.grid(alpha=0.3)
    return with_legend(figure)


def draw_curves(table: Table, across: str) -> Any:
    """A panel for each column, over the numbers in the row name `across`, with a line for each other name."""
    scores = table.computed.dropna(subset="value").astype({"value": float, "low": float, "high": float})
    others, ticks = (
        [name for name in table.rows if name != across],
        sorted(distinct(scores[across]), key=float),
    )
    scores = scores.assign(
        line=[", ".join(row) for row in scores[others].to_numpy()], place=scores[across].map(ticks.index)
    )
    figure, panels = new_figure(table.title, scores.measure.nunique(), 3, sharey=True)
    for (measure, own), axes in zip(scores.groupby("measure", sort=False), panels, strict=True):
        for label, line in own.sort_values("place").groupby("line"):
            color = f"C{distinct(scores.line).index(label) if label else 0}"
            axes.plot(line.place, line.value, "o-", label=label, color=color)
            axes.fill_between(line.place, line.low, line.high, alpha=0.15, color=color)
        axes.set(title=measure, xlabel=across)
        axes.set_xticks(range(len(ticks)), ticks)
        axes.grid(alpha=0.3)
    return with_legend(figure)
