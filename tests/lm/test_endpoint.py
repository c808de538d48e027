"""Endpoints, against a server on this machine's loopback."""

import json
from http.server import BaseHTTPRequestHandler

import pytest
from servers import serving

from unidiom import UnidiomError
from unidiom.lm.endpoint import Endpoint

KEY = "made-up-key"


def scripted(steps, seen):
    """Answers each request with the next step: a reply, a status, raw bytes, or None to hang up."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            step = steps[len(seen)]
            seen.append({**request, "key": self.headers["Authorization"]})
            if step is None:
                return
            error = {"message": f"Unsupported parameter: 'max_tokens'. Your key is {KEY}."}
            body = (
                {"choices": [{"message": {"content": step}}]} if isinstance(step, str) else {"error": error}
            )
            self.send_response(step if isinstance(step, int) else 200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Retry-After-Ms", "1")
            self.end_headers()
            self.wfile.write(step if isinstance(step, bytes) else json.dumps(body).encode())

    return Handler


@pytest.fixture(autouse=True)
def environment(monkeypatch, tmp_path):
    monkeypatch.setenv("TEST_KEY", KEY)
    monkeypatch.setenv("UNIDIOM_CACHE", str(tmp_path))


def test_passing_faults_are_retried_and_a_reply_is_paid_for_once(tmp_path):
    with serving(scripted([None, 429, 503, "finale"], seen := [])) as url:
        assert [Endpoint("m", url, "TEST_KEY", timeout=5)("prompt") for _ in range(2)] == ["finale"] * 2
    assert [(each["key"], each["temperature"]) for each in seen] == [(f"Bearer {KEY}", 0)] * 4
    assert not any(KEY in file.read_text() for file in tmp_path.rglob("*") if file.is_file())


@pytest.mark.parametrize("first", [400, ""], ids=["refuses the limits", "thinks past them"])
def test_a_reasoning_model_gets_room_to_think_and_no_temperature(first):
    with serving(scripted([first, "finale", "end"], seen := [])) as url:
        endpoint = Endpoint("m", url, "TEST_KEY", timeout=5)
        assert [endpoint("one"), endpoint("two")] == ["finale", "end"]
    assert [each.keys() - {"model", "messages", "key"} for each in seen[1:]] == [
        {"max_completion_tokens"}
    ] * 2


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ([401], "401; check TEST_KEY"),
        ([400, 400], "400; check the endpoint"),
        ([500] * 6, "500; run again"),
        ([b"{}"], "not answer with a chat"),
        ([b"<html>"], "not answer with a chat"),
        (["", " "], "empty reply"),
    ],
)
def test_a_failure_is_named_without_the_key_and_not_cached(steps, message):
    with serving(scripted([*steps, "finale"], seen := [])) as url:
        with pytest.raises(UnidiomError, match=message) as caught:
            Endpoint("m", url, "TEST_KEY", timeout=5)("prompt")
        assert len(seen) == len(steps)
        assert KEY not in str(caught.value)
        assert Endpoint("m", url, "TEST_KEY", timeout=5)("prompt") == "finale"


def test_no_key_is_sent_but_the_one_named(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with serving(scripted(["finale"], seen := [])) as url:
        Endpoint("m", url, "UNSET_KEY", timeout=5)("prompt")
    assert seen[0]["key"] is None
