"""Share one machine's cores, memory and GPUs among jobs."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from unidiom.lm.memory import memory_mb
from unidiom.store.locks import lease

_MEMORY_SHARE = 0.85


def cores() -> int:
    from joblib import cpu_count  # which knows of affinity and containers

    return cpu_count()


def limits() -> dict[str, int]:
    """For the default profile. Snakemake believes any --cores, and limits neither memory nor GPUs itself."""
    return {"cpus": cores(), "mem_mb": int(_MEMORY_SHARE * memory_mb()), "gpu": len(gpus())}


def runs_jobs() -> bool:
    """False if Snakemake's command line sends them to a cluster, whose limits are another profile's."""
    from snakemake.cli import get_argument_parser

    profiles = get_argument_parser().parse_args().profile
    return get_argument_parser(profiles).parse_args().executor in (None, "local")


def gpus() -> list[str]:
    """The devices that this process may use, found without starting CUDA."""
    if (visible := os.environ.get("CUDA_VISIBLE_DEVICES")) is not None:
        return [name for name in visible.replace(" ", "").split(",") if name not in ("", "-1", "NoDevFiles")]
    if not shutil.which("nvidia-smi"):
        return []
    listing = subprocess.run(["nvidia-smi", "-L"], capture_output=True, text=True, check=False).stdout
    cards = [re.findall(r"UUID: ([^)]+)", card) for card in re.split(r"(?m)^GPU ", listing)]
    return [name for card in cards for name in card[1:] or card]  # a card's MIG devices stand in for it


@contextmanager
def own_gpu() -> Iterator[str | None]:
    """Wait for a device that no other job holds, and hide the rest. Enter it before torch starts."""
    if not (devices := gpus()):
        yield None
        return
    # SLURM numbers each allocation's devices afresh, and already keeps allocations apart.
    scope = f"{os.getuid()}-{os.environ.get('SLURM_JOB_ID', 'local')}"
    folder = Path(tempfile.gettempdir())
    with lease(
        {name: folder / f"unidiom-{scope}-gpu-{name.replace('/', '-')}.lock" for name in devices}
    ) as name:
        os.environ["CUDA_VISIBLE_DEVICES"] = name
        yield name
