"""Write a table, its figure, scores.csv and the page that shows them all."""

import base64
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from threading import Lock
from typing import Any

import pandas as pd
from markdown_it import MarkdownIt

from unidiom.experiments.running import call
from unidiom.experiments.scores import read_scores, safe_csv
from unidiom.experiments.tables.figures import new_figure
from unidiom.experiments.tables.rendering import as_csv, as_latex, as_markdown
from unidiom.experiments.tables.table import Table, distinct, with_rows
from unidiom.store.atomic import write_figure, write_text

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


def published(path: str, table: str) -> list[dict[str, Any]]:
    rows = pd.read_csv(path, comment="#", dtype=str, keep_default_na=False).query("table == @table")
    return [
        row
        | {"value": float(row["value"]) if re.fullmatch(r"[\d.]+", row["value"]) else row["value"]}
        | {"source": "published", "signature": row["model"] and f"model:{row['model']}"}
        for row in rows.to_dict("records")
    ]


def _table(files: Mapping[str, Any], made: Mapping[str, Any]) -> Table:
    """The pivot may ask by name for `scores`, and for any input or setting of the table's entry."""
    asked = ({f"asked_{axis}": str(value) or "none" for axis, value in row.items()} for row in made["rows"])
    ours = read_scores(files["scores"], asked).assign(source="computed")
    scores = with_rows(ours, published(files["published"], made["name"]))
    table = call(made["pivot"]["function"], {**made, **files, "scores": scores})
    shown, names = table.scores.reset_index(drop=True), distinct(ours.predictions, "+")
    caveats = [
        *made["caveats"],
        *(
            f"The predictions of {name} are scored as they were stored: this is no new run of them."
            for name in names
        ),
    ]
    if ours.query("model != '' and not_run == ''").predictions.nunique() > 1:  # two runs of the same cells
        table, shown = replace(table, rows=["Run", *table.rows]), shown.assign(Run=shown.predictions)
    return replace(table, scores=shown, caveats=caveats)


def write_table(csv: str, md: str, tex: str, files: Mapping[str, Any], made: Mapping[str, Any]) -> None:
    table = _table(files, made)
    write_text(csv, as_csv(table))
    write_text(md, as_markdown(table, Path(made["figure"]).name))
    write_text(tex, as_latex(table, made["name"]))


def draw(out: str, files: Mapping[str, Any], made: Mapping[str, Any]) -> None:
    table = _table(files, made)
    with _DRAWING:
        figure = table.figure(table) if table.figure else new_figure("There is nothing to draw", 0, 1)[0]
        figure.supxlabel("\n".join(table.caveats), fontsize="small")
        write_figure(out, figure)


def write_all_scores(out: str, merged: str, scores: Iterable[str], config: str) -> None:
    write_text(out, safe_csv(read_scores(scores).drop(columns=["coverage", "draws"]).drop_duplicates()))
    write_text(merged, config)


def write_page(out: str, tables: Sequence[str]) -> None:
    """Every table and figure, on one page that needs no other file."""
    parts = []
    for table in (Path(path) for path in tables if path.endswith(".md")):
        text = table.read_text("utf-8")
        for picture in re.findall(r"(?m)^!\[.*\]\((.+\.png)\)$", text):
            data = base64.b64encode(table.with_name(picture).read_bytes()).decode()
            text = text.replace(f"({picture})", f"(data:image/png;base64,{data})")
        parts.append(MarkdownIt("js-default").render(text))
    write_text(out, "\n".join([_STYLE, '<div class="unidiom">', *parts, "</div>\n"]))
