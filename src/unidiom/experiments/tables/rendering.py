"""Write a table as CSV, Markdown and LaTeX. Whatever text it holds stays text in each."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd
from tabulate import simple_separated_format, tabulate

from unidiom.experiments.tables.table import Table, distinct

SAMPLE_NOTE = "The sample is model-written and model-labelled: these figures are no evidence of quality."

_COUNTS = "Parameters"
_UNRANKED = f"{_COUNTS}|SD of|Chosen"
_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {character: f"{{{character}}}" for character in "[]*"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "ε": r"$\varepsilon$", "ρ": r"$\rho$", "×": r"$\times$"}
)


def safe_csv(frame: pd.DataFrame, header: Sequence[str] | bool = True) -> str:
    """A spreadsheet would run text that begins like a formula."""
    texts = frame.map(
        lambda cell: f"'{cell}" if isinstance(cell, str) and re.match(r"[-=+@\t\r]", cell) else cell
    )
    return texts.to_csv(index=False, header=header, lineterminator="\n")


def _digits(table: Table, measure: str) -> int:
    return 0 if measure.startswith(_COUNTS) else table.digits


def as_csv(table: Table) -> str:
    def rounded(value: Any, digits: int) -> Any:
        return (
            value
            if isinstance(value, str) or pd.isna(value)
            else round(value, digits + 1) + 0
            if digits
            else round(value)
        )

    scores = table.scores.copy()
    for column in ("value", "low", "high"):
        figures = [
            rounded(value, _digits(table, name))
            for value, name in zip(scores[column], scores.measure, strict=True)
        ]
        scores[column] = pd.Series(figures, scores.index, object)
    sample = SAMPLE_NOTE * (SAMPLE_NOTE in table.notes)
    reasons = zip(scores.not_run, scores.source, strict=True)
    scores["note"] = [
        f"not run: {reason}" if reason else sample * (source == "computed") for reason, source in reasons
    ]
    columns = [*table.rows, "measure", "source", "value", "low", "high", "signature", "note"]
    return safe_csv(scores[columns], [column.lower() for column in columns])


def _blocks(
    table: Table, escaped: Callable[[str], str], bold: str
) -> tuple[list[str], list[str], dict[str, list]]:
    """The header, each column's alignment, and the rows of our block and of the published one, by heading."""
    ours = table.computed[table.computed.value.notna()]
    if table.shows_intervals:
        edges = [
            ours.assign(measure=f"95% {edge}", value=ours[edge]).dropna(subset=edge)
            for edge in ("low", "high")
        ]
        ours = (
            pd.concat([ours[ours.low.notna()], *edges, ours])
            .drop_duplicates([*table.rows, "measure"])
            .reset_index()
        )
    numbers = ours.value.map(
        lambda value: float("nan") if isinstance(value, str) else round(value, table.digits)
    )
    is_best = pd.Series(False, ours.index)
    if table.contest:
        rivals = numbers.astype(float).groupby([ours[column] for column in table.contest])
        is_best = (numbers == rivals.transform("max")) & (rivals.transform("nunique") > 1)
        is_best &= ~ours.measure.astype(str).str.contains(_UNRANKED)
    theirs = table.published
    # A published figure keeps the digits that it was printed with.
    printed = max(
        (len(f"{v:g}".partition(".")[2]) for v in theirs.value if not isinstance(v, str)), default=0
    )
    columns = table.measures(pd.concat([ours, theirs]))

    def block(scores: pd.DataFrame, most_digits: int, best: pd.Series) -> list[list[str]]:
        texts = []
        for index, value, measure in scores[["value", "measure"]].itertuples():
            digits = min(_digits(table, measure), most_digits)
            text = escaped(value) if isinstance(value, str) else f"{round(value, digits) + 0:,.{digits}f}"
            texts.append(bold.format(text) if best.get(index) else text)
        wide = scores.assign(text=texts).pivot_table("text", table.rows, "measure", "first", sort=False)
        order = scores[table.rows].drop_duplicates().set_index(table.rows).index
        wide = wide.reindex(index=order, columns=columns).astype(object).fillna("–")
        return [
            [*map(escaped, row[: len(table.rows)]), *row[len(table.rows) :]]
            for row in wide.reset_index(allow_duplicates=True).to_numpy()
        ]

    models = ", ".join(distinct(theirs.model, "+")) if "Model" not in table.rows else ""
    parts = {
        "": (ours, table.digits, is_best),
        "Published" + f" ({models})" * bool(models): (theirs, printed, pd.Series()),
    }
    wordy = {row.measure for row in pd.concat([ours, theirs]).itertuples() if isinstance(row.value, str)}
    alignment = ["left"] * len(table.rows) + ["left" if column in wordy else "right" for column in columns]
    blocks = {escaped(heading): block(*part) for heading, part in parts.items() if len(part[0])}
    return [*map(escaped, [*table.rows, *columns])], alignment, blocks


def _warnings(table: Table) -> list[str]:
    """The notes that must stay with the table wherever it goes."""
    absent = table.computed[table.computed.not_run != ""]
    names = absent.model.where(absent.model != "", absent[table.rows[0]])
    reasons = [
        f"{', '.join(distinct(own))} ({reason})" for reason, own in names.groupby(absent.not_run, sort=False)
    ]
    return [SAMPLE_NOTE] * (SAMPLE_NOTE in table.notes) + [f"Not run: {'; '.join(reasons)}."] * bool(reasons)


def _notes(table: Table) -> list[str]:
    ours = table.computed
    coverage = distinct(ours.coverage)
    notes = [note for note in table.notes if note != SAMPLE_NOTE]
    notes += [text for text in coverage if not any(other.startswith(f"{text} ") for other in coverage)]
    if len(spread := ours.dropna(subset="low")) and not table.shows_intervals:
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

    header, alignment, blocks = _blocks(table, escaped, "**{}**")
    models = {heading: heading.partition(" ")[2].strip("()") for heading in blocks}
    rows = [row for heading, own in blocks.items() for row in [["*Published*"]] * bool(heading) + own]
    notes = [f"- {escaped(note)}" for note in _warnings(table) + _notes(table)]
    notes += [f"- The published figures come from {names}." for names in models.values() if names]
    grid = tabulate(rows, header, "pipe", colalign=alignment, disable_numparse=True) if rows else ""
    shown = [f"\n![{escaped(table.title)}]({picture})"] * bool(picture)
    return "\n".join([f"## {escaped(table.title)}", "", grid, "", *notes, *shown, ""])


def as_latex(table: Table, name: str) -> str:
    def escaped(text: str) -> str:
        return " ".join(text.split()).translate(_LATEX)

    def lines(rows: list[list[str]]) -> list[str]:
        signed = [[re.sub(r"^(\\textbf\{)?-(?=\d)", r"\1$-$", cell) for cell in row] for row in rows]
        text = tabulate(signed, tablefmt=simple_separated_format(" & "), disable_numparse=True)
        return [rf"{line} \\" for line in text.splitlines()]

    def across(text: str) -> str:
        return rf"\multicolumn{{{len(header)}}}{{l}}{{\textit{{{text}}}}} \\"

    header, alignment, blocks = _blocks(table, escaped, r"\textbf{{{}}}")
    body = [
        line
        for heading, rows in blocks.items()
        for line in [r"\midrule", *[across(heading.partition(" ")[0])] * bool(heading), *lines(rows)]
    ]
    under = [*map(escaped, _warnings(table)), *(f"{heading}." for heading in blocks if " " in heading)]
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
            *(rf"\par\smallskip{{\footnotesize {note}\par}}" for note in under),
            "\\end{table*}\n",
        ]
    )
