import csv
import io
import subprocess

import pytest
from runs import BIN, SMALLEST, Workspace

from unidiom.experiments.config import SUITE

CONFIG = {
    **SMALLEST,
    "tables": None,
    "languages": ["en", "gl"],
    "clustering": ["dbscan"],
    "rerank": ["attention"],
    "generative_models": [],
    "fewshot": {"model": "HuggingFaceTB/SmolLM2-135M-Instruct", "max_tokens": 200},
    "curve_sentences": [2],
    "tune_epsilon": [0.4, 2],
}


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("a space"))
    workspace.run(CONFIG)
    return workspace


def rows(workspace, name):
    return list(csv.DictReader(io.StringIO(workspace.tables()[f"{name}.csv"].decode())))


def test_every_table_is_written_in_every_format(workspace):
    names = [*(f"table{number}" for number in range(1, 11)), "table-claims", "table-best", "asmr/table4"]
    tables = workspace.tables()
    assert {f"{name}.{ending}" for name in names for ending in ("csv", "md", "tex")} <= tables.keys()
    assert {"figure-clustering.png", "figure-senses.png", "figure-sentences.png"} <= tables.keys()
    assert all(b"no evidence of quality" in text for name, text in tables.items() if name.endswith(".md"))
    assert tables["submission.csv"].startswith(b"ID,Language,Setting,Sim\n")
    assert b"capped at 2 expressions" in tables["table1.md"]
    assert b"reconstructed gold" in tables["table1.md"]


def test_scores_carry_intervals_signatures_and_controls(workspace):
    scores = {
        row["system"]: row
        for row in rows(workspace, "table1")
        if (row["measure"], row["source"]) == ("All", "computed")
    }
    assert [*scores][:2] == ["Control: unchanged", "Control: deleted"]
    assert len({row["value"] for row in scores.values()}) > 1
    ours = scores["The paper's method, ave3"]
    assert float(ours["low"]) <= float(ours["value"]) <= float(ours["high"])
    assert all(
        part in ours["signature"] for part in ("model:distilbert-base-uncased,", "engine:fast", "top:3")
    )


def test_a_second_run_does_nothing(workspace):
    workspace.run(CONFIG)
    assert "Nothing to be done" in workspace.run(CONFIG).output


def test_an_ablation_computes_only_its_cell_and_its_table(workspace):
    outcome = workspace.run({**CONFIG, "clustering": ["dbscan", "kmeans-2"]})
    assert outcome.jobs == {"predict": 1, "table": 1, "page": 1}
    assert "kmeans-2" in {row["clustering"] for row in rows(workspace, "table4")}


def test_tuning_reports_a_choice_for_each_model(workspace):
    workspace.run(CONFIG, "tune")
    (choice,) = [row for row in rows(workspace, "tuning/table-epsilon") if row["measure"] == "Chosen ε"]
    assert choice["model"] == "distilbert-base-uncased"
    assert float(choice["value"]) in CONFIG["tune_epsilon"]


def test_the_report_holds_the_tables(workspace):
    workspace.run(CONFIG, "--report", "report.html")
    assert "Table 7. STS (ave3)" in (workspace.folder / "report.html").read_text("utf-8")


def test_the_papers_config_builds_its_whole_graph(tmp_path):
    command = [BIN / "snakemake", "all_tables", "-n", "-s", SUITE / "Snakefile"]
    result = subprocess.run(
        [*command, "--configfile", SUITE / "config/paper.yaml"], cwd=tmp_path, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    assert all(
        name in result.stdout for name in ("t5-v1-1-large", "bertinho", "rule encoder", "rule fetch_data")
    )
