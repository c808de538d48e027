import os
import socket
import subprocess
import sys

import pytest
from yte import process_yaml

from unidiom.experiments.config import SUITE
from unidiom.experiments.launching import unlock_if_dead
from unidiom.experiments.machine import gpus, runs_jobs
from unidiom.store.atomic import write_text

HOLD_A_GPU = """
import os, sys
from unidiom.experiments.machine import own_gpu
with own_gpu():
    print(os.environ["CUDA_VISIBLE_DEVICES"], flush=True)
    sys.stdin.read()
"""


def test_each_job_gets_its_own_gpu_and_a_third_waits_for_one(tmp_path):
    environment = {**os.environ, "CUDA_VISIBLE_DEVICES": "4,7", "TMPDIR": str(tmp_path)}

    def job():
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        return subprocess.Popen([sys.executable, "-c", HOLD_A_GPU], env=environment, text=True, **pipes)

    with job() as first, job() as second:
        devices = [first.stdout.readline(), second.stdout.readline()]
        assert sorted(devices) == ["4\n", "7\n"]
        with job() as third:
            second.kill()
            assert third.stdout.readline() == devices[1]


def test_the_mig_devices_of_a_card_stand_in_for_it(tmp_path, monkeypatch):
    listing = """GPU 0: A100 (UUID: GPU-a)
  MIG 3g.20gb Device 0: (UUID: MIG-a0)
  MIG 3g.20gb Device 1: (UUID: MIG-a1)
GPU 1: A100 (UUID: GPU-b)"""
    (tmp_path / "nvidia-smi").write_text(f"#!/bin/sh\necho '{listing}'\n")
    (tmp_path / "nvidia-smi").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    assert gpus() == ["MIG-a0", "MIG-a1", "GPU-b"]


@pytest.mark.parametrize(
    ("arguments", "is_local"),
    [
        ([], True),
        (["--profile", SUITE / "profiles/local-gpu"], True),
        (["--profile", SUITE / "profiles/slurm"], False),
        (["--executor", "slurm"], False),
    ],
)
def test_this_machines_limits_are_not_laid_on_a_cluster(monkeypatch, arguments, is_local):
    monkeypatch.setattr("sys.argv", ["snakemake", *map(str, arguments)])
    assert runs_jobs() == is_local


@pytest.mark.parametrize(("status", "command"), [(0, "sacct"), (1, "squeue")])
def test_slurm_is_asked_by_sacct_wherever_that_answers(tmp_path, monkeypatch, status, command):
    (tmp_path / "sacct").write_text(f"#!/bin/sh\nexit {status}\n")
    (tmp_path / "sacct").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert process_yaml((SUITE / "profiles/slurm/config.yaml").read_text())["slurm-status-command"] == command


@pytest.mark.parametrize("other_host", [False, True])
def test_a_dead_runs_lock_goes_unless_another_host_may_hold_it(tmp_path, monkeypatch, other_host):
    monkeypatch.chdir(tmp_path)
    hosts = ["elsewhere" if other_host else socket.gethostname(), socket.gethostname()]
    files = {
        "locks/0.output.lock": "",
        **{f"log/{n}.log": f"  Host: {host}\n" for n, host in enumerate(hosts)},
    }
    for name, text in files.items():
        write_text(tmp_path / ".snakemake" / name, text)
    unlock_if_dead()
    assert (tmp_path / ".snakemake/locks").exists() == other_host
