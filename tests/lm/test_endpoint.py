"""Endpoints, against a server on this machine's loopback."""

import json
from http.server import BaseHTTPRequestHandler

import pytest
from servers import serving

from unidiom import UnidiomError
from unidiom.lm.endpoint import Endpoint

KEY = "made-up-key"


class Cut(str):
    """A reply that ran into the limit on its length."""


NO_MAX_TOKENS = {"message": "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."}
NO_TEMPERATURE = {"message": "Unsupported value: 'temperature' does not support 0 with this model."}
SHORT, ROOMY = {"max_tokens": 10, "temperature": 0}, {"max_completion_tokens": 4096, "temperature": 0}
SAMPLED = {"max_completion_tokens": 4096}


def scripted(steps, seen):
    """Answers each request with the next step: a reply, a status, a refusal, bytes, or None to hang up."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            step = steps[len(seen)]
            seen.append({**request, "key": self.headers["Authorization"]})
            if step is None:
                return
            body = {"error": {"message": f"Your key is {KEY}."}}
            if isinstance(step, dict):
                step, body = 400, {"error": step}
            elif isinstance(step, str):
                reason = "length" if isinstance(step, Cut) else "stop"
                body = {"choices": [{"message": {"content": step}, "finish_reason": reason}]}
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


@pytest.mark.parametrize(
    ("steps", "limits"),
    [
        pytest.param([Cut(""), "finale", "end"], [SHORT, ROOMY, ROOMY], id="hidden thoughts"),
        pytest.param(
            [Cut("<think>\nOkay, the"), "<think>\nHm.\n</think>\n\nfinale", "<think></think>end"],
            [SHORT, ROOMY, ROOMY],
            id="inline thoughts",
        ),
        pytest.param(
            [Cut("Okay, the user"), "Okay, the user asks.</think>finale", "Hm.</think>end"],
            [SHORT, ROOMY, ROOMY],
            id="the template opens the thoughts",
        ),
        pytest.param(["", "finale", "end"], [SHORT, ROOMY, SHORT], id="one blank reply"),
        pytest.param([Cut("finale"), "finale, I say", "end"], [SHORT, ROOMY, SHORT], id="only wordy"),
        pytest.param([NO_MAX_TOKENS, "finale", "end"], [SHORT, ROOMY, ROOMY], id="refuses the length"),
        pytest.param(
            [NO_MAX_TOKENS, NO_TEMPERATURE, "finale", "end"],
            [SHORT, ROOMY, SAMPLED, SAMPLED],
            id="refuses both",
        ),
    ],
)
def test_thoughts_are_no_answer_and_only_a_refusal_ends_greedy_replies(steps, limits):
    with serving(scripted(steps, seen := [])) as url:
        endpoint = Endpoint("m", url, "TEST_KEY", timeout=5)
        assert [endpoint(prompt).strip() for prompt in ("one", "two", "one")] == ["finale", "end", "finale"]
    assert [{name: each[name] for name in each.keys() & {*SHORT, *ROOMY}} for each in seen] == limits


def test_a_sampled_reply_is_paid_for_once_and_never_passes_for_a_greedy_one():
    with serving(scripted([NO_TEMPERATURE, "sampled", NO_TEMPERATURE, "greedy"], [])) as url:
        replies = [Endpoint("m", url, "TEST_KEY", timeout=5)("prompt") for _ in range(3)]
    assert replies == ["sampled", "sampled", "greedy"]


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ([401], "401; check TEST_KEY"),
        ([400], "400; check the endpoint"),
        ([500] * 6, "500; run again"),
        ([b"{}"], "not answer with a chat"),
        ([b"<html>"], "not answer with a chat"),
        (["", " "], "empty reply"),
        ([Cut("<think>"), Cut("<think>On and on")], "empty reply"),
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
