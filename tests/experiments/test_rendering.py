import csv
import io
import shutil
import subprocess

import pytest
from markdown_it import MarkdownIt

from unidiom.evaluate.bootstrap import percentage
from unidiom.experiments.scores import figures, read_scores, verdict
from unidiom.experiments.tables.figures import draw_intervals
from unidiom.experiments.tables.own import sweep
from unidiom.experiments.tables.paraphrasing import setup, tuning
from unidiom.experiments.tables.rendering import as_csv, as_latex, as_markdown
from unidiom.experiments.tables.table import Table, with_rows


def table(title, *rows, notes=()):
    return Table(title, with_rows(read_scores([]), rows), ["Model"], notes)


SCORES = table(
    "Table 1. Scores",
    {"Model": "small", "measure": "P@1", "value": -1.234, "low": -2.0, "high": 3.0, "signature": "seed:0"},
    {"Model": "small", "measure": "STS", "value": 20.0},
    {"Model": "medium", "measure": "Parameters (M)", "value": 67.0},
    {"Model": "medium", "measure": "P@1", "value": 10.0},
    {"Model": "large", "measure": "P@1", "not_run": "no weights"},
    {"Model": "large", "measure": "P@1", "value": 18.1, "source": "published"},
)
TEXT = "=1+1 <script> 5% a_b | [x](y) & {c} \\d"
HOSTILE = table("Text", {"Model": TEXT, "measure": "Sentence", "value": TEXT}, notes=[TEXT])


def test_csv_has_one_figure_a_row_and_marks_the_published():
    rows = list(csv.DictReader(io.StringIO(as_csv(SCORES))))
    assert [(row["model"], row["source"], row["value"], row["low"], row["note"]) for row in rows] == [
        ("small", "computed", "-1.23", "-2.0", ""),
        ("small", "computed", "20.0", "", ""),
        ("medium", "computed", "67", "", ""),
        ("medium", "computed", "10.0", "", ""),
        ("large", "computed", "", "", "not run: no weights"),
        ("large", "published", "18.1", "", ""),
    ]


def test_markdown_has_one_figure_a_cell_and_the_published_in_a_block_of_their_own():
    text = as_markdown(SCORES)
    rows = [
        [cell.strip() for cell in line.split("|")[1:-1]] for line in text.splitlines() if line[:2] == "| "
    ]
    assert rows == [
        ["Model", "P@1", "STS", "Parameters (M)"],
        ["small", "-1.2", "20.0", "–"],
        ["medium", "10.0", "–", "67"],
        ["*Published*", "", "", ""],
        ["large", "18.1", "–", "–"],
    ]
    assert all(note in text for note in ("Not run: large (no weights).", "±4.2 for P@1", "Signature: seed:0"))


def test_a_table_of_controls_alone_has_no_note_on_models():
    control = {"Model": "Control: deleted", "lang": "en", "measure": "STS", "value": 50.0}
    note = setup(table("Controls", control).scores)
    assert "\n- " not in as_markdown(table("Controls", control, notes=[note]))


def test_latex_has_a_label_and_a_short_caption():
    text = as_latex(SCORES, "asmr/table1")
    assert all(
        part in text for part in (r"\label{tab:asmr-table1}", r"\caption{Scores.}", "{lrrr}", "$-$1.2")
    )


@pytest.mark.parametrize(
    ("ours", "theirs", "types", "is_bold"),
    [
        (range(28), range(20), 40, True),  # the intervals overlap, but the same items fail
        (range(28), range(20, 40), 40, False),
        (range(21), range(20), 40, False),
        (range(9), range(1), 9, False),
    ],
)
def test_only_a_lead_that_a_paired_test_supports_is_bold(ours, theirs, types, is_bold):
    def row(name, hits):
        score = percentage([item in hits for item in range(types)], [*map(str, range(types))])
        return {"Model": name, "types": types, **figures("P@1", score)}

    scores = table("Scores", row("ours", ours), row("theirs", theirs), row("none", ()))
    assert (f"**{100 * len(ours) / types:.1f}**" in as_markdown(scores)) == is_bold
    assert as_latex(scores, "scores").count(r"\textbf") == is_bold


@pytest.mark.parametrize(("axis", "is_bold"), [("candidates", True), ("seed", False), ("rerank_seed", False)])
def test_a_lucky_seed_is_no_lead(axis, is_bold):
    def row(value, hits):
        score = percentage([item < hits for item in range(40)], [*map(str, range(40))])
        return {f"asked_{axis}": value, "lang": "en", "types": 40, **figures("P@1", score)}

    scores = table("Scores", row("1", 28), row("2", 10)).scores
    assert ("**70.0**" in as_markdown(sweep(scores, "sweep-luck", [axis]))) == is_bold


def test_text_stays_text_in_every_format():
    assert list(csv.reader(io.StringIO(as_csv(HOSTILE))))[1].count(f"'{TEXT}") == 2
    page = MarkdownIt("commonmark").enable("table").render(as_markdown(HOSTILE))
    assert page.count("=1+1 &lt;script&gt; 5% a_b | [x](y) &amp; {c} \\d") == 3
    assert as_latex(HOSTILE, "text").count(r"\textless{}script\textgreater{} 5\% a\_b \textbar{}") == 2


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
def test_latex_compiles(tmp_path):
    tables = as_latex(SCORES, "scores") + as_latex(HOSTILE, "text")
    opening = r"\documentclass{article}\usepackage{booktabs,graphicx}\begin{document}"
    (tmp_path / "paper.tex").write_text(f"{opening}\n{tables}\\end{{document}}", "utf-8")
    subprocess.run(
        ["pdflatex", "-halt-on-error", "paper.tex"], cwd=tmp_path, stdin=subprocess.DEVNULL, check=True
    )
    assert "tab:scores" in (tmp_path / "paper.aux").read_text()


def test_panels_stand_in_the_order_of_the_columns():
    assert [axes.get_title() for axes in draw_intervals(SCORES).axes] == ["P@1", "STS", "Parameters (M)"]


def test_a_row_of_panels_lists_only_its_own_systems():
    rows = [
        {"Model": lang, "measure": f"{lang} P@{k}", "value": k} for lang in ("EN", "PT") for k in (1, 5, 10)
    ]
    panels = draw_intervals(table("Scores", *rows)).axes[::3]
    assert [[label.get_text() for label in axes.get_yticklabels()] for axes in panels] == [["EN"], ["PT"]]


def test_a_claim_is_decided_only_by_an_interval_clear_of_zero():
    intervals = [(0.1, 2), (-2, -0.1), (-1, 1), (float("nan"),) * 2]
    assert [verdict(*each, 10) for each in intervals] == ["supported", "contradicted", *["undecided"] * 2]
    assert {verdict(*each, 9) for each in intervals} == {"undecided"}


def test_tuning_chooses_the_radius_with_the_best_score_and_the_smaller_of_a_tie():
    shared = {"lang": "en", "model": "m", "measure": "STS All"}
    rows = [shared | {"epsilon": e, "value": v} for e, v in {"0.1": 60.0, "0.3": 62.0, "0.5": 62.0}.items()]
    chosen = tuning(with_rows(read_scores([]), rows)).scores.query("measure == 'Chosen ε'")
    assert list(chosen.value) == [0.3]
