"""Write the files that have readable names: tables, scores.csv and the page.

A readable name says nothing of its contents, so each has a receipt with the digest of what made it.
"""

import base64
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from threading import Lock
from typing import Any

import pandas as pd
from markdown_it import MarkdownIt

from unidiom.experiments.config import SUITE
from unidiom.experiments.scores import read_scores
from unidiom.experiments.tables.figures import new_figure
from unidiom.experiments.tables.rendering import SAMPLE_NOTE, as_csv, as_latex, as_markdown, safe_csv
from unidiom.experiments.tables.table import Table, with_rows
from unidiom.store.atomic import read_json, write_figure, write_text

PUBLISHED = SUITE / "config/published.csv"

_DRAWING = Lock()  # matplotlib is not safe across threads
_STYLE = """<meta charset="utf-8"><style>
.prose:has(.unidiom) {max-width: none}
.unidiom {font-family: sans-serif; overflow-x: auto}
.unidiom h2 {font-size: 1.2em; font-weight: bold; margin: 2em 0 0.6em}
.unidiom table {border-collapse: collapse; font-size: 0.85em}
.unidiom td, .unidiom th {border-bottom: 1px solid #ccc; padding: 0.25em 0.7em}
.unidiom ul {color: #555; font-size: 0.8em; margin: 0.7em 0}
.unidiom img {max-width: 100%}
</style>"""


def is_current(receipt: Path, digest: str) -> bool:
    return receipt.exists() and read_json(receipt)["digest"] == digest


def remove_others(receipts: Path, kept: Collection[str]) -> None:
    """Remove the tables that an earlier config of this name had, and this one lacks."""
    for receipt in receipts.rglob("[!.]*.json"):
        if receipt.relative_to(receipts).as_posix().removesuffix(".json") not in kept:
            for path in [*read_json(receipt)["files"], receipt]:
                Path(path).unlink(missing_ok=True)


def published(table: str) -> list[dict[str, Any]]:
    rows = pd.read_csv(PUBLISHED, comment="#", dtype=str, keep_default_na=False).query("table == @table")
    return [
        row
        | {"value": float(row["value"]) if re.fullmatch(r"[\d.]+", row["value"]) else row["value"]}
        | {"source": "published", "signature": row["model"] and f"model:{row['model']}"}
        for row in rows.to_dict("records")
    ]


def write_table(
    files: Sequence[str],
    name: str,
    pivot: Callable[..., Table],
    is_sample: bool,
    scores: Iterable[str] = (),
    labels: Iterable[Mapping[str, str]] = (),
    **others: Any,
) -> None:
    """`files` are the CSV, Markdown and LaTeX, and then its figure or other file, if any."""
    table = pivot(with_rows(read_scores(scores, labels).assign(source="computed"), published(name)), **others)
    table = replace(
        table, notes=[*[SAMPLE_NOTE] * is_sample, *table.notes], scores=table.scores.reset_index(drop=True)
    )
    csv, markdown, latex, *rest = map(Path, files)
    write_text(csv, as_csv(table))
    write_text(markdown, as_markdown(table, "".join(path.name for path in rest if path.suffix == ".png")))
    write_text(latex, as_latex(table, name))
    for path in rest:
        if path.name in table.files:
            write_text(path, table.files[path.name])
            continue
        with _DRAWING:
            figure = table.figure(table) if table.figure else new_figure("There is nothing to draw", 0, 1)[0]
            figure.supxlabel(SAMPLE_NOTE * is_sample, fontsize="small")
            write_figure(path, figure)


def write_all_scores(out: str, scores: Iterable[str]) -> None:
    write_text(out, safe_csv(read_scores(scores).drop(columns="coverage").drop_duplicates()))


def write_page(out: str, tables: Iterable[str]) -> None:
    """Every table and figure, on one page that needs no other file."""
    parts = []
    for table in map(Path, tables):
        text = table.read_text("utf-8")
        for picture in re.findall(r"(?m)^!\[.*\]\((.+\.png)\)$", text):
            data = base64.b64encode(table.with_name(picture).read_bytes()).decode()
            text = text.replace(f"({picture})", f"(data:image/png;base64,{data})")
        parts.append(MarkdownIt("js-default").render(text))
    write_text(out, "\n".join([_STYLE, '<div class="unidiom">', *parts, "</div>\n"]))
