import shutil

import pytest
from runs import SMALLEST, Workspace

from unidiom.experiments.config import SUITE
from unidiom.experiments.paraphrasing.tasks import read_task

CONFIG = {**SMALLEST, "corpus": {"en": "corpus"}}


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("increments"))
    shutil.copytree(SUITE / "sample/corpus/en", workspace.folder / "corpus")
    return workspace, workspace.run(CONFIG), workspace.tables()


def test_sharding_the_model_work_changes_no_table(first):
    workspace, _, tables = first
    assert workspace.run({**CONFIG, "model_jobs": {"shards": 2}}, "--forceall").jobs["predict"] == 2
    assert workspace.tables() == tables


def test_no_stale_table_survives_even_without_snakemakes_records(first):
    workspace, _, tables = first
    workspace.run({**CONFIG, "clustering": []}, "table4")
    assert workspace.tables() != tables
    shutil.rmtree(workspace.folder / ".snakemake")
    assert workspace.run(CONFIG, "results/sample/tables/table4.md").jobs == {"table4": 1}
    assert workspace.tables() == tables


def test_a_job_that_runs_again_does_not_hide_the_missing_ones_after_it(first):
    workspace, _, tables = first
    shutil.rmtree(workspace.folder / "results/sample")
    assert workspace.run(CONFIG, "all_tables", "--forcerun", "predictions").passes == 0
    assert workspace.tables() == tables


def test_a_cells_file_builds_that_cell_alone(first):
    cell = "cells/semeval/train/en/paper/distilbert-base-uncased/kmeans-2/none/scores"
    outcome = first[0].run({**CONFIG, "clustering": ["xmeans", "kmeans-3"]}, f"results/sample/{cell}.csv")
    assert outcome.jobs == {"predict": 1, "predictions": 1, "score": 1, "cell": 1}
    assert (
        "lang=en, method=paper, model=distilbert-base-uncased, clustering=kmeans-2, rerank=none"
        in outcome.output
    )
    assert len(list(first[0].folder.glob("results/work/semeval/train/en/paper/*/*/*"))) == 2
    assert [row["measure"] for row in first[0].rows(cell)][1:] == ["P@1", "P@5", "P@10", "P@20"]


def test_a_model_that_cannot_be_had_stops_the_run_before_any_job(first):
    workspace = Workspace(first[0].folder, HF_HUB_OFFLINE="1")
    outcome = workspace.run({**CONFIG, "models": {"en": ["distilbert/misspelt"]}}, fails=True)
    assert not outcome.jobs
    assert outcome.output.splitlines()[-1].startswith("unidiom: cannot fetch the model distilbert/misspelt")


def test_a_misspelling_stops_the_run_before_any_job(first):
    outcome = first[0].run({**CONFIG, "sweeps": {"modes": {"rerank": ["atention"]}}}, fails=True)
    assert not outcome.jobs
    _, *lines = outcome.output.splitlines()  # Snakemake first names its profile
    assert lines == [
        "unidiom: config: sweeps.modes: settings: rerank: unknown value 'atention'; did you mean 'attention'?"
    ]


def test_a_truncated_shard_is_named_and_leaves_the_tables_whole(first):
    workspace, tables = first[0], first[0].tables()
    (workspace.folder / "cut.txt.gz").write_bytes(b"\x1f\x8b\x08\x00")
    output = workspace.run({**CONFIG, "corpus": {"en": ["corpus", "cut.txt.gz"]}}, fails=True).output
    assert "unidiom: cut.txt.gz is truncated" in output
    assert "Traceback" not in output
    assert workspace.tables() == tables


def test_a_new_shard_is_the_only_one_scanned_and_only_changed_samples_meet_the_model(first):
    workspace, cold, _ = first
    folder = workspace.folder
    (folder / "unrelated.txt").write_text("No expression stands in this line.\n")
    outcome = workspace.run({**CONFIG, "corpus": {"en": ["corpus", "unrelated.txt"]}})
    assert (outcome.jobs["scan"], outcome.passes) == (1, 0)

    (capped,) = (
        task for path in folder.glob("results/work/*/*/en/gold-*") if (task := read_task(str(path))).cap
    )
    expression = capped.targets[0].form
    line = "When we all met again at the a{0} b{0} {1} c{0} d{0} nobody had very much to say.\n"
    (folder / "related.txt").write_text("".join(line.format(number, expression) for number in range(200)))
    outcome = workspace.run({**CONFIG, "corpus": {"en": ["corpus", "related.txt"]}})
    assert outcome.jobs["scan"] == 1
    assert 0 < outcome.passes < 0.6 * cold.passes
