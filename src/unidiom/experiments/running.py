"""A job is a library function. Its recipe is the rule's `params`: all but files that decides its result."""

import inspect
import logging
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from functools import cache
from importlib import import_module
from importlib.metadata import version
from itertools import dropwhile
from typing import Any

from unidiom.errors import UnidiomError
from unidiom.experiments.cells import STEP_SETTINGS, TASK, Condition
from unidiom.experiments.config import Config
from unidiom.experiments.machine import own_gpu
from unidiom.lm.hub import model_identity
from unidiom.lm.precision import fastest_precision
from unidiom.paraphrase.settings import Settings
from unidiom.progress import log
from unidiom.store.digests import imported_by, source_digest

Recipe = dict[str, Any]

# The libraries that compute, by the name that they are imported as.
_SAME_NAME = ("lemminflect", "numpy", "rapidfuzz", "scipy", "sentencex", "simplemma", "torch", "transformers")
_LIBRARIES = {"sentence_transformers": "sentence-transformers", "sklearn": "scikit-learn"}
_LIBRARIES |= {name: name for name in _SAME_NAME}
# These only choose settings, and a recipe holds the settings themselves.
_NO_STEP = ("corpus.settings", "paraphrase.settings", "experiments.config")
# The modules that are each step's own, and so no part of the code of the steps before it.
_STEP_MODULES = {
    "embed": [],
    "cluster": ["paraphrase.clustering"],
    "generate": ["paraphrase.senses", "paraphrase.generation"],
    "rerank": ["paraphrase.paper", "paraphrase.reranking", "paraphrase.lexicon"],
    "retrieve": ["paraphrase.paraphraser"],
    "system": ["paraphrase.best"],  # any other way to answer
}
_version = cache(version)


@cache
def revision(model: str) -> str:
    """A run can be planned without the hub. The job that fetches the model then names the fault."""
    try:
        return model_identity(model)
    except UnidiomError:
        return "unknown"


def recipe(function: str, models: Iterable[str] = (), skip: Iterable[str] = (), /, **settings: Any) -> Recipe:
    """The function and the modules in `skip`, which are no part of its code, are named within the package."""
    module = f"unidiom.{function.rpartition('.')[0]}"
    without = tuple(f"unidiom.{name}" for name in (*skip, *_NO_STEP, "experiments.running"))
    imported = {name.partition(".")[0] for name in imported_by(module, without=without)}
    made = {
        "function": function,
        "code": source_digest(module, without=without),
        "libraries": {name: _version(name) for key, name in _LIBRARIES.items() if key in imported},
    }
    if names := list(models):
        made |= {"names": names, "revisions": [*map(revision, names)], "auto": fastest_precision()}
    return made | dict(sorted(settings.items()))


def step_recipe(
    config: Config, step: str, function: str, cell: Condition, models: list[str], **more: Any
) -> Recipe:
    """With only the step's own settings and code, so that an edit reruns no step before its own."""
    keys = [*TASK, "shard", *STEP_SETTINGS.get(step, Settings.model_fields)]
    settings = {key: cell[key] for key in keys if key in cell} | {"cap": str(config.caps.named(cell["cap"]))}
    later = list(dropwhile(lambda name: name != step, _STEP_MODULES))[1:]
    skip = [module for name in later for module in _STEP_MODULES[name]]
    return recipe(f"experiments.paraphrasing.{function}", models, skip, **settings | more)


@contextmanager
def refusing(where: str = "") -> Iterator[None]:
    """A user's mistake ends the process in one line. Not for a job in one of Snakemake's threads."""
    try:
        yield
    except UnidiomError as error:
        log.error("%s%s", where, error)
        sys.exit(2)


def call(function: str, offered: Mapping[str, Any]) -> Any:
    """Give a function what it asks for by name."""
    module, _, name = function.rpartition(".")
    found: Callable[..., Any] = getattr(import_module(f"unidiom.{module}"), name)
    return found(**{key: offered[key] for key in inspect.signature(found).parameters if key in offered})


def perform(made: Recipe, inputs: Any, outputs: Any, log_file: str, gpu: int = 0) -> None:
    """The function may ask for any setting, input or output; for all inputs as `files`; and for `made`."""
    handler, thread = logging.FileHandler(log_file, "w", "utf-8"), threading.get_ident()
    handler.addFilter(lambda record: record.thread == thread)  # small jobs share Snakemake's process
    log.addHandler(handler)
    files = dict(inputs.items())
    try:
        with own_gpu() if gpu else nullcontext():
            call(made["function"], {**made, **files, **dict(outputs.items()), "files": files, "made": made})
    except UnidiomError as error:
        print(error, file=handler.stream)
        raise
    finally:
        log.removeHandler(handler)
        handler.close()
