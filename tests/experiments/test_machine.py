import os
import subprocess
import sys

import pytest

from unidiom import UnidiomError
from unidiom.experiments.publishing import is_published, publish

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


def test_publishing_replaces_all_or_nothing_and_spares_other_files(tmp_path):
    def tables(version, *names):
        for name in names:
            (tmp_path / version / name).mkdir(parents=True)
            (tmp_path / version / name / f"{name}.md").write_text(version)
        return {"": [str(tmp_path / version / name) for name in names]}

    def published():
        return {file.name: file.read_text() for file in out.glob("[!.]*")}

    out = tmp_path / "run" / "tables"
    publish(out, old := tables("old", "a", "b"), "")
    (out / "mine.md").write_text("mine")
    broken = tables("broken", "a")
    (tmp_path / "broken/a/z.md").symlink_to("absent")
    with pytest.raises(UnidiomError, match="cannot write"):
        publish(out, broken, "")
    assert is_published(out, old)

    new = tables("new", "a")
    assert not is_published(out, new)
    publish(out, new, "")
    assert published() == {"a.md": "new", "mine.md": "mine"}
