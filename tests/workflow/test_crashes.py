"""`kill -9` while a model is at work, then the same command again. UNIDIOM_KILL_POINTS asks for more."""

import os
import random
import signal
import subprocess
import time

import pytest
from runs import BIN, SMALLEST, Workspace

POINTS = range(int(os.environ.get("UNIDIOM_KILL_POINTS", 2)))
CONFIG = {**SMALLEST, "build": {"rerank": "none"}}


def kill_at_work(process, folder, point):
    """Once passes reach the cache. On odd points only the first process dies, and its jobs live on."""
    while not any(folder.glob("cache/passes/**/[!.]*.npz")):
        assert process.poll() is None
        time.sleep(0.01)
    time.sleep(random.Random(point).uniform(0, 0.1))
    (os.kill if point % 2 else os.killpg)(process.pid, signal.SIGKILL)
    assert process.wait() == -signal.SIGKILL


@pytest.fixture(scope="module")
def undisturbed_tables(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("undisturbed"))
    workspace.run(CONFIG)
    return workspace.tables()


@pytest.mark.parametrize("point", POINTS)
def test_a_killed_workflow_ends_with_the_same_tables(tmp_path, undisturbed_tables, point):
    workspace = Workspace(tmp_path)
    with workspace.start(CONFIG) as process:
        kill_at_work(process, tmp_path, point)
        assert any(tmp_path.glob(".snakemake/locks/*"))
        assert workspace.run(CONFIG).jobs["table"] == 1
    assert workspace.tables() == undisturbed_tables


def start_build(folder):
    """With more sentences than `build` takes at once, so that it saves some work before its end."""
    (folder / "list").write_text("swan song\nghost town\n")
    lines = [f"w{number} swan song" for number in range(130)] + [
        f"w{number} ghost town" for number in range(40)
    ]
    (folder / "text").write_text("\n".join(lines))
    options = [
        "--model",
        "distilbert/distilbert-base-uncased",
        "--method",
        "paper",
        "--rerank",
        "none",
        "--keep-all",
    ]
    command = [BIN / "unidiom", "build", "list", "--corpus", "text", "--out", "lexicon", *options]
    return subprocess.Popen(command, cwd=folder, env=Workspace(folder).environment, process_group=0)


@pytest.fixture(scope="module")
def undisturbed_lexicon(tmp_path_factory):
    folder = tmp_path_factory.mktemp("undisturbed")
    assert start_build(folder).wait() == 0
    return (folder / "lexicon").read_bytes()


@pytest.mark.parametrize("point", POINTS[: len(POINTS) // 2])
def test_a_killed_build_ends_with_the_same_lexicon(tmp_path, undisturbed_lexicon, point):
    kill_at_work(start_build(tmp_path), tmp_path, point)
    assert not (tmp_path / "lexicon").exists()
    assert start_build(tmp_path).wait() == 0
    assert (tmp_path / "lexicon").read_bytes() == undisturbed_lexicon


def test_a_live_runs_lock_is_left_alone(tmp_path):
    workspace = Workspace(tmp_path)
    with workspace.start(SMALLEST) as first:
        assert any("Select jobs" in line for line in first.stdout)
        os.killpg(first.pid, signal.SIGSTOP)
        try:
            output = workspace.run(SMALLEST, fails=True).output
        finally:
            os.killpg(first.pid, signal.SIGKILL)
    assert "Directory cannot be locked" in output
