"""Figures that any table of scores can be drawn as."""

import math
import re
import textwrap
from statistics import fmean
from typing import Any

from unidiom.experiments.tables.table import Table, distinct

_PANELS_A_ROW = 4


def _shape(panels: int) -> tuple[int, int]:
    rows = math.ceil(max(1, panels) / _PANELS_A_ROW)
    return rows, math.ceil(max(1, panels) / rows)


def new_figure(title: str, panels: int, height: float, **options: Any) -> tuple[Any, list[Any]]:
    from matplotlib import rcParams
    from matplotlib.figure import Figure

    rcParams["text.parse_math"] = False
    rows, columns = _shape(panels)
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
    scores = scores.assign(name=[", ".join(filter(None, row)) for row in scores[table.rows].to_numpy()])
    measures = table.measures(scores)
    # Panels that stand side by side list only the rows that one of them has.
    width = _shape(len(measures))[1]
    abreast = [measures[start : start + width] for start in range(0, len(measures), width)]
    names = [[*scores.name[scores.measure.isin(own)].unique()] for own in abreast]
    heights = [0.9 + 0.22 * len(own) for own in names] or [1]
    figure, panels = new_figure(
        table.title, len(measures), fmean(heights), sharey="row", height_ratios=heights
    )
    for number, (measure, axes) in enumerate(zip(measures, panels, strict=True)):
        own, places = scores[scores.measure == measure], names[number // width]
        own = own.assign(place=own.name.map(places.index))
        ours, theirs = (own[own.source == source] for source in ("computed", "published"))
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
    others = [name for name in table.rows if name != across]
    ticks = sorted(distinct(scores[across]), key=lambda tick: float(re.split("[-+]", tick)[0]))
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
