# The config, the machine's limits, and the link between a file's name and the record behind it.

import logging
import os
import re
import sys
from contextlib import contextmanager
from functools import cache

import unidiom
from unidiom.errors import UnidiomError, unknown
from unidiom.experiments import machine
from unidiom.experiments.cells import Model, grid
from unidiom.experiments.config import SUITE, WORK, load_config
from unidiom.experiments.data import paths
from unidiom.experiments.design import Design
from unidiom.lm.hub import is_missing_folder, short_name
from unidiom.progress import report_to_stderr
from unidiom.store.atomic import read_json, write_json, write_text
from unidiom.store.digests import digest
from unidiom.store.locks import claim


@contextmanager
def refusing(where=""):
    """A mistake ends the run in one line, before any job."""
    try:
        yield
    except UnidiomError as error:
        print(f"unidiom: {where}{error}", file=sys.stderr, flush=True)
        os._exit(2)  # Snakemake would wrap any exception in a traceback


IS_LIVE = workflow.is_main_process and not workflow.output_settings.dryrun
PINS = WORK / "pins.json"  # so that a cluster's nodes name every file as the submitting machine did
report_to_stderr(logging.WARNING if workflow.is_main_process else logging.ERROR)
with refusing():
    CONFIG = load_config(config)
    if IS_LIVE:
        claim(WORK.parent, CONFIG.name)
    design = Design(CONFIG, None if workflow.is_main_process else read_json(PINS))

RUN = f"results/{CONFIG.name}"
FIRST = 10**6  # the priority of the jobs that models wait for
LOGS = f"{WORK}/logs"
ENVIRONMENT = str(SUITE / "envs/environment.yaml")
os.environ["UNIDIOM_SOURCE"] = str(Path(unidiom.__file__).parent.parent)  # for that environment's set-up


wildcard_constraints:
    **dict.fromkeys(["benchmark", "split", "lang", "method", "model", "clustering", "rerank"], "[^/]+"),
    digest="[0-9a-f]{16}",


onstart:
    with refusing():
        for job in workflow.dag.needrun_jobs():
            if job.rule.name == "fetch_model" and record(job.wildcards).fault:
                raise UnidiomError(record(job.wildcards).fault)


def record(wildcards):
    """What a file's digest stands for: one of the records in experiments/cells.py."""
    limits()  # the graph is being built: late enough to know the executor, and before the scheduler starts
    with refusing():
        if wildcards.digest not in design.known:
            raise UnidiomError(f"this config makes no file with the digest {wildcards.digest}")
    return design.known[wildcards.digest]


def file_of(rule, named, output=0, **more):
    """The file that a rule makes for a record."""
    return expand(str(getattr(rules, rule).output[output]), **named.wildcards, **more)[0]


def source(path):
    # A source's digest says all that its time could. A job's result must not be ancient:
    # if that job ran again, Snakemake would skip every job after it, even the missing ones.
    return path if path.startswith(str(WORK)) else ancient(path)


def data_files(wildcards):
    return {name: source(file.path) for name, file in record(wildcards).files.items()}


def models_of(*records):
    return list(dict.fromkeys(file_of("fetch_model", model) for each in records for model in each.models))


@cache
def limits():
    """The most memory and threads for one job."""
    if not (workflow.is_main_process and workflow.local_exec):
        return sys.maxsize, CONFIG.model_jobs.threads
    # Snakemake believes any --cores, and limits neither memory nor GPUs unless it is told to.
    cores = min(workflow.resource_settings.cores or 1, machine.cores())
    workflow.register_resource("_cores", cores)
    # With --jobs it ignores cores altogether, so `cpus` counts them again.
    for resource, amount in {
        "cpus": cores,
        "mem_mb": machine.memory_mb(),
        "gpu": len(machine.gpus()),
    }.items():
        if amount and resource not in workflow.global_resources:
            workflow.register_resource(resource, amount)
    share = max(1, cores // max(2, len(machine.gpus())))
    return machine.memory_mb(), min(CONFIG.model_jobs.threads, share)


def model_threads(wildcards):
    return limits()[1]


def growing(mem_mb, minutes=60):
    """A retry asks for more."""
    return {
        "cpus": lambda wildcards, threads: threads,
        "mem_mb": lambda wildcards, attempt: min(mem_mb * attempt, limits()[0]),
        "runtime": lambda wildcards, attempt: minutes * attempt,
    }


WITHOUT_GPUS = "gpu" in workflow.global_resources and not workflow.global_resources["gpu"].value
MODEL_RESOURCES = growing(CONFIG.model_jobs.mem_mb, CONFIG.model_jobs.minutes) | {
    "gpu": int(not WITHOUT_GPUS)
}
