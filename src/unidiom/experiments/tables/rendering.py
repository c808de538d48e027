"""Write a table as CSV, Markdown and LaTeX. Whatever text it holds stays text in each."""

import re
from collections import Counter
from collections.abc import Callable
from typing import Any

import pandas as pd
from tabulate import simple_separated_format, tabulate

from unidiom.experiments.scores import paired_interval, safe_csv, verdict
from unidiom.experiments.tables.table import Table, distinct

Rows = list[list[str]]

_COUNTS = "Parameters"
_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {character: f"{{{character}}}" for character in "[]*"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "ε": r"$\varepsilon$", "ρ": r"$\rho$", "×": r"$\times$"}
)


def _digits(table: Table, measure: str) -> int:
    return 0 if measure.startswith(_COUNTS) else table.digits


def as_csv(table: Table) -> str:
    def rounded(value: Any, measure: str) -> Any:
        if isinstance(value, str) or pd.isna(value):
            return value
        return round(value, digits + 1) + 0 if (digits := _digits(table, measure)) else round(value)

    scores = table.scores.copy()
    for column in ("value", "low", "high"):
        scores[column] = pd.Series(map(rounded, scores[column], scores.measure), scores.index, object)
    caveats = scores.source.map({"computed": " ".join(table.caveats), "published": ""})
    scores["note"] = caveats.mask(scores.not_run != "", "not run: " + scores.not_run)
    columns = [*table.rows, "measure", "source", "value", "low", "high", "signature", "note"]
    return safe_csv(scores[columns], [column.lower() for column in columns])


def _leaders(table: Table) -> list[Any]:
    """The figures that a paired test puts above each of their rivals."""
    tested, leaders = table.computed.dropna(subset="value").query("draws != ''"), []
    for _, rivals in tested.groupby(list(table.contest)) if table.contest else ():
        first, *others = rivals.sort_values("value", ascending=False).itertuples()
        intervals = [paired_interval(first.draws, other.draws) for other in others]
        if others and all(each and verdict(*each, int(first.types)) == "supported" for each in intervals):
            leaders.append(first.Index)
    return leaders


def _grid(table: Table, escaped: Callable[[str], str], bold: str) -> tuple[list[str], list[str], Rows, Rows]:
    """The header, each column's alignment, our rows and the published ones."""
    scores = table.scores.dropna(subset="value")
    best, columns = _leaders(table), table.measures(scores)
    # A published figure keeps the digits that it was printed with.
    printed = [len(f"{v:g}".partition(".")[2]) for v in table.published.value if not isinstance(v, str)]

    def text(cell: Any) -> str:
        digits = min(
            _digits(table, cell.measure), max(printed, default=0) if cell.source == "published" else 9
        )
        plain = (
            escaped(cell.value)
            if isinstance(cell.value, str)
            else f"{round(cell.value, digits) + 0:,.{digits}f}"
        )
        return bold.format(plain) if cell.Index in best else plain

    def rows(own: pd.DataFrame) -> Rows:
        numbers = own.groupby(table.rows, sort=False).ngroup()
        wide = own.assign(row=numbers).pivot_table("text", "row", "measure", "first").reindex(columns=columns)
        names = own[table.rows].drop_duplicates().map(escaped).to_numpy()
        return [
            [*name, *cells]
            for name, cells in zip(names, wide.astype(object).fillna("–").to_numpy(), strict=True)
        ]

    scores = scores.assign(text=[*map(text, scores.itertuples())])
    wordy = {*table.rows, *(cell.measure for cell in scores.itertuples() if isinstance(cell.value, str))}
    header = [*table.rows, *columns]
    ours, theirs = (
        rows(own) if len(own := scores[scores.source == s]) else [] for s in ("computed", "published")
    )
    return [*map(escaped, header)], ["left" if name in wordy else "right" for name in header], ours, theirs


def _warnings(table: Table) -> list[str]:
    absent = table.computed[table.computed.not_run != ""]
    names = absent.model.where(absent.model != "", absent[table.rows[0]]).groupby(absent.not_run, sort=False)
    notes = list(table.caveats)
    if reasons := [f"{', '.join(distinct(own))} ({reason})" for reason, own in names]:
        notes.append(f"Not run: {'; '.join(reasons)}.")
    if "Model" not in table.rows and (models := distinct(table.published.model, "+")):
        notes.append(f"The published figures come from {', '.join(models)}.")
    return notes


def _notes(table: Table) -> list[str]:
    ours = table.computed
    coverage = distinct(ours.coverage)
    notes = [note for note in table.notes if note]
    notes += ["Bold marks a lead over each rival row that a paired test supports."] if _leaders(table) else []
    notes += [text for text in coverage if not any(other.startswith(f"{text} ") for other in coverage)]
    if len(spread := ours.dropna(subset="low")):
        reach = pd.concat([spread.high - spread.value, spread.value - spread.low], axis=1).max(axis=1)
        widest = ", ".join(
            f"±{most:.1f} for {name}"
            for name, most in reach.groupby(spread.measure, sort=False).max().items()
        )
        notes.append(
            f"The 95% bootstrap intervals reach {widest}. The CSV has each, unless all resamples agree."
        )
    if signatures := [text.split("|") for text in ours.signature if text]:
        uses = Counter(part for own in signatures for part in own)
        values = Counter(part.partition(":")[0] for part in uses)
        # Controls lack some settings, so one that most cells have, and none contradicts, counts as shared.
        shared = [
            part for part in uses if 2 * uses[part] >= len(signatures) and values[part.partition(":")[0]] == 1
        ]
        notes.append(f"Signature: {' '.join(shared)}. The CSV has each figure's own in full.")
    return notes


def as_markdown(table: Table, picture: str = "") -> str:
    def escaped(text: str) -> str:
        return re.sub(r"([\\`*_|<&$~\]])", r"\\\1", " ".join(text.split()))

    header, alignment, ours, theirs = _grid(table, escaped, "**{}**")
    rows = [*ours, ["*Published*"], *theirs] if theirs else ours
    notes = [f"- {escaped(note)}" for note in _warnings(table) + _notes(table)]
    grid = tabulate(rows, header, "pipe", colalign=alignment, disable_numparse=True) if rows else ""
    shown = [f"\n![{escaped(table.title)}]({picture})"] if picture else []
    return "\n".join([f"## {escaped(table.title)}", "", grid, "", *notes, *shown, ""])


def as_latex(table: Table, name: str) -> str:
    def escaped(text: str) -> str:
        return " ".join(text.split()).translate(_LATEX).replace("--", "-{}-")

    def lines(rows: Rows) -> list[str]:
        signed = [[re.sub(r"^(\\textbf\{)?-(?=\d)", r"\1$-$", cell) for cell in row] for row in rows]
        text = tabulate(signed, tablefmt=simple_separated_format(" & "), disable_numparse=True)
        return [rf"{line} \\" for line in text.splitlines()]

    header, alignment, ours, theirs = _grid(table, escaped, r"\textbf{{{}}}")
    heading = [r"\midrule", rf"\multicolumn{{{len(header)}}}{{l}}{{\textit{{Published}}}} \\"]
    body = [r"\midrule", *lines(ours), *([*heading, *lines(theirs)] if theirs else [])]
    return "\n".join(
        [
            r"% Needs \usepackage{booktabs,graphicx}",
            *(f"% {' '.join(note.split())}" for note in _notes(table)),
            r"\begin{table*}\centering",
            rf"\caption{{{escaped(re.sub(r'^Table [0-9]+. ', '', table.title))}.}}",
            rf"\label{{tab:{re.sub(r'[^A-Za-z0-9.]+', '-', name)}}}",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{{''.join(side[0] for side in alignment)}}}",
            *(r"\toprule", *lines([header]), *body, r"\bottomrule", r"\end{tabular}}"),
            *(rf"\par\smallskip{{\footnotesize {escaped(note)}\par}}" for note in _warnings(table)),
            "\\end{table*}\n",
        ]
    )
