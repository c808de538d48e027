"""Install into a new environment outside the checkout, and use each command."""

import json
import subprocess
import sys
import sysconfig
from pathlib import Path

from runs import SMALLEST

ROOT = Path(__file__).parent.parent.parent


def test_the_wheel_carries_all_that_the_commands_need(tmp_path):
    def run(*command, **options):
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, **options)
        assert result.returncode == 0, result.stderr
        return result.stdout

    run(sys.executable, "-m", "build", "--outdir", "dist", ROOT)  # by way of the source archive
    run(sys.executable, "-m", "venv", "--without-pip", "env")
    python, unidiom = tmp_path / "env/bin/python", tmp_path / "env/bin/unidiom"
    (packages,) = tmp_path.glob("env/lib/*/site-packages")
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", *tmp_path.glob("dist/*.whl"))
    # Borrow the dependencies. A path added in this way does not bring the editable checkout with it.
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    assert run(python, "-c", "import unidiom; print(unidiom.__file__)").startswith(str(packages))

    (tmp_path / "list").write_text("swan song\n")
    (tmp_path / "text").write_text("This film is his swan song.\n")
    small = ["--model", "distilbert/distilbert-base-uncased", "--definer", ""]
    run(unidiom, "build", "list", "--corpus", "text", "--out", "lexicon", *small)
    answer = run(
        unidiom, "paraphrase", "A swan song.", "--expression", "swan song", "--lexicon", "lexicon", "--json"
    )
    assert json.loads(answer)["paraphrases"]
    assert json.loads(run(unidiom, "find", "text", "--seeds", "list", "--json"))["seed"] == "swan song"
    sentence = "The exam was a piece of cake for her."
    assert json.loads(run(unidiom, "rewrite", "--json", input=sentence))["changes"]
    (tmp_path / "small.yaml").write_text(json.dumps({**SMALLEST, "clustering": []}))
    run(unidiom, "tables", "--configfile", "small.yaml", "--profile", "profiles/local-gpu")
    assert "Control: head word" in (tmp_path / "results/sample/tables/table4.md").read_text("utf-8")


def test_help_imports_nothing_heavy():
    code = "import sys, unidiom.cli.main; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "typer" in loaded
    assert not {"torch", "numpy", "pydantic", "snakemake", "sklearn"} & set(loaded)
