"""What a script can rely on: whole output or a failure, and 1 only for findings."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]


@pytest.fixture
def shell(tmp_path):
    (tmp_path / "long.md").write_text("Plain words.\n\n" * 100 + "```\n" + "code\n" * 50_000)

    def run(command):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        options = {"cwd": tmp_path, "env": os.environ | {"PATH": path}, "capture_output": True, "text": True}
        return subprocess.run(["bash", "-o", "pipefail", "-c", command], **options)

    return run


@pytest.mark.parametrize(
    ("command", "status", "said"),
    [
        (
            "ulimit -f 40; PYTHONUNBUFFERED=1 unidiom rewrite long.md > out.md",
            2,
            "unidiom: cannot write the output: File too large\n",
        ),
        ("unidiom check long.md 2>&-", 0, ""),
        ("unidiom check - <&-", 2, "unidiom: standard input is closed; name a file\n"),
        ("unidiom check absent.md 2>/dev/full >&-", 2, ""),
        ("unidiom rewrite long.md | head -1", 141, ""),
    ],
)
def test_a_stream_that_fails(shell, command, status, said):
    result = shell(command)
    assert (result.returncode, result.stderr) == (status, said)


@pytest.mark.parametrize("error", ["RuntimeError", "EOFError", "BaseException"])
def test_an_unexpected_error_exits_2_with_its_traceback(error):
    code = (
        f"from unidiom.cli.main import app, main\n@app.command()\ndef fail(): raise {error}('boom')\nmain()"
    )
    result = subprocess.run([sys.executable, "-c", code, "fail"], capture_output=True, text=True)
    assert result.returncode == 2
    assert "failed unexpectedly" in result.stderr and result.stderr.endswith(f"{error}: boom\n")


def test_the_command_and_the_citation_give_the_projects_version(cli):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    result = cli("--version")
    assert (result.returncode, result.stdout) == (0, f"unidiom {version}\n")
    assert yaml.safe_load((ROOT / "CITATION.cff").read_bytes())["version"] == version
