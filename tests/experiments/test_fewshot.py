import subprocess
import sys
import time
from pathlib import Path

from servers import free_port, is_listening

from unidiom.evaluate.semeval import Target
from unidiom.experiments.paraphrasing.baselines import prompt
from unidiom.lm.causal import LocalModel
from unidiom.lm.endpoint import Endpoint
from unidiom.lm.hub import model_folder

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def test_examples_fill_the_limit_and_never_hold_the_target():
    names = ["Swan Song", *(f"idiom n{number}" for number in range(50))]
    examples = [Target(name, f"It is a {name}.", ("answer",)) for name in names]
    text = prompt(Target("swan song", "His swan song."), examples, lambda text: len(text.split()), 200)
    assert 170 < len(text.split()) <= 190
    assert text.startswith(
        "It is a **idiom n0**.\nQ: What is the most appropriate substitute for **idiom n0**"
    )
    assert text.endswith("for **swan song** in the above text?\nA:")
    assert "Swan Song" not in text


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


def test_each_precision_computes_its_own_reply(tmp_path, monkeypatch):
    monkeypatch.setenv("UNIDIOM_CACHE", str(tmp_path))
    for precision in ("float32", "bfloat16"):
        model = LocalModel(MODEL, precision=precision)
        assert model("Q: Capital of Spain?\nA: Madrid\n\nQ: Capital of France?\nA:").strip() == "Paris"
        assert model.passes == 1


def test_a_real_openai_compatible_server(tmp_path):
    port, folder = free_port(), str(model_folder(MODEL))
    command = [Path(sys.executable).with_name("transformers"), "serve", folder, "--device", "cpu"]
    command += ["--dtype", "float32", "--host", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(command) as server:
        try:
            while not is_listening(port):
                assert server.poll() is None
                time.sleep(0.2)
            endpoint = Endpoint(folder, f"http://127.0.0.1:{port}/v1", "NO_KEY", timeout=120)
            assert "Paris" in endpoint("What is the capital of France?")
        finally:
            server.kill()
