"""Names, revisions and failed downloads. The hub's client is replaced, so nothing is fetched."""

from types import SimpleNamespace

import httpx2
import huggingface_hub
import pytest

from unidiom import UnidiomError
from unidiom.lm import hub


@pytest.fixture
def fake(monkeypatch, tmp_path):
    fake = SimpleNamespace(commits={"main": "a" * 40, "refs/pr/1": "b" * 40}, fetched=[])

    def download(_name, revision, **_):
        fake.fetched.append(revision)
        (tmp_path / "model.safetensors").touch()
        return str(tmp_path)

    def download_file(_name, file, revision, local_files_only=False):
        if local_files_only:
            raise huggingface_hub.errors.LocalEntryNotFoundError("not cached")
        return str(tmp_path / "snapshots" / fake.commits[revision] / file)

    monkeypatch.setenv("UNIDIOM_CACHE", str(tmp_path / "cache"))
    # As a mirror may, it lists a newer commit than the one whose files it serves.
    monkeypatch.setattr(huggingface_hub, "model_info", lambda *_, **__: SimpleNamespace(sha="f" * 40))
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download_file)
    monkeypatch.setattr(huggingface_hub, "snapshot_download", download)
    yield fake
    start_afresh()


def start_afresh():
    hub._commit.cache_clear()
    hub._download.cache_clear()


def test_a_name_keeps_the_commit_first_served_and_that_is_what_is_fetched(fake, tmp_path):
    assert hub.model_identity("lab/model") == "lab/model@" + "a" * 40
    assert hub.model_identity("lab/model@refs/pr/1") == "lab/model@" + "b" * 40
    assert not fake.fetched
    fake.commits["main"] = "c" * 40
    for _ in range(2):
        start_afresh()
        hub.model_folder("lab/model")
    assert fake.fetched == ["a" * 40]
    (tmp_path / "model.safetensors").unlink()
    start_afresh()
    assert (hub.model_folder("lab/model") / "model.safetensors").exists()


@pytest.mark.parametrize("error", [httpx2.ReadError("reset"), httpx2.ProxyError("refused"), OSError("full")])
def test_a_failed_download_is_one_line(fake, monkeypatch, error):
    def fail(*_, **__):
        raise error

    monkeypatch.setattr(huggingface_hub, "snapshot_download", fail)
    with pytest.raises(UnidiomError, match=f"cannot fetch the model lab/model: {error}; check"):
        hub.model_folder("lab/model")


def test_a_folder_is_known_by_its_files(tmp_path):
    (folder := tmp_path / "me@lab/bert@2").mkdir(parents=True)
    before = hub.model_identity(str(folder))
    (folder / "config.json").touch()
    assert hub.model_identity(str(folder)) != before
    assert [hub.short_name(name) for name in (str(folder), "lab/bert@refs/pr/1")] == ["bert@2", "bert"]
