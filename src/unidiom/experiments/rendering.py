"""Write a table as CSV, Markdown, LaTeX and HTML. Whatever text it holds stays text in each."""

import csv
import html
import io
import re
from collections import Counter
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

from unidiom.experiments.table import Cell, Table, distinct
from unidiom.store.atomic import atomic_path, write_figure, write_text

SAMPLE_NOTE = "The sample is model-written and model-labelled: these figures are no evidence of quality."

_LATEX = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "|": r"\textbar{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "†": r"\dag{}",
    "ε": r"$\varepsilon$",
    "ρ": r"$\rho$",
    "−": "$-$",
    "×": r"$\times$",
    "≥": r"$\geq$",
    "≤": r"$\leq$",
}


def _number(value: float | int | str, digits: int) -> str:
    if isinstance(value, str):
        return value
    return f"{value:,}" if isinstance(value, int) else f"{round(value, digits) + 0:.{digits}f}"


def _shown(cell: Cell, digits: int) -> str:
    parts = ["not run"] if cell.not_run else []
    if cell.value is not None:
        parts.append(_number(cell.value, digits))
    if cell.interval:
        parts.append(f"[{', '.join(_number(edge, digits) for edge in cell.interval)}]")
    if cell.published is not None:
        is_finer = isinstance(cell.published, float) and round(cell.published, digits) != cell.published
        parts.append(f"({cell.published if is_finer else _number(cell.published, digits)}†)")
    return " ".join(parts)


def _grid(table: Table) -> list[list[str]]:
    shown = {(cell.row, cell.column): _shown(cell, table.digits) for cell in table.cells}
    columns = table.columns
    body = [[*row, *(shown.get((row, column)) or "–" for column in columns)] for row in table.rows]
    return [[" ".join(text.split()) for text in row] for row in [[*table.row_names, *columns], *body]]


def _notes(table: Table) -> list[str]:
    notes = list(table.notes)
    if any(cell.interval for cell in table.cells):
        notes.append("Brackets hold 95% bootstrap intervals.")
    if any(cell.published is not None for cell in table.cells):
        notes.append("† Published figure, not computed here.")
    notes += distinct(f"Not run: {cell.not_run}." for cell in table.cells if cell.not_run)
    if signatures := [cell.signature.split("|") for cell in table.cells if cell.signature]:
        uses = Counter(part for own in signatures for part in own)
        values = Counter(part.partition(":")[0] for part in uses)
        # Controls lack some settings, so one that most cells have, and none contradicts, counts as shared.
        common = [part for part in uses if 2 * uses[part] >= len(signatures)]
        shared = " ".join(part for part in common if values[part.partition(":")[0]] == 1)
        notes.append(f"Signature: {shared}. The CSV has each figure's own in full.")
    return notes


def as_csv(table: Table) -> str:
    """One figure a row."""

    def safe(value: Any) -> Any:  # a spreadsheet would run text that opens like a formula
        if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")):
            return f"'{value}"
        return round(value, table.digits + 1) + 0 if isinstance(value, float) else value

    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    names = [name.lower() for name in table.row_names]
    writer.writerow([*names, "measure", "source", "value", "low", "high", "signature", "note"])
    for cell in table.cells:
        if cell.value is not None or cell.not_run:
            note = f"not run: {cell.not_run}" if cell.not_run else SAMPLE_NOTE * (SAMPLE_NOTE in table.notes)
            ours = [cell.value, *(cell.interval or ("", "")), cell.signature, note]
            writer.writerow(map(safe, [*cell.row, cell.column, "computed", *ours]))
        if cell.published is not None:
            writer.writerow([*map(safe, [*cell.row, cell.column]), "published", cell.published, *[""] * 4])
    return text.getvalue()


def as_markdown(table: Table) -> str:
    def escaped(text: str) -> str:
        # A bracket makes a link only before "(", and an interval reads better bare.
        return re.sub(r"([\\`*_|<&$~]|\](?=\())", r"\\\1", text)

    header, *body = ([escaped(text) for text in row] for row in _grid(table))
    lines = [f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *body)]
    notes = [f"- {escaped(note)}" for note in _notes(table)]
    figures = [f"\n![{escaped(table.title)}]({name}.png)" for name in table.figures]
    return "\n".join([f"## {escaped(table.title)}", "", *lines, "", *notes, *figures, ""])


def as_latex(table: Table) -> str:
    def escaped(text: str) -> str:
        return "".join(_LATEX.get(character, character) for character in text)

    header, *body = (" & ".join(map(escaped, row)) + r" \\" for row in _grid(table))
    caption = escaped(" ".join([re.sub(r"^Table \d+\. ", "", table.title) + ".", *_notes(table)]))
    return "\n".join(
        [
            r"% Needs \usepackage{adjustbox,booktabs}",
            r"\begin{table*}\centering\begin{adjustbox}{max width=\textwidth}",
            rf"\begin{{tabular}}{{{'l' * (len(table.row_names) + len(table.columns))}}}",
            *(r"\toprule", header, r"\midrule", *body, r"\bottomrule"),
            r"\end{tabular}\end{adjustbox}",
            rf"\caption{{{caption}}}",
            "\\end{table*}\n",
        ]
    )


def as_html(table: Table) -> str:
    def tagged(tag: str, texts: list[str]) -> str:
        return "".join(f"<{tag}>{html.escape(text)}</{tag}>" for text in texts)

    header, *body = _grid(table)
    rows = "\n".join(
        f"<tr>{row}</tr>" for row in [tagged("th", header), *(tagged("td", row) for row in body)]
    )
    return (
        f"{tagged('h2', [table.title])}\n<table>\n{rows}\n</table>\n<ul>{tagged('li', _notes(table))}</ul>\n"
    )


FORMATS = {"csv": as_csv, "md": as_markdown, "tex": as_latex, "html": as_html}


def write_table(out: Path, name: str, builder: str, arguments: dict[str, Any], is_sample: bool) -> None:
    """Build a table, and write it in every format into the new folder `out`."""
    module, function = builder.split(":")
    table: Table = getattr(import_module(module), function)(**arguments)
    if is_sample:
        table = replace(table, notes=[SAMPLE_NOTE, *table.notes])
    with atomic_path(out) as folder:
        for ending, render in FORMATS.items():
            write_text(folder / f"{name}.{ending}", render(table))
        for figure_name, draw in table.figures.items():
            figure = draw(table)
            if is_sample:
                figure.supxlabel(SAMPLE_NOTE, fontsize="small")
            write_figure(folder / f"{figure_name}.png", figure)
        for file_name, text in table.files.items():
            write_text(folder / file_name, text)
