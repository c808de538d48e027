"""Predictions that the run did not make: another system's, a folder that `kept` filled, and our reference."""

import pandas as pd
import pytest
from runs import Workspace

from unidiom.experiments.config import SUITE

RELEASED = SUITE / "tests/data/released"
KEPT = {
    "languages": ["en"],
    "generative_models": [],
    "predictions": {"earlier": str(RELEASED / "kept")},
    "rescore_only": True,
    "tables": ["table2", "table6", "sweep-filter"],
    "sweeps": {"filter": {"min_edit_distance": [0, 0.2]}},
}
OWN = {
    "languages": ["en"],
    "corpus": {"en": "gold.csv"},
    "benchmarks": {"mine": {"lang": "en", "gold": "gold.csv"}},
    "predictions": {"oracle": "oracle"},
    "rescore_only": True,
    "comparisons": {"gain": {"benchmark": "mine", "method": "oracle", "versus": {"method": "head word"}}},
}


def write_gold(folder, answers):
    rows = [f"q{number},=A top dog{number}.,top dog{number},{answers}\n" for number in range(12)]
    (folder / "gold.csv").write_text("".join(["id,sentence,expression,paraphrase\n", *rows]))


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    """Nine of twelve items are right at once, two at the second try, and one has no row."""
    workspace = Workspace(tmp_path_factory.mktemp("own"), HF_HUB_OFFLINE="1")
    write_gold(workspace.folder, "boss; CEO")
    rows = [f"q{n},1,{'ceo' if n < 9 else 'dog'}\nq{n},2,boss\n" for n in range(11)]
    (path := workspace.folder / "oracle/mine/test/en.csv").parent.mkdir(parents=True)
    path.write_text("".join(["id,rank,paraphrase\n", *rows]))
    workspace.run(OWN, "sweep_tables")
    return workspace


def test_a_system_from_outside_stands_beside_the_controls(own):
    figures = own.figures("benchmark-mine")
    assert [figures["", "oracle", f"P@{k}"] for k in (1, 5)] == ["75.0", "91.67"]
    assert figures["", "Control: head word", "P@1"] == "0.0"
    text = own.tables()["benchmark-mine.md"].decode()
    assert "oracle has no row for 1 of 12 sentences" in text
    assert "The gold is that of gold.csv." in text
    assert "model-written" not in text


def test_each_item_is_listed_with_its_rank(own):
    items = own.rows("cells/mine/test/en/oracle/none/none/none/items")
    assert [item["rank"] for item in items] == [*"11111111122", ""]
    shown = [items[9][key] for key in ("id", "sentence", "gold", "answers")]
    assert shown == ["q9", "'=A top dog9.", "boss; CEO", "dog; boss"]


def test_any_two_rows_get_a_paired_test(own):
    figures = {row[-1]: value for row, value in own.figures("comparison-gain").items()}
    assert figures == {"Difference": "75.0", "95% low": "50.0", "95% high": "100.0", "Verdict": "supported"}


def test_the_signature_follows_the_gold_and_the_libraries_are_recorded(own):
    def row():
        return next(each for each in own.rows("scores") if each["method"] == "oracle")

    before = row()
    write_gold(own.folder, "boss")
    own.run(OWN, "sweep_tables")
    assert (before["value"], row()["value"]) == ("75.0", "0.0")
    changed = set(row()["signature"].split("|")) - set(before["signature"].split("|"))
    assert [part.partition(":")[0] for part in changed] == ["gold"]
    assert "numpy=" in before["libraries"]


def test_a_bad_file_of_predictions_is_named_by_line(own):
    (own.folder / "oracle/mine/test/en.csv").write_text("id,rank,paraphrase\nq99,1,boss\n")
    output = own.run(OWN, "sweep_tables", fails=True).output
    assert "oracle/mine/test/en.csv, line 2: no row with an expression has the id 'q99'" in output


def test_a_folder_that_kept_filled_gives_its_own_tables_and_no_other_cells(tmp_path):
    workspace = Workspace(tmp_path, HF_HUB_OFFLINE="1")
    workspace.run(KEPT)
    for table in ("table2.csv", "table6.csv"):
        then, now = (pd.read_csv(folder / table) for folder in (RELEASED, tmp_path / "results/sample/tables"))
        pd.testing.assert_frame_equal(*(own.drop(columns=["signature", "note"]) for own in (then, now)))
    assert "this is no new run" in workspace.tables()["table6.tex"].decode()
    swept = workspace.figures("sweep-filter")
    assert (swept["0.2", "P@1"], swept["0", "P@1"]) == ("13.33", "not run: no folder holds its predictions")


def test_stored_cells_never_stand_in_for_a_new_run(tmp_path):
    jobs = Workspace(tmp_path).run(KEPT | {"rescore_only": False}, "table6", "--dry-run").jobs
    assert (jobs["rerank"], jobs["score"]) == (3, 1 + 3 + 3)


def test_the_reference_table_is_scored_again_from_its_predictions_with_no_model(tmp_path, mirror):
    workspace = Workspace(tmp_path, HF_HUB_OFFLINE="1")
    config = {"extends": "reference.yaml", "mirror": str(mirror), "build": {"precision": "float32"}}
    jobs = workspace.run(config, "table4").jobs
    assert jobs.keys() == {"gold", "control", "score", "table", "figure", "table4"}
    assert workspace.figures("table4", "uncapped") == Workspace(SUITE).figures("table4", "reference")
    rows = (row for row in workspace.rows("scores", "uncapped") if row["clustering"] == "dbscan")
    assert {row["precision"] for row in rows if row["lang"] == "en"} == {"bfloat16"}, "as when they were made"
