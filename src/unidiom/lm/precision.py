"""Which precision a model computes in. On a machine without a GPU, torch is not needed to tell."""

import os
import platform
import shutil
from functools import cache
from pathlib import Path

from unidiom.store.cache import Cache

PRECISIONS = ("auto", "float32", "bfloat16")


def real_precision(precision: str, device: str = "auto") -> str:
    return fastest_precision(device) if precision == "auto" else precision


def fastest_precision(device: str = "auto") -> str:
    """What "auto" means on this machine: bfloat16 where the hardware is faster in it, else float32."""
    on_gpu = _gpu_has_bfloat16(device)
    return "bfloat16" if (cpu_has_bfloat16() if on_gpu is None else on_gpu) else "float32"


def runs_on_cpu(device: str) -> bool:
    return _gpu_has_bfloat16(device) is None


def cpu_gains_from_bfloat16(words: set[str]) -> bool:
    """Intel's bfloat16 instructions lose to float32 without AMX, which virtual machines often hide."""
    return "avx512f" in words and ("amx_bf16" in words or {"avx512_bf16", "AuthenticAMD"} <= words)


@cache
def cpu_has_bfloat16() -> bool:
    """By the first core's vendor and flags. Only Linux lists them."""
    path = Path("/proc/cpuinfo")
    return path.exists() and cpu_gains_from_bfloat16(
        set(path.read_text("utf-8").partition("\n\n")[0].split())
    )


def _has_driver() -> bool:
    return bool(shutil.which("nvidia-smi")) or any(
        Path("/dev", name).exists() for name in ("nvidiactl", "kfd")
    )


def _gpu_has_bfloat16(device: str) -> bool | None:
    """None if the work falls to the CPU. torch is asked until it has seen the device of first choice."""
    from importlib.metadata import version

    if device == "cpu" or (device == "auto" and not _has_driver()):
        return None
    known = Cache("gpus", platform.node(), version("torch"), os.environ.get("CUDA_VISIBLE_DEVICES"))
    if (answer := known.get(device)) is None:
        from unidiom.lm.devices import choose_device, has_bfloat16

        chosen = choose_device(device)
        answer = None if chosen.type == "cpu" else has_bfloat16(chosen)
        if str(chosen) in (device, "cuda:0"):  # a GPU that was passed over may be free next time
            known.put(device, answer)
    return answer
