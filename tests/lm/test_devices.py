"""GPUs that fail, played by a CPU."""

import shutil

import pytest
import torch

from unidiom import Paraphraser, UnidiomError
from unidiom.lm import devices, precision
from unidiom.lm.sentences import SentenceEncoder


@pytest.fixture
def two_gpus(monkeypatch, tmp_path):
    """The first is broken. Only the second has bfloat16."""
    monkeypatch.setenv("UNIDIOM_CACHE", str(tmp_path))
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 2)
    monkeypatch.setattr(torch.cuda, "get_device_name", lambda _gpu: "Made-up GPU")
    monkeypatch.setattr(devices, "_fault", lambda name: "no kernel image" if name == "cuda:0" else None)
    monkeypatch.setattr(devices, "has_bfloat16", lambda gpu: gpu.index == 1)
    monkeypatch.setattr(precision, "_has_driver", lambda: True)
    devices.choose_device.cache_clear()
    yield
    devices.choose_device.cache_clear()


def test_auto_passes_over_a_gpu_that_does_not_work(two_gpus, caplog):
    assert str(devices.choose_device("auto")) == "cuda:1"
    assert "not using cuda:0 (no kernel image)" in caplog.text
    with pytest.raises(UnidiomError, match=r"cannot use the device cuda:0 \(no kernel image\)"):
        devices.choose_device("cuda:0")


def test_precision_follows_the_device_in_use_and_is_remembered(two_gpus, monkeypatch):
    assert [precision.fastest_precision(name) for name in ("auto", "mps")] == ["bfloat16", "float32"]
    monkeypatch.setattr(devices, "has_bfloat16", None)
    assert precision.fastest_precision("auto") == "bfloat16"


@pytest.mark.parametrize(("name", "message"), [("cuda:64", "cannot use the"), ("gpu", "unknown device")])
def test_a_device_that_is_not_here_is_refused(name, message):
    with pytest.raises(UnidiomError, match=message):
        devices.choose_device(name)


@pytest.mark.parametrize("where", ["torch.nn.Module.to", "torch.nn.Embedding.forward"])
@pytest.mark.parametrize("error", [torch.OutOfMemoryError(), RuntimeError("CUDA error: out of memory")])
def test_running_out_of_memory_is_one_line(tiny_bert, tmp_path, monkeypatch, where, error):
    def fail(*_, **__):
        raise error

    model = str(shutil.copytree(tiny_bert, tmp_path / "not yet loaded"))
    monkeypatch.setattr(where, fail)
    with pytest.raises(UnidiomError, match="ran out of memory"):
        Paraphraser(model=model, method="paper")("His swan song.", "swan song")
    with pytest.raises(UnidiomError, match="ran out of memory"):
        SentenceEncoder(model)(["text"])
