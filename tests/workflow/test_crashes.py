"""`kill -9` at seeded points, then the same command again. UNIDIOM_KILL_POINTS asks for more points."""

import os
import random
import signal
import subprocess
import time
from contextlib import suppress

import pytest
from runs import BIN, SMALLEST, Workspace

from unidiom.experiments.config import SUITE

POINTS = range(int(os.environ.get("UNIDIOM_KILL_POINTS", 2)))


def timed(action):
    start = time.monotonic()
    return action(), time.monotonic() - start


def kill_at(process, point, duration):
    """On odd points only the first process dies, and its jobs live on beside the next run."""
    with suppress(subprocess.TimeoutExpired):
        process.wait(random.Random(point).uniform(0.05, 1) * duration)
    with suppress(ProcessLookupError):
        (os.kill if point % 2 else os.killpg)(process.pid, signal.SIGKILL)
    process.wait()


@pytest.fixture(scope="module")
def undisturbed_tables(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("undisturbed"))
    _, duration = timed(lambda: workspace.run(SMALLEST))
    return workspace.tables(), duration


@pytest.mark.parametrize("point", POINTS)
def test_a_killed_workflow_ends_with_the_same_tables(tmp_path, undisturbed_tables, point):
    tables, duration = undisturbed_tables
    workspace = Workspace(tmp_path)
    with workspace.start(SMALLEST) as process:
        kill_at(process, point, duration)
        workspace.run(SMALLEST)
    assert workspace.tables() == tables


def start_build(folder):
    (folder / "list").write_text("swan song\nghost town\n")
    options = ["--model", "distilbert/distilbert-base-uncased", "--method", "paper", "--max-sentences", "3"]
    command = [
        BIN / "unidiom",
        "build",
        "list",
        "--corpus",
        SUITE / "sample/corpus/en",
        "--out",
        "lexicon",
        *options,
    ]
    return subprocess.Popen(command, cwd=folder, env=Workspace(folder).environment, process_group=0)


@pytest.fixture(scope="module")
def undisturbed_lexicon(tmp_path_factory):
    folder = tmp_path_factory.mktemp("undisturbed")
    _, duration = timed(lambda: start_build(folder).wait())
    return (folder / "lexicon").read_bytes(), duration


@pytest.mark.parametrize("point", POINTS[: len(POINTS) // 2])
def test_a_killed_build_ends_with_the_same_lexicon(tmp_path, undisturbed_lexicon, point):
    lexicon, duration = undisturbed_lexicon
    kill_at(start_build(tmp_path), point, duration)
    assert start_build(tmp_path).wait() == 0
    assert (tmp_path / "lexicon").read_bytes() == lexicon


def test_a_second_live_run_is_refused_by_name(tmp_path):
    workspace = Workspace(tmp_path)
    with workspace.start(SMALLEST) as first:
        assert any("Building DAG" in line for line in first.stdout)
        os.killpg(first.pid, signal.SIGSTOP)
        try:
            output = workspace.run(SMALLEST, fails=True).output
        finally:
            os.killpg(first.pid, signal.SIGKILL)
    assert f"the run 'sample' (process {first.pid} on " in output
