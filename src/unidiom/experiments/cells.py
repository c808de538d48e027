"""A cell is one system on one split. Its path names its axes, and any other setting that is unusual:

    semeval/train/en,max_sentences=8/paper/bert-base-uncased/dbscan,epsilon=0.3/attention

A setting stands in the folder of the first step that reads it, so cells share all the steps before that.
"""

import re
from collections.abc import Mapping
from itertools import product
from typing import Any
from urllib.parse import quote, unquote

from unidiom.corpus.settings import Collection, Scan
from unidiom.errors import UnidiomError, unknown
from unidiom.evaluate.matching import CONTROLS
from unidiom.experiments.config import SEMEVAL, Config
from unidiom.paraphrase.reranking import SEEDED_RERANKERS
from unidiom.paraphrase.settings import METHOD_NAMES, Settings

Condition = dict[str, Any]  # a value for some axes; the rest take the config's default

STS_CONTROLS = ["unchanged", "deleted"]  # they propose no paraphrase, so they have no P@k
TASK = ("benchmark", "split", "lang", "cap")
STEP_SETTINGS = {
    "scan": ["benchmark", "lang", *Scan.model_fields],
    "contexts": [*Collection.model_fields],
    "cluster": ["clustering", "epsilon", "min_to_cluster"],
    "generate": ["candidates", "min_edit_distance"],
    "rerank": ["rerank", "rerank_seed", "hidden_words", "min_to_rerank"],
    "retrieve": ["use_singular"],
}
# A setting that is added goes to the first step with a model, where it cannot be passed over.
STEP_SETTINGS["embed"] = [*set(Settings.model_fields).difference(*STEP_SETTINGS.values())]
FOLDERS = {
    "benchmark": [],
    "split": ["cap", "shard"],
    "lang": STEP_SETTINGS["contexts"],
    "method": ["predictions"],
    "model": STEP_SETTINGS["embed"],
    "clustering": STEP_SETTINGS["cluster"] + STEP_SETTINGS["generate"],
    "rerank": [],  # and all other keys
}
_EACH_ITS_OWN = "first"  # the model of pooled languages


def grid(**axes: Any) -> list[Condition]:
    """Every combination of the values, as Snakemake's `expand` gives for a path."""
    values = [own if isinstance(own, list) else [own] for own in axes.values()]
    return [dict(zip(axes, chosen, strict=True)) for chosen in product(*values)]


def seeds_of(cell: Condition) -> list[int]:
    return [run["seed"] for run in grid(seed=cell.get("rerank_seed", 0))]


def rival(condition: Condition) -> Condition:
    """What a condition is tested against, if anything: itself, with the changes under its keys `versus.*`."""
    changes = {key.removeprefix("versus."): v for key, v in condition.items() if key.startswith("versus.")}
    return {key: v for key, v in condition.items() if "." not in key} | changes if changes else {}


def cells_of(config: Config, condition: Condition) -> list[Condition]:
    """For each of its languages, every setting that has an effect. `rerank_seed` may list several runs."""
    languages = condition["lang"].split("+") if condition else []
    return [_cell(config, {"method": "paper"} | condition | {"lang": lang}) for lang in languages]


def _cell(config: Config, asked: Condition) -> Condition:
    cell = {key: v for key, v in asked.items() if key in ("shard", "only", "predictions") or "." in key}
    cell |= _task(config, *(asked.get(key, "") for key in TASK)) | {"top": int(asked.get("top", 0))}
    cell["encoder"] = asked.get("encoder") or config.encoders.get(asked["lang"], "")
    cell["method"] = method = asked["method"]
    if method == "few-shot" and config.fewshot:
        told = config.settings(asked["lang"], **{key: asked[key] for key in {"precision"} & asked.keys()})
        # Like the exact engine, a local model leaves float32 only when told to.
        local = {} if config.fewshot.endpoint else {"precision": told.precision.replace("auto", "float32")}
        return cell | local | {"model": config.fewshot.model}
    if method in (*CONTROLS, *config.predictions):
        return cell
    if method not in METHOD_NAMES:
        raise UnidiomError(unknown("method", method, [*METHOD_NAMES, *CONTROLS, *config.predictions]))
    asked = {key: v for key, v in asked.items() if key in Settings.model_fields and not isinstance(v, list)}
    settings = config.settings(**asked)
    values = settings.model_dump(exclude=set(settings.idle) - {"rerank"})
    if settings.rerank in SEEDED_RERANKERS and "rerank_seed" in values.keys() - {*asked, *config.build}:
        seeds = config.rerank_seeds
        values["rerank_seed"] = seeds if settings.rerank == "random" and seeds[1:] else seeds[0]
    return values | cell | {"without": " ".join(settings.without)}


def _task(config: Config, benchmark: str, split: str, lang: str, cap: str) -> Condition:
    """By default, the first split of the first benchmark in that language."""
    names = [benchmark] if benchmark else [SEMEVAL, *config.benchmarks]
    if not (benchmark := next((name for name in names if lang in config.splits(name)), "")):
        raise UnidiomError(unknown("lang", lang, [each for name in names for each in config.splits(name)]))
    splits = config.splits(benchmark)[lang]
    for name in set(str(split).split("+")) - {"", *splits}:
        raise UnidiomError(f"in {lang}, {unknown('split', name, splits)}")
    cap = config.caps.first_alike(cap or "ablation")
    return {"benchmark": benchmark, "split": split or splits[0], "lang": lang, "cap": cap}


def wildcards_of(config: Config, condition: Condition) -> dict[str, str]:
    cells, unusual = cells_of(config, condition), Condition()
    for cell in cells:
        (usual,) = cells_of(config, {key: cell[key] for key in FOLDERS if key in cell})
        unusual |= {key: value for key, value in cell.items() if value != usual.get(key)}
    folders = {key: written(config, cells[0].get(key, "none")) for key in FOLDERS}
    folders["lang"] = condition["lang"]
    if len({cell.get("model") for cell in cells}) > 1:
        folders["model"] = _EACH_ITS_OWN
    for key, value in sorted(unusual.items()):
        folder = next((name for name, keys in FOLDERS.items() if key in keys), "rerank")
        folders[folder] += f",{key}={written(config, value)}"
    # A setting that is idle or usual for the cell may be neither for its rival. Naming one may wake another.
    for _ in range(2 if rival(condition) else 0):
        wanted, told = (
            cells_of(config, rival(each))[0] for each in (condition, condition_of(config, folders))
        )
        unsaid = sorted(
            key for key in wanted if wanted[key] != told.get(key) and not isinstance(wanted[key], list)
        )
        folders["rerank"] += "".join(f",versus.{key}={written(config, wanted[key])}" for key in unsaid)
    return folders


def condition_of(config: Config, wildcards: Mapping[str, str]) -> Condition:
    """Values stay text here; `Settings` gives them their types."""
    names = {written(config, name): name for name in (*config.labels, *CONTROLS)}
    text = ",".join(f"{key}={wildcards[key]}" for key in FOLDERS if key in wildcards)
    pairs = (pair.partition("=") for pair in text.split(","))
    condition = {key: names.get(value, unquote(value)) for key, _, value in pairs}
    if condition.get("method", "paper") not in METHOD_NAMES:
        return {key: v for key, v in condition.items() if key not in ("model", "clustering", "rerank")}
    if condition.get("model") == _EACH_ITS_OWN:
        del condition["model"]
    if (model := condition.get("model")) and model not in config.labels:
        raise UnidiomError(unknown("model", model, config.labels.values()))
    return condition


def written(config: Config, value: Any) -> str:
    if value in (*config.labels, *CONTROLS):
        return re.sub(r"[^\w.+@-]+", "-", config.labels.get(value, value)).strip(".-")
    return quote("" if value is None else str(value), safe="+")
