# Check the config, plan the jobs, and fit them to the machine. Rules only look their jobs up in the plan.

import json
import os
import sys

import unidiom
from unidiom.errors import UnidiomError
from unidiom.experiments import machine
from unidiom.experiments.config import SUITE, load_config
from unidiom.experiments.plan import RESULTS, WORK
from unidiom.experiments.publishing import is_published
from unidiom.experiments.suite import TARGETS, make_plan
from unidiom.store.locks import claim

try:
    plan = make_plan(load_config(config))
    if workflow.is_main_process and not workflow.output_settings.dryrun:
        claim(RESULTS, plan.config.name)
except UnidiomError as error:
    print(f"unidiom: {error}", file=sys.stderr)
    sys.exit(2)

TABLES = RESULTS / plan.config.name / "tables"
ENVIRONMENT = str(SUITE / "envs/environment.yaml")
os.environ["UNIDIOM_SOURCE"] = str(Path(unidiom.__file__).parent.parent)  # for that environment's set-up
MODEL_JOBS = plan.config.model_jobs
MODEL_THREADS = MODEL_JOBS.threads
MOST_MEMORY = sys.maxsize

# Snakemake believes any --cores, and limits neither memory nor GPUs unless it is told to.
if workflow.is_main_process and workflow.resource_settings.nodes is None:
    cores = min(workflow.resource_settings.cores or 1, machine.cores())
    workflow.register_resource("_cores", cores)
    MODEL_THREADS = min(MODEL_THREADS, max(1, cores // max(2, len(machine.gpus()))))
    MOST_MEMORY = machine.memory_mb()
    for resource, amount in (("mem_mb", MOST_MEMORY), ("gpu", len(machine.gpus()))):
        if amount and resource not in workflow.global_resources:
            workflow.register_resource(resource, amount)


wildcard_constraints:
    job="[^/]+",


def result(rule):
    return f"{WORK}/{rule}/{{job}}"


def log_of(rule):
    return f"{WORK}/logs/{rule}/{{job}}.log"


def inputs_of(rule):
    return lambda wildcards: [*map(as_input, plan.jobs[result(rule).format(job=wildcards.job)].inputs)]


def as_input(path):
    # A source's digest says all that its time could. A job's result must not be ancient:
    # if that job ran again, Snakemake would skip every job after it, even the missing ones.
    return str(path) if str(path) in plan.jobs else ancient(str(path))


def arguments(wildcards, output):
    return plan.jobs[str(output[0])].arguments


def growing(amount, most=sys.maxsize):
    return lambda wildcards, attempt: min(amount * attempt, most)


def tables_by_folder(folders):
    return {folder: [*map(str, plan.tables_in(folder))] for folder in folders}


def publishing_arguments(folders):
    values = {"folders": tables_by_folder(folders), "config": plan.config.as_yaml()}
    return lambda wildcards: json.dumps(values)


def page_of(folders):
    return str(plan.add("page", "tables", {"tables": [*plan.tables_in(*folders)]}, suffix=".html"))


def results_of(folders):
    return [*map(str, plan.tables_in(*folders)), page_of(folders)]
