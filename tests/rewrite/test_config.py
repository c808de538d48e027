"""unidiom.toml and pyproject.toml, as people type them."""

from pathlib import Path

import pytest
from saved_files import SAVED

from unidiom import UnidiomError
from unidiom.cli.config import choices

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
