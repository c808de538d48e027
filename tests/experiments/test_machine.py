import os
import subprocess
import sys

from unidiom.experiments.machine import gpus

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
