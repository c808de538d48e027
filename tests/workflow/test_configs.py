"""The released configs, the Spanish example, and the resources that a config or a profile asks for."""

import re
import shutil
import subprocess

import pytest
from runs import BIN, SMALLEST, Workspace

from unidiom.experiments.config import SUITE
from unidiom.experiments.machine import limits

RELEASED = SUITE / "tests/data/released"
GPU_RULES = {"embed", "generate", "rerank", "similarity"}


def snakemake(folder, *arguments):
    command = [BIN / "snakemake", "--snakefile", SUITE / "Snakefile", *map(str, arguments)]
    result = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert result.returncode == 0, result.stdout
    return result.stdout


@pytest.mark.parametrize(
    ("config", "run", "planned"),
    [
        ("config", "sample", ["model=t5-small", "clustering=xmeans, rerank=attention"]),
        ("semeval", "semeval", ["rule encoder", "rule fetch_data", "model=bert-base-uncased"]),
        ("paper", "paper", ["model=t5-v1_1-large", "model=bertinho-gl-base-cased", "shard=8-of-8"]),
    ],
)
def test_a_released_config_plans_every_table_and_runs(tmp_path, config, run, planned):
    given = ["--configfile", RELEASED / f"{config}.yaml"]
    graph = snakemake(tmp_path, "all_tables", "tune", "starter", "--dry-run", *given)
    assert all(part in graph for part in planned)
    mirror = [] if config == "config" else ["--config", f"mirror={SUITE / 'sample'}"]
    snakemake(tmp_path, "table10", "asmr_table9", "--cores", 1, *given, *mirror)
    assert Workspace(tmp_path).figures("table10", run)["train", "EN types"] == "5"


def test_the_papers_config_plans_each_step_once_for_all_that_share_it(tmp_path):
    config = {"extends": "paper.yaml", "mirror": str(SUITE / "sample")}
    jobs = Workspace(tmp_path).run(config, "table4", "--dry-run").jobs
    assert (jobs["embed"], jobs["generate"], jobs["score"]) == (2 * 8, 2 * 8 * 6, 2 * 7)


def test_the_samples_figures_are_the_released_ones_and_need_no_other_tables_data(tmp_path):
    for part in ("corpus/en", "semeval2022/SubTaskB/TrainData"):
        shutil.copytree(SUITE / "sample" / part, tmp_path / "mirror" / part)
    (tmp_path / "mine.yaml").write_text(
        f"""
        extends: {RELEASED / "config.yaml"}
        name: 2026-12-26
        data: public
        mirror: mirror
        languages: [en]
        tables: [table4]
        clustering: [dbscan]
        build: {{precision: float32}}
        """
    )
    snakemake(tmp_path, "table4", "--cores", 2, "--configfile", "mine.yaml")
    figures = Workspace(tmp_path).figures("table4", "2026-12-26")
    assert [figures["dbscan", f"EN P@{k}"] for k in (1, 5, 10)] == ["13.33", "26.67", "33.33"]


def test_a_new_language_and_benchmark_need_only_a_config(tmp_path, tiny_bert):
    for folder in ("old", "new"):
        shutil.copytree(tiny_bert, tmp_path / folder / "model")
    workspace = Workspace(tmp_path)
    smaller = {
        "collection": {"max_sentences": 1},
        "sweeps": {"budget": {"max_sentences": [1]}},
        "build": {"rerank": "none"},
    }
    workspace.run(
        {"extends": "spanish.yaml", "models": {"es": ["./old/model", "./new/model"]}, **smaller},
        "sweep_tables",
    )
    figures = workspace.figures("benchmark-modismos", "spanish")
    systems = {(model, method) for model in ("old/model", "new/model") for method in ("paper", "best")}
    assert {row[:2] for row in figures} == {("", "Control: head word"), *systems}
    assert "5 expressions, 10 gold pairs. The corpus has 5 of its 5" in (
        tmp_path / "results/spanish/tables/sweep-budget.md"
    ).read_text("utf-8")


def planned_resources(workspace, config, *arguments):
    output = workspace.run({**SMALLEST, "tables": ["table3"], **config}, "--dry-run", *arguments).output
    return dict(re.findall(r"(?m)^(?:local)?rule (\w+):\n(?:.+\n)*?    resources: (.*)", output))


def test_only_jobs_that_run_a_model_ask_for_a_gpu(tmp_path):
    workspace, endpoint = (
        Workspace(tmp_path, CUDA_VISIBLE_DEVICES="0"),
        {"fewshot": {"model": "m", "endpoint": "http://localhost/v1"}},
    )
    resources = planned_resources(workspace, endpoint)
    assert "fewshot" in resources
    assert {rule for rule, asked in resources.items() if "gpu=1" in asked} == GPU_RULES

    (tmp_path / "profile").mkdir()
    profile = (SUITE / "profiles/slurm/config.yaml").read_text().replace("#resources", "resources")
    (tmp_path / "profile/config.yaml").write_text(profile)
    assert "gpu=1" not in str(planned_resources(workspace, {}, "--profile", "profile"))


def test_the_machines_limits_hold_with_cores_and_jobs(tmp_path):
    workspace, config = Workspace(tmp_path, CUDA_VISIBLE_DEVICES="0"), {"model_jobs": {"mem_mb": 10**9}}
    output = workspace.run({**SMALLEST, "clustering": []}, "--cores", 4096, "--jobs", 3).output
    provided = re.search("Provided resources: (.*)", output)[1]
    assert dict(re.findall(r'"(\w+)", (\d+)', provided)) == {
        k: str(v) for k, v in (limits() | {"gpu": 1}).items()
    }
    assert f"mem_mb={limits()['mem_mb']}," in planned_resources(workspace, config)["embed"]
