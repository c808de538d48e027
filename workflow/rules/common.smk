# The config, and the functions behind the rules' inputs and params.

import logging
import re
from contextlib import suppress
from functools import cache
from types import SimpleNamespace

import unidiom
from unidiom.errors import UnidiomError, unknown
from unidiom.evaluate.matching import COVERAGE
from unidiom.experiments import cells, sources
from unidiom.experiments.cells import cells_of, grid, rival
from unidiom.experiments.config import SUITE
from unidiom.experiments.data import DOWNLOADS, Data
from unidiom.experiments.layers import as_yaml, load_config
from unidiom.experiments.publishing import write_all_scores
from unidiom.experiments.running import perform, recipe, refusing, revision, step_recipe
from unidiom.experiments.tables import grids
from unidiom.lm.hub import is_folder
from unidiom.lm.judging.judge import judge_of
from unidiom.progress import report_to_stderr

report_to_stderr(logging.WARNING)
with refusing():
    CONFIG = load_config(config)
    DATA = Data(CONFIG)

RUN = f"results/{CONFIG.name}"
TASK = f"{RUN}/cells/{{benchmark}}/{{split}}/{{lang}}"
MODEL = f"{TASK}/paper/{{model}}"
SENSES = f"{MODEL}/{{clustering}}"
RANKED = f"{SENSES}/{{rerank}}"
CELL = f"{TASK}/{{method}}/{{model}}/{{clustering}}/{{rerank}}"
ENDPOINT = CONFIG.fewshot and CONFIG.fewshot.endpoint
os.environ.update(UNIDIOM_SOURCE=str(Path(unidiom.__file__).parent.parent))  # for the conda environment


wildcard_constraints:
    **dict.fromkeys(cells.FOLDERS, r"[^/]+"),


def growing(mem_mb, minutes=60):
    """A job's resources. A retry asks for more."""
    return {
        "cpus": lambda _, threads: threads,
        "mem_mb": lambda _, attempt: mem_mb * attempt,
        "runtime": lambda _, attempt: minutes * attempt,
    }


def fetched(*models):
    return [f"results/models/{name}.txt" for name in models if name and not is_folder(name)]


def job(function, *models, **settings):
    return recipe(f"experiments.{function}", models, seed=CONFIG.seed, **settings)


def step(name, function, uses_models=False, **more):
    return lambda w: step_recipe(CONFIG, name, function, cell(w), models(w) if uses_models else [], **more)


def condition(wildcards):
    return cells.condition_of(CONFIG, dict(wildcards.items()))


def cell(wildcards):
    return cells_of(CONFIG, condition(wildcards))[0]


def paths(pattern, conditions):
    return [str(pattern).format(**cells.wildcards_of(CONFIG, each)) for each in conditions]


def models(wildcards):
    own = cell(wildcards)
    if own["method"] == "few-shot":
        return [] if ENDPOINT else [own["model"]]
    judge = own.get("drop_literal") and judge_of(own["lang"]).model
    return [*filter(None, (own["model"], own.get("definer"), judge))]


def tasks(asked, **changes):
    own = ({key: each[key] for key in cells.TASK} | changes for each in cells_of(CONFIG, asked))
    return paths(rules.gold.output.out, own)


def scan_settings(wildcards):
    return {key: v for key, v in cell(wildcards).items() if key in cells.STEP_SETTINGS["scan"]}


def scanning(wildcards):
    own = scan_settings(wildcards)
    size = DATA.size(own["lang"], wildcards.file)
    return recipe("experiments.paraphrasing.collecting.scan_shard", **own, size=size)


def scans(wildcards):
    own = scan_settings(wildcards)
    return expand(rules.scan.output, **cells.wildcards_of(CONFIG, own), file=DATA.shards(own["lang"]))


def counts(asked):
    made = rules.count.output.out
    return [sources.stored_counts(CONFIG, own) or made.format(**own) for own in cells_of(CONFIG, asked)]


def answers(asked):
    """A condition's predictions, or with `top` its similarities: a file for each language and shard."""
    files, shards = [], CONFIG.model_jobs.shards
    for own in cells_of(CONFIG, asked):
        source = sources.source_of(CONFIG, own)
        run = {key: value for key, value in own.items() if key not in ("top", "only") and "." not in key}
        if own["top"] and not (source.not_run or CONFIG.rescore_only):
            files += paths(rules.similarity.output.out, [run])
        elif source.name or source.not_run:
            files += source.files
        else:
            parts = [{"shard": f"{number + 1}-of-{shards}"} for number in range(shards)]
            parts = parts if shards > 1 and "model" in own else [{}]
            files += paths(rules.control.output.out, [run | part | {"encoder": ""} for part in parts])
    return files


def encoder(wildcards):
    """The settings of the rule `similarity`. A fine-tuned encoder's name is its folder."""
    asked = cell(wildcards)
    model, dataset, label = CONFIG.encoder(asked["lang"], asked["encoder"])
    name = f"{RUN}/encoders/{dataset}/{cells.written(CONFIG, model)}" if dataset else model
    precision = CONFIG.build.get("precision", "auto" if CONFIG.engine == "fast" else "float32")
    own = {"encoder": label, "encoder_name": name, "encoder_precision": precision}
    made = step_recipe(CONFIG, "system", "similarity.compare", asked, [model], **own)
    return SimpleNamespace(made=made, files=[name] if dataset else fetched(model))
