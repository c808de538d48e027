"""Call the library function that the rule's params name, with its inputs, outputs and settings."""

import gc
import logging

from unidiom.experiments.running import perform, refusing
from unidiom.progress import report_to_stderr

gc.set_threshold(100_000)  # collecting during torch's imports costs seconds a job
report_to_stderr(logging.WARNING)
gpu = snakemake.resources.get("gpu")
with refusing():
    perform(snakemake.params.made, snakemake.input, snakemake.output, snakemake.log[0], gpu)
gc.freeze()  # nor is there anything to collect on the way out
