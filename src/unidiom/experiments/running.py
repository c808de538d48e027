"""What every rule's script does around its one call: logging, a GPU of its own, and errors in one line."""

import gc
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from unidiom.errors import UnidiomError
from unidiom.experiments.machine import own_gpu
from unidiom.progress import log, report_to_stderr


@contextmanager
def job(snakemake: Any) -> Iterator[None]:
    """Warnings reach the terminal, and everything reaches the log."""
    gc.set_threshold(100_000)  # collecting during torch's imports costs seconds a job
    report_to_stderr(logging.WARNING)
    log.addHandler(logging.FileHandler(snakemake.log[0], "w", "utf-8"))
    try:
        with own_gpu() if snakemake.resources.get("gpu") else nullcontext():
            yield
    except UnidiomError as error:
        log.error("%s", error)
        sys.exit(2)
    gc.freeze()  # nor is there anything to collect on the way out
