import json
import subprocess
import sys
import time
from http.server import BaseHTTPRequestHandler
from pathlib import Path

import httpx
import pytest
from servers import free_port, serving

from unidiom import UnidiomError
from unidiom.evaluate.semeval import Target
from unidiom.experiments.paraphrasing.fewshot import prompt
from unidiom.lm.causal import LocalModel
from unidiom.lm.endpoint import Endpoint
from unidiom.lm.hub import model_folder

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
KEY = "made-up-key"


def scripted(steps, seen):
    """Answers each request with the next step: a status, "slow" or "garbage"."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            step = steps[len(seen)]
            seen.append(self.headers["Authorization"])
            if step == "slow":
                return time.sleep(1.5)
            body = {"choices": [{"message": {"content": "finale"}}]} if step == 200 else {"error": KEY}
            self.send_response(200 if step == "garbage" else step)
            self.end_headers()
            return self.wfile.write(json.dumps(body).encode())

    return Handler


@pytest.fixture
def waits(monkeypatch, tmp_path):
    monkeypatch.setenv("TEST_KEY", KEY)
    monkeypatch.setenv("UNIDIOM_CACHE", str(tmp_path))
    monkeypatch.setattr("unidiom.lm.endpoint.time", type("Clock", (), {"sleep": (waits := []).append}))
    return waits


def test_examples_fill_the_limit_and_never_hold_the_target():
    names = ["Swan Song", *(f"idiom n{number}" for number in range(50))]
    examples = [Target(name, f"It is a {name}.", "answer") for name in names]
    text = prompt(Target("swan song", "His swan song."), examples, lambda text: len(text.split()), 200)
    assert 170 < len(text.split()) <= 190
    assert text.startswith(
        "It is a **idiom n0**.\nQ: What is the most appropriate substitute for **idiom n0**"
    )
    assert text.endswith("for **swan song** in the above text?\nA:")
    assert "Swan Song" not in text


def test_an_endpoint_backs_off_and_then_answers_from_the_cache(waits, tmp_path):
    with serving(scripted([429, 503, "slow", 200], seen := [])) as url:
        assert [Endpoint("m", url, "TEST_KEY", timeout=1)("prompt") for _ in range(2)] == ["finale"] * 2
    assert seen == [f"Bearer {KEY}"] * 4
    assert waits == [1, 2, 4]
    assert not any(KEY in file.read_text() for file in tmp_path.rglob("*") if file.is_file())


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ([401], "401; check TEST_KEY"),
        ([500] * 6, r"500 \(6 tries\)"),
        (["garbage"], "not answer with a chat"),
    ],
)
def test_a_failure_is_named_without_the_key(waits, steps, message):
    with serving(scripted(steps, seen := [])) as url, pytest.raises(UnidiomError, match=message) as caught:
        Endpoint("m", url, "TEST_KEY", timeout=5)("prompt")
    assert len(seen) == len(steps)
    assert KEY not in str(caught.value)


def test_a_local_model_answers_alike_with_and_without_a_shared_beginning(tmp_path, monkeypatch):
    prompts = [
        f"Q: Capital of Spain?\nA: Madrid\n\nQ: Capital of {land}?\nA:" for land in ("France", "Italy")
    ]
    replies = []
    for cache, order in (("forwards", prompts), ("backwards", prompts[::-1])):
        monkeypatch.setenv("UNIDIOM_CACHE", str(tmp_path / cache))
        model = LocalModel(MODEL)
        replies.append([model(text).strip() for text in order])
    assert replies == [["Paris", "Rome"], ["Rome", "Paris"]]


def test_a_real_openai_compatible_server(tmp_path):
    port, folder = free_port(), str(model_folder(MODEL))
    command = [Path(sys.executable).with_name("transformers"), "serve", folder, "--device", "cpu"]
    command += ["--dtype", "float32", "--host", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(command) as server:
        try:
            with httpx.Client(transport=httpx.HTTPTransport(retries=9)) as client:
                client.get(f"http://127.0.0.1:{port}/health")
            endpoint = Endpoint(folder, f"http://127.0.0.1:{port}/v1", "NO_KEY", timeout=120)
            assert "Paris" in endpoint("What is the capital of France?")
        finally:
            server.kill()
