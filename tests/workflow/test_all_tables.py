import re
import shutil

import pytest
from runs import SMALLEST, Workspace

from unidiom.evaluate.matching import COVERAGE
from unidiom.experiments.config import SUITE
from unidiom.store.atomic import read_json

NOT_RERANKED = ("headline", "distilbert-base-uncased", "none", "P@10")
CONFIG = {
    **SMALLEST,
    "tables": None,
    "languages": ["en", "gl"],
    "clustering": ["dbscan"],
    "rerank": ["attention"],
    "generative_models": [],
    "compared_models": ["./absent/spanbert"],
    "fewshot": {"model": "HuggingFaceTB/SmolLM2-135M-Instruct", "max_tokens": 200},
    "curve_sentences": [2],
    "build": {"precision": "float32"},
    "tune_epsilon": [0.4, 2],
    "sweeps": {"budget": {"lang": ["en"], "candidates": [1, 10], "rerank": "none"}},
    "parseme": "release",
    "asmr": {
        "languages": ["1.1/EN", "1.3/PT", "1.1/FA"],
        "encoder": "sentence-transformers/all-MiniLM-L6-v2",
    },
}


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("a space"))
    shutil.copytree(SUITE / "sample/parseme/1.2/PT", workspace.folder / "release/PT")
    return workspace, workspace.run(CONFIG)


@pytest.fixture
def workspace(first):
    return first[0]


def test_every_table_is_written_in_every_format(workspace):
    names = [*(f"table{number}" for number in range(1, 11)), "table-claims", "table-best", "sweep-budget"]
    names += [f"asmr/table{number}" for number in (4, 5, 6, 7, 9, 11, 13, 14, 15)]
    tables = workspace.tables()
    assert {f"{name}.{ending}" for name in names for ending in ("csv", "md", "tex")} <= tables.keys()
    assert {
        "figure-clustering.png",
        "figure-senses.png",
        "sweep-budget.png",
        "asmr/figure2.png",
    } <= tables.keys()
    assert all(b"no evidence of quality" in text for name, text in tables.items() if name.endswith(".md"))
    assert tables["submission.csv"].startswith(b"ID,Language,Setting,Sim\n")
    assert b"capped at 2 expressions" in tables["table1.md"]
    assert b"reconstructed gold" in tables["table1.md"]


def test_each_released_table_keeps_its_columns(workspace):
    tables = workspace.tables()
    for line in (SUITE / "tests/data/released/columns.txt").read_text().splitlines():
        name, columns = line.split(":")
        assert tables[name].decode().splitlines()[0] == columns


def test_scores_carry_intervals_signatures_and_controls(workspace):
    rows = workspace.rows("tables/table1")
    scores = {row["system"]: row for row in rows if (row["measure"], row["source"]) == ("All", "computed")}
    assert [*scores][:2] == ["Control: unchanged", "Control: deleted"]
    assert len({row["value"] for row in scores.values()}) > 1
    ours = scores["The paper's method, ave3"]
    assert float(ours["low"]) <= float(ours["value"]) <= float(ours["high"])
    assert re.search(r"model:distilbert-base-uncased,.*precision:.*revision:\w{8}.*top:3", ours["signature"])

    wanted = {"lang": "en+gl", "method": "paper", "top": "3", "versus": "", "measure": "STS All"}
    (long,) = [row for row in workspace.rows("scores") if wanted.items() <= row.items()]
    assert float(long["value"]) == pytest.approx(float(ours["value"]), abs=0.001)


def test_a_sweep_has_a_column_for_each_axis_and_shares_the_tables_cells(workspace):
    assert list(workspace.rows("tables/sweep-budget")[0])[:5] == [
        "lang",
        "candidates",
        "rerank",
        "measure",
        "source",
    ]
    figures = workspace.figures("sweep-budget")
    assert len(figures) == 2 * 4
    assert figures["en", "10", "none", "P@10"] == workspace.figures("table3")[NOT_RERANKED]
    assert figures["en", "1", "none", "P@5"] == figures["en", "1", "none", "P@10"]


def test_published_figures_stand_by_their_own_model_and_absent_models_take_one_line(workspace):
    rows = workspace.rows("tables/table6")
    assert {row["model"][:10] for row in rows if row["source"] == "published"} == {"bert-base-", "bert-large"}
    (line,) = [line for line in workspace.tables()["table3.md"].decode().splitlines() if "ot run" in line]
    assert line.startswith("- Not run: spanbert (there is no model folder ./absent/spanbert); GPT-3, ")


def test_parseme_comes_from_a_release_folder_and_an_absent_language_is_not_run(workspace):
    table5, table7 = workspace.figures("asmr/table5"), workspace.figures("asmr/table7")
    assert table5["1.1/FA", ""].startswith("not run: ")
    both = [float(table5[language, "exact F"]) for language in ("1.1/EN", "1.3/PT")]
    assert float(table5["Mean", "exact F"]) == pytest.approx(sum(both) / 2, abs=0.01)
    assert {row[0] for row in table7} == {"1.1/EN", "1.3/PT", "1.1/FA"}
    assert table7["1.3/PT", "fez pergunta", "fez visita", "Subset"] == "unseen"
    assert workspace.figures("asmr/taggers")["1.1/EN", "asmr F"] == "73.68"
    published = {
        (row["language"], row["measure"]): row["value"] for row in workspace.rows("tables/asmr/table5")
    }
    assert published["1.3/PT", "exact F"] == "58.5"


def test_the_bands_of_coverage_share_out_the_pairs(workspace):
    wanted = {"lang": "en", "split": "train", "method": "best", "without": "", "measure": "P@10"}
    rows = {row["only"]: row for row in workspace.rows("scores") if wanted.items() <= row.items()}
    bands = [rows[band] for band in COVERAGE if rows[band]["value"]]
    assert sum(int(row["pairs"]) for row in bands) == int(rows[""]["pairs"])
    assert {row[1] for row in workspace.figures("table-coverage")} >= {row["only"] for row in bands}
    counts = read_json(workspace.folder / "results/sample/cells/semeval/counts-en.json")
    assert counts["swan song"] == 11


def test_a_second_run_does_nothing(workspace):
    assert "Nothing to be done" in workspace.run(CONFIG).output


def test_the_report_holds_the_tables(workspace):
    workspace.run(CONFIG, "--report", "report.html")
    assert "Table 7. STS (ave3)" in (workspace.folder / "report.html").read_text("utf-8")


def test_a_sweep_scores_the_same_predictions_with_each_encoder(workspace, tiny_bert):
    names = ["sentence-transformers/all-MiniLM-L6-v2", str(tiny_bert)]
    sweep = {"lang": "en", "split": "test", "cap": "headline", "encoder": names}
    outcome = workspace.run({**CONFIG, "sweeps": {"encoders": sweep}}, "sweep_tables")
    assert (outcome.jobs["similarity"], outcome.jobs["embed"], outcome.jobs["rerank"]) == (1, 0, 0)
    usual, tiny = (
        workspace.figures("sweep-encoders")["en", "test", "headline", name, "STS All"] for name in names
    )
    expected = workspace.figures("table2")["EN", "The paper's method, ave3", "All"]
    assert float(usual) == pytest.approx(float(expected), abs=0.06)
    assert tiny != usual
    assert ("en", "test", "headline", names[0], "STS General") in workspace.figures("sweep-encoders")


def test_tuning_scores_each_radius_on_dev(workspace):
    """Two contexts make one cluster at any radius, so both rows are Table 7's."""
    workspace.run(CONFIG, "tune")
    usual = workspace.figures("table7")["dev", "attention", "EN All"]
    stored = {"name": "rescored", "predictions": {"earlier": "results/sample/cells"}, "rescore_only": True}
    workspace.run(CONFIG | stored, "tune")
    for run in ("sample", "rescored"):
        figures = workspace.figures("tuning/table-epsilon", run)
        row = [figures["EN", "distilbert-base-uncased", column] for column in ("0.4", "2", "Chosen ε")]
        assert row == [usual, usual, "0.4"]


def test_fitting_the_weights_of_best_is_a_rule(workspace):
    workspace.run(CONFIG, "best_weights")
    folder = workspace.folder / "results/sample/best"
    assert re.search(
        r"\nen without ranking( +[\d.]+){3} +15 +5\n", (folder / "cross-validation.txt").read_text()
    )
    weights = read_json(folder / "weights.json")
    found = [weights["with a definer"][name] for name in ("definition", "head", "kept_word")]
    assert [*found, weights["without a definer"]["modifier"]] == pytest.approx(
        [0.15, -0.85, 0.26, 0.24], abs=0.03
    )
