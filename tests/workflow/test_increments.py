"""After one real run, the jobs that a dry run lists for each kind of edit; and Snakemake's own options."""

import shutil
from contextlib import contextmanager

import pandas as pd
import pytest
from runs import SMALLEST, Workspace

from unidiom.experiments.config import SUITE

CONFIG = {
    **SMALLEST,
    "corpus": {"en": "corpus"},
    "tables": ["table4", "table6"],
    "clustering": ["dbscan"],
    "rerank": ["attention"],
    "generative_models": [],
}
STEPS = ["scan", "contexts", "embed", "cluster", "generate", "rerank", "retrieve", "score"]
TRAIN = "results/sample/cells/semeval/train/en"


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    """With a copy of the whole suite, whose code a test may edit."""
    folder, suite = tmp_path_factory.mktemp("increments"), tmp_path_factory.mktemp("suite")
    for part in ("src", "config", "sample", "scripts", "workflow", "profiles", "envs"):
        shutil.copytree(SUITE / part, suite / part)
    shutil.copy(SUITE / "Snakefile", suite)
    shutil.copytree(SUITE / "sample/corpus/en", folder / "corpus")
    workspace = Workspace(folder, PYTHONPATH=str(suite / "src"))
    return workspace, workspace.run(CONFIG), workspace.tables(), suite


@pytest.fixture
def copy(first, tmp_path):
    """For a test that would leave the shared folder changed."""
    return Workspace(shutil.copytree(first[0].folder, tmp_path / "copy"), PYTHONPATH=str(first[3] / "src"))


@contextmanager
def edited(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")
    try:
        yield
    finally:
        path.write_text(text, "utf-8")


def planned(workspace, *options, **changes):
    jobs = workspace.run(CONFIG | changes, "all_tables", "--dry-run", *options).jobs
    return {step: jobs[step] for step in STEPS if jobs[step]}


def once_from(step):
    return dict.fromkeys(STEPS[STEPS.index(step) :], 1)


@pytest.mark.parametrize(
    ("changes", "step"),
    [
        ({"rerank": ["attention", "random"]}, "rerank"),
        ({"clustering": ["dbscan", "xmeans"]}, "cluster"),
        ({"collection": {"max_sentences": 3}}, "contexts"),
        ({"build": {"precision": "bfloat16"}}, "embed"),
        ({"epsilon": {"distilbert-base-uncased": 0.3}}, "cluster"),
        ({"build": {"min_edit_distance": 0}}, "generate"),
        ({"build": {"hidden_words": 3}}, "rerank"),
        ({"tables": ["sweep-s"], "sweeps": {"s": {"min_edit_distance": [0, 0.2]}}}, "cluster"),
    ],
)
def test_a_setting_runs_exactly_the_steps_after_it(first, changes, step):
    assert planned(first[0], **changes) == once_from(step)


@pytest.mark.parametrize(
    ("file", "old", "new", "step"),
    [
        ("paraphrase/settings.py", "candidates: PositiveInt = 10", "candidates: PositiveInt = 9", "generate"),
        ("corpus/settings.py", "window: PositiveInt = 3", "window: PositiveInt = 2", "contexts"),
        ("lm/fast.py", "neighbours = 3", "neighbours = 2", "embed"),
        ("paraphrase/clustering.py", "_XMEANS_LIMIT = 4", "_XMEANS_LIMIT = 5", "cluster"),
        ("paraphrase/generation.py", "_BRANCHES = 5", "_BRANCHES = 6", "generate"),
        ("paraphrase/reranking.py", "reverse=True", "reverse=False", "rerank"),
    ],
)
def test_a_default_or_a_steps_code_runs_exactly_the_steps_after_it(first, file, old, new, step):
    with edited(first[3] / "src/unidiom" / file, old, new):
        assert planned(first[0]) == once_from(step)


def test_a_comment_or_the_code_of_best_runs_nothing(first):
    source = first[3] / "src/unidiom/paraphrase"
    with (
        edited(source / "generation.py", "\n\n", "\n# So.\n"),
        edited(source / "best/ranking.py", "= 20", "= 9"),
    ):
        assert "Nothing to be done" in first[0].run(CONFIG, "--dry-run").output


def test_another_version_of_a_library_runs_the_steps_that_use_it(first):
    (metadata := first[3] / "src/scikit_learn-99.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: scikit-learn\nVersion: 99\n")
    try:
        assert planned(first[0]) == once_from("cluster")
    finally:
        shutil.rmtree(metadata)


def test_another_revision_of_the_model_runs_its_steps(first):
    (pin,) = first[0].folder.glob("cache/commits/*/*")
    with edited(pin, '"', '"0'):
        assert planned(first[0]) == once_from("embed")


def test_an_edited_shard_is_the_only_one_scanned(first):
    with edited(first[0].folder / "corpus/part-0.txt", " the ", " one "):
        assert planned(first[0]) == once_from("scan")
    assert planned(first[0]) == {}


def test_a_cells_file_builds_that_cell_alone(first):
    cell = f"{TRAIN}/paper/distilbert-base-uncased/dbscan/none"
    assert first[0].run(CONFIG, f"{cell}/scores.csv").jobs == once_from("rerank")
    item = first[0].rows(cell.removeprefix("results/sample/") + "/items")[0]
    assert (item["expression"], item["gold"], item["sense"]) == ("ghost town", "deserted town", "1")
    assert len(item["answers"].split("; ")) == 10


def test_literal_contexts_are_dropped_before_they_are_embedded(copy):
    task = f"{TRAIN},max_sentences=16"
    model = f"{task}/paper/distilbert-base-uncased,drop_literal=True"
    copy.run(CONFIG, f"{model}/dbscan/none/scores.csv")
    files = (f"{task}/contexts.parquet", f"{model}/vectors.parquet")
    drawn, kept = (" ".join(pd.read_parquet(copy.folder / name).text) for name in files)
    assert ("sitting on my closed book" in drawn, "sitting on my closed book" in kept) == (True, False)
    assert "chemistry remains a closed book" in kept
    assert "glasses on the closed book" in kept, "a benchmark's own sentence is answered, literal or not"


def test_snakemakes_options_work_as_its_manual_says(first):
    workspace = first[0]
    assert planned(workspace, "--forcerun", "generate") == once_from("generate")
    assert planned(workspace, "--forcerun", "embed", "--until", "cluster") == {"embed": 1, "cluster": 1}
    assert "in a good condition" in workspace.run(CONFIG, "--lint").output
    assert 'label = "rerank"' in workspace.run(CONFIG, "--rulegraph").output
    summary = [line.split("\t") for line in workspace.run(CONFIG, "--summary").output.splitlines()]
    (row,) = (row for row in summary if row[0].endswith("candidates.parquet"))
    assert (row[2], *row[-2:]) == ("generate", "ok", "no update")


def test_touch_accepts_an_edit_and_all_output_can_be_deleted(copy):
    config = CONFIG | {"build": {"hidden_words": 3}}
    copy.run(config, "--touch")
    assert "Nothing to be done" in copy.run(config, "--dry-run").output
    copy.run(config, "--delete-all-output")
    assert not copy.tables()
    assert not any(copy.folder.glob("results/**/vectors.parquet"))


def test_a_dry_run_writes_nothing(tmp_path):
    assert Workspace(tmp_path).run(SMALLEST, "--dry-run").jobs["embed"] == 1
    assert {path.name for path in tmp_path.iterdir()} == {"test.yaml", ".snakemake"}


def test_a_model_that_cannot_be_had_stops_the_run_at_once(tmp_path):
    workspace = Workspace(tmp_path, HF_HUB_OFFLINE="1")
    outcome = workspace.run({**SMALLEST, "models": {"en": ["distilbert/misspelt"]}}, fails=True)
    assert "embed" not in outcome.jobs
    assert "cannot fetch the model distilbert/misspelt" in outcome.output


def test_a_misspelling_stops_the_run_in_one_line(first):
    outcome = first[0].run({**CONFIG, "sweeps": {"modes": {"rerank": ["atention"]}}}, fails=True)
    _, *lines = outcome.output.splitlines()  # Snakemake first names its profile
    assert lines == [
        "unidiom: config: sweeps.modes: settings: rerank: unknown value 'atention'; did you mean 'attention'?"
    ]


def test_a_truncated_shard_is_named_and_leaves_the_tables_whole(first):
    workspace, _, tables, _ = first
    (workspace.folder / "cut.txt.gz").write_bytes(b"\x1f\x8b\x08\x00")
    output = workspace.run({**CONFIG, "corpus": {"en": ["corpus", "cut.txt.gz"]}}, fails=True).output
    assert "unidiom: cut.txt.gz is truncated" in output
    assert "Traceback" not in output
    assert workspace.tables() == tables


def test_sharding_the_model_work_changes_no_table(first):
    workspace, _, tables, _ = first
    outcome = workspace.run({**CONFIG, "model_jobs": {"shards": 2}})
    assert (outcome.jobs["generate"], outcome.passes) == (2, 0)
    assert workspace.tables() == tables


def test_after_a_new_shard_only_changed_samples_meet_the_model(first):
    workspace, cold, *_ = first
    line = "When we all met again at the a{0} b{0} ghost town c{0} d{0} nobody had very much to say.\n"
    (workspace.folder / "related.txt").write_text("".join(map(line.format, range(200))))
    outcome = workspace.run({**CONFIG, "corpus": {"en": ["corpus", "related.txt"]}})
    assert outcome.jobs["scan"] == 1
    assert 0 < outcome.passes < 0.6 * cold.passes
