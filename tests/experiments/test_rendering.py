import csv
import io

from unidiom.experiments.paraphrasing.claims import verdict
from unidiom.experiments.rendering import as_csv, as_html, as_latex, as_markdown
from unidiom.experiments.table import Cell, Table

SCORES = Table(
    "Table 1. Scores",
    ("Model",),
    [
        Cell(("small",), "P@1", -1.234, (-2.0, 3.0), 8.2, "seed:0"),
        Cell(("large",), "P@1", published=8.1, not_run="no weights"),
    ],
)
TEXT = "=1+1 <script> 5% a_b | [x](y)"
HOSTILE = Table("Text", ("Word",), [Cell((TEXT,), "Sentence", TEXT)], [TEXT])


def test_csv_has_one_figure_a_row_and_marks_the_published():
    rows = list(csv.DictReader(io.StringIO(as_csv(SCORES))))
    assert [(row["model"], row["source"], row["value"], row["low"], row["note"]) for row in rows] == [
        ("small", "computed", "-1.23", "-2.0", ""),
        ("small", "published", "8.2", "", ""),
        ("large", "computed", "", "", "not run: no weights"),
        ("large", "published", "8.1", "", ""),
    ]


def test_markdown_sets_the_published_figure_beside_ours():
    text = as_markdown(SCORES)
    assert "| small | -1.2 [-2.0, 3.0] (8.2†) |\n| large | not run (8.1†) |" in text
    assert all(note in text for note in ("† Published", "Not run: no weights", "Signature: seed:0"))


def test_text_stays_text_in_every_format():
    assert as_csv(HOSTILE).count(f"'{TEXT}") == 2
    assert as_markdown(HOSTILE).count(r"=1+1 \<script> 5% a\_b \| [x\](y)") == 3
    assert as_latex(HOSTILE).count(r"\textless{}script\textgreater{} 5\% a\_b \textbar{}") == 3
    assert as_html(HOSTILE).count("&lt;script&gt;") == 3


def test_a_claim_is_decided_only_by_an_interval_clear_of_zero():
    intervals = [(0.1, 2), (-2, -0.1), (-1, 1), (0, 0), None]
    assert [verdict(each, 10) for each in intervals] == ["supported", "contradicted", *["undecided"] * 3]
    assert {verdict(each, 9) for each in intervals} == {"undecided"}
