"""unidiom.toml and pyproject.toml, as people type them."""

from pathlib import Path

import pytest
from saved_files import SAVED

from unidiom import UnidiomError
from unidiom.cli.config import choices, ignore_always

CLEAN = 'ignore = ["red tape", "café chat"]\nthreshold = 0.9\n'


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        *(("unidiom.toml", save(CLEAN)) for save in SAVED.values()),
        ("unidiom.toml", f"[unidiom]\n{CLEAN}".encode()),
        ("unidiom.toml", f"{CLEAN}[tool.unidiom]\n".encode()),
        (
            "unidiom.toml",
            'ignore = "red tape"\nthreshold = 0.9\n[tool.unidiom]\nignore = "café chat"'.encode(),
        ),
        ("unidiom.toml", f'title = "Ours"\n[tool.other]\nlang = "pt"\n[tool.unidiom]\n{CLEAN}'.encode()),
        ("pyproject.toml", f'lang = "pt"\n[tool.Unidiom]\n{CLEAN}'.encode()),
        ("pyproject.toml", f"[tools.unidiom]\n{CLEAN}".encode()),
    ],
    ids=lambda value: value if isinstance(value, str) else len(value),
)
def test_a_config_reads_the_same_however_it_was_typed(name, data):
    Path(name).write_bytes(data)
    chosen = choices({})
    assert (chosen.ignore, chosen.threshold, chosen.lang) == (["red tape", "café chat"], 0.9, "en")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nignor = []\n[tool.unidiom]", r"did you mean 'ignore'\? \(at line 2\)"),
        ("threshold = 0.5\n[tool.unidiom]\nthreshold = 0.9", r"two values; delete one \(at line 3\)"),
        ("[tool.other]\nthreshold = 1\n[tool.unidiom]\nthreshold = 80", r"from 0 to 1.*\(at line 4\)"),
        ("\nignore = [“red tape”]", r"not valid TOML.*\(at line 2"),
    ],
)
def test_a_doubtful_config_is_refused_with_its_line(text, message):
    Path("unidiom.toml").write_text(text, "utf-8")
    with pytest.raises(UnidiomError, match=rf"unidiom\.toml.*{message}"):
        choices({})


@pytest.mark.parametrize("saved", ["clean", "bom", "crlf", "utf-16"])
@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("unidiom.toml", "# é\nignore = [ 'a' ]  # why\n", "# é\nignore = [ 'a', \"b\" ]  # why\n"),
        ("unidiom.toml", "ignore = 'a'  # why\n", 'ignore = ["a", "b"]  # why\n'),
        (
            "pyproject.toml",
            '[tool.unidiom]\nignore = [\n  "a",  # why\n]\n[project]\n[tool.other]\nignore = []\n',
            '[tool.unidiom]\nignore = [\n  "a",  # why\n  "b",\n]\n[project]\n[tool.other]\nignore = []\n',
        ),
        (
            "pyproject.toml",
            "[tool.other]\n[project]\n[tool.unidiom]\nlang = 'en'\n\n[z]\n",
            "[tool.other]\n[project]\n[tool.unidiom]\nlang = 'en'\nignore = [\"b\"]\n\n[z]\n",
        ),
    ],
)
def test_ignoring_an_idiom_changes_nothing_else_in_the_config(tmp_path, saved, name, old, new):
    Path(name).write_bytes(SAVED[saved](old))
    for _ in range(2):
        ignore_always("b", tmp_path / "docs")
    assert Path(name).read_bytes() == SAVED[saved](new)


def test_without_a_config_one_is_made_at_the_top_of_the_repository(tmp_path):
    Path(".git").mkdir()
    Path("pyproject.toml").write_text("[project]\n")
    assert ignore_always("red tape", tmp_path / "docs") == tmp_path / "unidiom.toml"
    assert choices({}).ignore == ["red tape"]
