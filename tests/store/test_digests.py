import shutil
from pathlib import Path

import pytest

import unidiom
from unidiom.lm.caches import model_cache
from unidiom.store import digests


@pytest.fixture
def emptied_by(tmp_path, monkeypatch):
    """Edit a copy of the source, and list the caches that this moves."""
    package = shutil.copytree(Path(unidiom.__file__).parent, tmp_path / "unidiom")
    monkeypatch.setattr(digests, "_SOURCES", tmp_path)

    def forget():
        digests.source_digest.cache_clear()
        digests._read_module.cache_clear()

    def folders():
        forget()
        modules = {"passes": "unidiom.lm.models", "entries": "unidiom.paraphrase.building"}
        return {model_cache(kind, module, {}).folder for kind, module in modules.items()}

    def edit(name, old, new):
        before, text = folders(), (package / name).read_text("utf-8")
        assert old in text
        (package / name).write_text(text.replace(old, new, 1), "utf-8")
        return {folder.parent.name for folder in folders() - before}

    yield edit
    forget()


@pytest.mark.parametrize(
    ("name", "old", "new", "emptied"),
    [
        ("lm/fast.py", '"""', '# A comment.\n\n"""Reworded. ', set()),
        ("lm/fast.py", "rivals = 1024", "rivals = (\n1_024)", set()),
        ("errors.py", "did you mean", "perhaps", set()),
        ("lm/fast.py", "rivals = 1024", "rivals = 512", {"passes", "entries"}),  # imported lazily
        ("paraphrase/best/ranking.py", "_KEPT = ", "_KEPT = 1", {"entries"}),
        ("paraphrase/best/weights.json", "0.", "1.", {"entries"}),
    ],
)
def test_an_edit_empties_the_caches_that_it_can_change(emptied_by, name, old, new, emptied):
    assert emptied_by(name, old, new) == emptied


def test_a_misspelt_module_is_an_error():
    with pytest.raises(ModuleNotFoundError):
        digests.source_digest("unidiom.lm.modles")
