"""Figures that any table of scores can be drawn as."""

import math
import textwrap
from typing import Any

from unidiom.experiments.table import Table, distinct

_PANELS_A_ROW = 4


def new_figure(table: Table, panels: int, height: float, **options: Any) -> tuple[Any, list[Any]]:
    from matplotlib import rcParams
    from matplotlib.figure import Figure

    rcParams["text.parse_math"] = False
    rows = math.ceil(panels / _PANELS_A_ROW)
    columns = math.ceil(panels / rows)
    figure = Figure(figsize=(3 + 2.6 * columns, 0.9 + rows * height), layout="constrained")
    figure.suptitle(textwrap.fill(table.title, 35 + 25 * columns))
    axes = list(figure.subplots(rows, columns, squeeze=False, **options).flat)
    for unused in axes[panels:]:
        unused.remove()
    return figure, axes[:panels]


def add_legend(figure: Any) -> None:
    entries = {
        label: handle
        for axes in figure.axes
        for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    figure.legend(entries.values(), entries, loc="outside right center", frameon=False, fontsize="small")


def draw_intervals(table: Table) -> Any:
    """A panel for each column: each row's score with its interval, beside the published one."""
    measured = {cell.column for cell in table.cells if cell.interval}
    columns = [column for column in table.columns if column in measured] or table.columns[:1]
    rows = table.rows
    figure, panels = new_figure(table, len(columns), 0.9 + 0.22 * len(rows), sharey=True)
    for column, axes in zip(columns, panels, strict=True):
        for cell in (cell for cell in table.cells if cell.column == column):
            place = rows.index(cell.row)
            if cell.interval:
                axes.hlines(place, *cell.interval, color="C0", label="95% interval")
            if isinstance(cell.value, float):
                axes.plot(cell.value, place, "o", color="C0", label="computed")
            if isinstance(cell.published, float):
                axes.plot(cell.published, place, "D", color="C1", fillstyle="none", label="published")
        for place in range(1, len(rows)):
            if rows[place][:-1] != rows[place - 1][:-1]:
                axes.axhline(place - 0.5, color="0.8", linewidth=0.8)
        axes.set(title=column, ylim=(len(rows) - 0.5, -0.5))
        axes.set_yticks(range(len(rows)), [", ".join(filter(None, row)) for row in rows], fontsize="small")
        axes.grid(axis="x", alpha=0.3)
    add_legend(figure)
    return figure


def draw_curves(table: Table) -> Any:
    """A panel for each column, over the number that ends each row's name."""
    figure, panels = new_figure(table, len(table.columns), 3, sharey=True)
    for column, axes in zip(table.columns, panels, strict=True):
        cells = [cell for cell in table.cells if cell.column == column and cell.interval]
        for line in distinct(cell.row[:-1] for cell in cells):
            own = [cell for cell in cells if cell.row[:-1] == line]
            places = [int(cell.row[-1]) for cell in own]
            axes.plot(places, [cell.value for cell in own], "o-", label=", ".join(line))
            axes.fill_between(places, *zip(*(cell.interval or () for cell in own), strict=True), alpha=0.15)
        ticks = distinct(int(cell.row[-1]) for cell in cells)
        axes.set(title=column, xlabel=table.row_names[-1], xscale="log")
        axes.set_xticks(ticks, map(str, ticks))
        axes.minorticks_off()
        axes.grid(alpha=0.3)
    add_legend(figure)
    return figure
