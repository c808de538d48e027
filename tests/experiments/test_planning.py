"""What a change to the config or the inputs makes the workflow compute anew."""

import json
import re
import shutil
from collections import Counter
from pathlib import Path

import pytest
import yaml

from unidiom import UnidiomError
from unidiom.experiments.config import SUITE, load_config
from unidiom.experiments.launching import snakemake_arguments
from unidiom.experiments.suite import make_plan
from unidiom.store.versions import STAGE_VERSIONS


def jobs(**values):
    return make_plan(load_config(values)).jobs


def added(before, after):
    return Counter(Path(path).parent.name for path in after.keys() - before.keys())


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"clusterring": []}, "unknown key 'clusterring'; did you mean 'clustering'?"),
        (
            {"clustering": ["dbscan", "xmaens"]},
            "clustering.1: unknown value 'xmaens'; did you mean 'xmeans'?",
        ),
        ({"caps": {"ablation": {"expresions": 3}}}, "did you mean 'expressions'?"),
        ({"languages": ["en", "gal"]}, "did you mean 'gl'?"),
        ({"tables": ["tabel4"]}, "did you mean 'table4'?"),
        ({"models": {"en": ["a"], "pt": ["b"]}}, "models has no entry for gl"),
        ({"corpus": {"en": "absent/*.gz"}}, "no corpus shard at absent/*.gz"),
    ],
)
def test_a_mistake_is_refused_with_the_nearest_name(values, message):
    with pytest.raises(UnidiomError, match=re.escape(message)):
        jobs(**values)


def test_a_key_replaces_the_one_that_it_extends():
    config = load_config({"extends": "semeval.yaml", "caps": {"curve": {"pairs": 5}}})
    assert (config.name, config.engine, config.caps.ablation.expressions) == ("semeval", "fast", None)


def test_a_new_clustering_adds_only_its_cells_and_its_table():
    before = jobs(clustering=["none", "dbscan"])
    assert added(before, jobs(clustering=["none", "dbscan", "xmeans"])) == {"predict": 2, "table": 1}


def test_a_new_epsilon_leaves_other_clusterings_and_models_alone():
    before, after = jobs(), jobs(epsilon={"distilbert-base-uncased": 0.35})
    assert set(added(before, after)) == {"predict", "similarity", "table"}
    changed = [
        json.loads(job.arguments) for path, job in after.items() if "/predict/" in path and path not in before
    ]
    assert {(job["settings"]["lang"], job["settings"]["clustering"]) for job in changed} == {("en", "dbscan")}


@pytest.mark.parametrize(
    ("less", "more"),
    [
        ({"rerank": ["attention"]}, {"rerank": ["attention", "random"]}),
        ({"languages": ["en"]}, {"languages": ["en", "gl"]}),
        ({}, {"compared_models": ["albert/albert-base-v2"]}),
    ],
)
def test_a_new_value_keeps_every_earlier_job_as_it_was(less, more):
    before, after = jobs(**less), jobs(**more)
    assert added(before, after)["predict"]
    assert all(after.get(path) == job for path, job in before.items() if "/table/" not in path)


def test_a_changed_stage_version_reaches_only_what_follows_it(monkeypatch):
    before = jobs()
    monkeypatch.setitem(STAGE_VERSIONS, "sample", 99)
    assert set(added(before, jobs())) == {"sample", "predict", "similarity", "table"}


def test_a_changed_caption_reaches_no_model(monkeypatch):
    before = jobs()
    monkeypatch.setattr("unidiom.experiments.paraphrasing.published.MODELS", "Another caption.")
    assert set(added(before, jobs())) == {"table"}


def test_a_changed_benchmark_file_is_never_answered_from_before(tmp_path):
    mirror = shutil.copytree(SUITE / "sample", tmp_path / "mirror")
    values = {"data": "public", "mirror": str(mirror)}
    before = jobs(**values)
    train = mirror / "semeval2022/SubTaskB/TrainData/train_data.csv"
    train.write_bytes(train.read_bytes().replace(b" the ", b" one ", 1))
    assert {"task", "predict", "table"} <= set(added(before, jobs(**values)))


def test_a_missing_model_folder_is_not_run():
    planned = jobs(compared_models=["./absent/spanbert"])
    assert added(jobs(), planned) == {"table": 3}  # Tables 3 and 9, and the sweep
    assert any("there is no model folder ./absent/spanbert" in job.arguments for job in planned.values())


def test_a_target_after_configfile_is_not_swallowed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    given = ["--configfile", "config/paper.yaml", "tune", "--profile=profiles/slurm"]
    *arguments, option, copy = snakemake_arguments(given)
    assert arguments[-3:] == ["tune", "--profile", str(SUITE / "profiles/slurm")]
    assert (option, json.loads(Path(copy).read_bytes())["name"]) == ("--configfiles", "paper")


def test_the_conda_environment_pins_what_the_constraints_pin():
    pins = yaml.safe_load((SUITE / "envs/environment.yaml").read_text())["dependencies"][-1]["pip"]
    assert "torch" in " ".join(pins)
    assert set(pins) <= set((SUITE / "envs/constraints.txt").read_text().split())
