"""Names, revisions and failed downloads: the hub's real client, against a hub on this machine's loopback."""

import hashlib
import json
import os
import subprocess
import sys
from http.server import BaseHTTPRequestHandler
from types import SimpleNamespace

import pytest
from servers import serving

from unidiom.lm import hub
from unidiom.store.cache import Cache

FIRST, SECOND = "a" * 40, "b" * 40
FILES = {
    "config.json": b"{}",
    "vocab.txt": b"words",
    "model.safetensors": b"0" * 3_000_000,
    "pytorch_model.bin": b"the same weights",
    "onnx/config.json": b"{ }",
}
FETCH = "sorted(file.name for file in model_folder('lab/model').iterdir())"
WHOLE = "['config.json', 'model.safetensors', 'vocab.txt']"
ADVICE = "Access to model lab/model is restricted. Please log in."
PROGRAM = """
import time
from unidiom.lm.hub import *

time.sleep = lambda _seconds: None  # between the client's six tries
try:
    print({})
except UnidiomError as error:
    print(error)
"""


@pytest.fixture
def site(tmp_path, monkeypatch):
    """`ask` evaluates code in a new process. `faults` has the next statuses, by a part of the path."""
    site = SimpleNamespace(files={**FILES}, main=FIRST, faults={}, seen=[])

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            site.seen.append(path := self.path.partition("?")[0])
            status = next((own.pop(0) for part, own in site.faults.items() if part in path and own), 200)
            headers = {"X-Error-Code": "GatedRepo", "X-Error-Message": ADVICE} if status == 401 else {}
            if "/resolve/" in path:
                revision, _, name = path.partition("/resolve/")[2].partition("/")
                body = site.files[name]
                commit = {"main": site.main, "draft": SECOND}.get(revision, revision)
                headers |= {"X-Repo-Commit": commit, "ETag": hashlib.sha1(body).hexdigest()}
            elif "/tree/" in path:
                listing = [
                    {"type": "file", "path": k, "size": len(v), "oid": "0"} for k, v in site.files.items()
                ]
                body = json.dumps(listing).encode()
            else:  # as a mirror may, it lists a newer commit than the one whose files it serves
                body = json.dumps({"id": "lab/model", "sha": "f" * 40}).encode()
            body = body if status == 200 else b"{}"
            self.send_response(status)
            for header in {**headers, "Content-Length": len(body)}.items():
                self.send_header(*header)
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(body)

        do_HEAD = do_GET

    def ask(code, **variables):
        program = PROGRAM.format(code)
        site.seen.clear()
        return subprocess.check_output(
            [sys.executable, "-c", program], env=os.environ | variables, text=True
        )[:-1]

    with serving(Handler) as url:
        for name in ("HF_TOKEN", "HF_HUB_OFFLINE", "HF_HUB_CACHE"):
            monkeypatch.delenv(name, raising=False)
        for name, value in {
            "HF_ENDPOINT": url,
            "HF_HOME": tmp_path,
            "UNIDIOM_CACHE": tmp_path / "own",
        }.items():
            monkeypatch.setenv(name, str(value))
        site.ask, site.snapshot = ask, tmp_path / "hub/models--lab--model/snapshots" / FIRST
        yield site


def test_a_name_keeps_the_commit_first_served_and_is_fetched_once(site):
    identities = site.ask("model_identity('lab/model'), model_identity('lab/model@draft')")
    assert identities == f"lab/model@{FIRST} lab/model@{SECOND}"
    assert not site.snapshot.parents[2].exists()
    site.ask("model_config('lab/model')")
    site.main = "c" * 40
    assert site.ask(f"{FETCH}, model_folder('lab/model').name") == f"{WHOLE} {FIRST}"
    assert (site.ask(FETCH), site.seen) == (WHOLE, [])
    (site.snapshot / "vocab.txt").unlink()
    assert site.ask(FETCH) == WHOLE


@pytest.mark.parametrize("statuses", [[500] * 6, [200, *[500] * 6]], ids=["at once", "later"])
def test_a_fault_of_the_hub_is_named_and_the_next_run_recovers(site, statuses):
    site.faults["/tree/"] = [*statuses]
    assert site.ask(FETCH).startswith("cannot fetch the model lab/model: ")
    assert site.ask(FETCH) == WHOLE


def test_an_offline_run_leaves_no_mark(site):
    site.ask("model_config('lab/model')")
    assert "offline mode" in site.ask(FETCH, HF_HUB_OFFLINE="1")
    assert site.ask(FETCH) == WHOLE


def test_a_cache_that_calls_a_partial_folder_whole_heals(site):
    site.ask("model_config('lab/model')")
    for weights in ("*.safetensors", "*pytorch_model*.bin"):
        patterns = ("*.json", "*.txt", "*.model", "*.jinja", weights)
        Cache("downloads", "lab/model", FIRST).put(patterns, (str(site.snapshot), ["config.json"]))
    assert site.ask(FETCH) == WHOLE


def test_weights_that_another_program_fetched_work_offline_and_are_completed_online(site):
    site.ask("model_config('lab/model')")
    (site.snapshot / "model.safetensors").touch()
    assert site.ask(FETCH, HF_HUB_OFFLINE="1") == "['config.json', 'model.safetensors']"
    assert site.ask(FETCH) == WHOLE


@pytest.mark.parametrize("closed", ["config.json", "/tree/", "model.safetensors"])
def test_a_gated_model_keeps_the_advice_to_log_in(site, closed):
    site.faults[closed] = [401] * 9
    remedy = "ask for access on its page, and run `hf auth login`"
    assert site.ask(FETCH) == f"cannot fetch the model lab/model: {ADVICE[:-1]}; {remedy}"


def test_older_weights_do_if_there_are_no_others(site):
    del site.files["model.safetensors"]
    assert site.ask(FETCH) == "['config.json', 'pytorch_model.bin', 'vocab.txt']"
    del site.files["pytorch_model.bin"]
    assert site.ask("model_folder('lab/model@draft')").endswith("it has no PyTorch weights")


def test_the_size_of_the_weights_is_known_before_the_download(site):
    assert site.ask("weights_mb('lab/model')") == "3"
    assert [file.name for file in site.snapshot.iterdir()] == ["config.json"]


def test_a_folder_is_known_by_its_files(tmp_path):
    (folder := tmp_path / "me@lab/bert@2").mkdir(parents=True)
    before = hub.model_identity(str(folder))
    (folder / "config.json").touch()
    assert hub.model_identity(str(folder)) != before
    assert [hub.short_name(name) for name in (str(folder), "lab/bert@refs/pr/1")] == ["bert@2", "bert"]
