import os
import re
import subprocess
from collections import Counter

import pytest
from runs import SMALLEST, Workspace
from slurm import CannotStart, one_node_slurm

from unidiom.experiments.config import SUITE


@pytest.fixture
def slurm():
    try:
        with one_node_slurm() as variables:
            yield variables
    except CannotStart as reason:
        if os.environ.get("UNIDIOM_REQUIRE_SLURM"):
            raise
        pytest.skip(str(reason))


def test_a_cluster_gives_the_tables_of_a_local_run(slurm, tmp_path_factory):
    local = Workspace(tmp_path_factory.mktemp("local"))
    local.run(SMALLEST, "--profile", "profiles/local-gpu")

    cluster = Workspace(tmp_path_factory.mktemp("cluster"), **slurm)
    # Fill in the profile as its comments say.
    profile = (SUITE / "profiles/slurm/config.yaml").read_text()
    profile = re.sub(r"(?m)^(  )?# (?= |set-resources|slurm_)", r"\1", profile).replace("a100", "pretend")
    (cluster.folder / "profile").mkdir()
    (cluster.folder / "profile/config.yaml").write_text(profile)
    quickly = ["--slurm-init-seconds-before-status-checks", 2, "--seconds-between-status-checks", 1]
    cluster.run({**SMALLEST, "model_jobs": {"threads": 1}}, "--profile", "profile", *quickly)
    assert cluster.tables() == local.tables()

    query = ["squeue", "--noheader", "--states=all", "--Format=Partition,Account,tres-per-job:40"]
    jobs = subprocess.run(query, env=cluster.environment, capture_output=True, text=True, check=True).stdout
    # Both scans in one allocation, contexts and cluster; then embed, generate and rerank.
    assert Counter(" ".join(job.split()) for job in jobs.splitlines()) == {
        "cpu my-lab N/A": 3,
        "gpu my-lab gres:gpu:pretend:1": 3,
    }
