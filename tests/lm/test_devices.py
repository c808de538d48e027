"""GPUs that fail, played by a CPU."""

import shutil

import pytest
import torch

from unidiom import Paraphraser, UnidiomError
from unidiom.lm import devices, kernels, precision
from unidiom.lm.causal import LocalModel
from unidiom.lm.instructed import InstructedModel
from unidiom.lm.lines import LineSearch
from unidiom.lm.probes import Question
from unidiom.lm.reader import Reader
from unidiom.lm.sentences import SentenceEncoder
from unidiom.text.expressions import locate

MIG = 'NVML_SUCCESS == r INTERNAL ASSERT FAILED at "../c10/cuda/CUDACachingAllocator.cpp":844'


@pytest.fixture
def free_bytes(monkeypatch, tmp_path):
    """Of two GPUs, beside a CPU without bfloat16. Only the first has it."""
    free = {"cuda:0": 10**10, "cuda:1": 10**10}

    def empty(size, device, **_):
        if size >= free.get(device, 1):
            raise torch.OutOfMemoryError("CUDA out of memory. Tried to allocate more")

    monkeypatch.setenv("UNIDIOM_CACHE", str(tmp_path))
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 2)
    monkeypatch.setattr(torch.cuda, "get_device_name", lambda _gpu: "Made-up GPU")
    monkeypatch.setattr(torch, "empty", empty)
    monkeypatch.setattr(torch, "ones", lambda *shape, device: torch.zeros(shape))
    monkeypatch.setattr(devices, "has_bfloat16", lambda gpu: gpu.index == 0)
    monkeypatch.setattr(precision, "_has_driver", lambda: True)
    monkeypatch.setattr(precision, "cpu_has_bfloat16", lambda: False)
    devices.choose_device.cache_clear()
    yield free
    devices.choose_device.cache_clear()


def test_auto_passes_over_a_gpu_that_is_nearly_full(free_bytes, caplog):
    free_bytes.update({"cuda:0": 300_000_000})
    assert [str(devices.choose_device(name)) for name in ("auto", "cuda:0")] == ["cuda:1", "cuda:0"]
    assert "not using cuda:0 (CUDA out of memory)" in caplog.text
    free_bytes.update({"cuda:1": 0})
    with pytest.raises(UnidiomError, match=r"cannot use the device cuda:1 \(CUDA out of memory\)"):
        devices.choose_device("cuda:1")


@pytest.mark.parametrize("busy", [["cuda:0"], ["cuda:0", "cuda:1"]])
def test_a_busy_gpu_sets_the_precision_of_that_run_only(free_bytes, monkeypatch, busy):
    free_bytes.update(dict.fromkeys(busy, 0))
    assert [precision.fastest_precision(name) for name in ("auto", "mps")] == ["float32", "float32"]
    free_bytes.update(dict.fromkeys(busy, 10**10))
    devices.choose_device.cache_clear()
    assert precision.fastest_precision("auto") == "bfloat16"
    monkeypatch.setattr(devices, "has_bfloat16", None)  # from now on torch is not asked
    assert precision.fastest_precision("auto") == "bfloat16"


@pytest.mark.parametrize(("is_native", "dtype"), [(True, torch.bfloat16), (False, torch.float32)])
def test_bfloat16_is_never_emulated(monkeypatch, is_native, dtype):
    monkeypatch.setattr(kernels, "cpu_has_bfloat16", lambda: is_native)
    monkeypatch.setattr(kernels, "_WIDENED_AT_ONCE", 4)  # two rows of the three
    layer = torch.nn.Linear(2, 3).requires_grad_(False)
    layer.weight[:], layer.bias[:] = torch.tensor([[1, 2], [3, 4], [5, 6]]), 0.5
    product = kernels.linear(layer, "bfloat16")
    result = product(torch.tensor([[[1.0, 0], [1, -2]]]))
    assert (result.dtype, result.tolist()) == (dtype, [[[1.5, 3.5, 5.5], [-2.5, -4.5, -6.5]]])
    assert product(torch.zeros(0, 2)).shape == (0, 3)


@pytest.mark.parametrize(("name", "message"), [("cuda:64", "cannot use the"), ("gpu", "unknown device")])
def test_a_device_that_is_not_here_is_refused(name, message):
    with pytest.raises(UnidiomError, match=message):
        devices.choose_device(name)


@pytest.mark.parametrize(
    ("where", "error"),
    [
        ("torch.nn.Module.to", torch.OutOfMemoryError()),
        ("torch.nn.Embedding.forward", RuntimeError("CUDA error: out of memory")),
        ("torch.nn.Embedding.forward", RuntimeError(MIG)),
    ],
)
def test_running_out_of_memory_is_one_line(tiny_bert, tiny_llama, tmp_path, monkeypatch, where, error):
    def fail(*_, **__):
        raise error

    model = str(shutil.copytree(tiny_bert, tmp_path / "not yet loaded"))
    monkeypatch.setattr(where, fail)
    for use in (
        lambda: Paraphraser(model=model, method="paper")("His swan song.", "swan song"),
        lambda: SentenceEncoder(model)(["text"]),
        lambda: Reader(model).states([locate("His swan song.", "swan song")], 1),
        lambda: InstructedModel(tiny_llama)("Repeat.", {}, ["text"]),
        lambda: LocalModel(tiny_llama)("text"),
        lambda: LineSearch(tiny_llama, "auto", "float32")([Question("big = large\n", "small =", 4, 4)]),
    ):
        with pytest.raises(UnidiomError, match="ran out of memory"):
            use()
