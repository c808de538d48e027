"""Where a cell's answers come from: the rules, or a folder that the key `predictions` names."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from unidiom.evaluate.matching import CONTROLS
from unidiom.experiments.cells import TASK, Condition, cells_of, rival, seeds_of
from unidiom.experiments.config import Config, here_or_bundled
from unidiom.experiments.kept import kept_file
from unidiom.lm.hub import is_missing_folder, short_name
from unidiom.paraphrase.settings import Settings
from unidiom.store.atomic import read_json

_DEFAULTS = {key: field.default for key, field in Settings.model_fields.items()}


class Source(NamedTuple):
    """With no `name` and no reason `not_run`, the rules make the answers."""

    name: str = ""
    files: tuple[str, ...] = ()
    not_run: str = ""


def source_of(config: Config, cell: Condition) -> Source:
    method, of_similarities = cell["method"], config.rescore_only and bool(cell["top"])
    if name := method if method in config.predictions else cell.get("predictions"):
        names = [name]
    elif of_similarities or (config.rescore_only and method not in CONTROLS):
        names = list(config.predictions)
    else:
        missing = next(filter(is_missing_folder, (cell.get("model", ""), cell.get("definer", ""))), "")
        return Source(not_run=missing and f"there is no model folder {missing}")
    found = (Source(name, _files(config, name, cell, of_similarities)) for name in names)
    lacking = "similarities" if of_similarities else "predictions"
    return next((each for each in found if each.files), Source(not_run=f"no folder holds its {lacking}"))


def stored_counts(config: Config, cell: Condition) -> str:
    """With `rescore_only` there need be no corpus, so the counts of its sentences come from a folder too."""
    name = f"{cell['benchmark']}/counts-{cell['lang']}.json"
    paths = (here_or_bundled(folder) / name for folder in config.predictions.values())
    return next((str(path) for path in paths if config.rescore_only and path.exists()), "")


def with_outside(config: Config, conditions: Iterable[Condition]) -> list[Condition]:
    """A system from outside joins wherever there is a control. The cells of another run join their like."""

    def names(condition: Condition) -> set[str]:
        return {source_of(config, cell).name for cell in cells_of(config, condition)}

    rows = list(conditions)
    for own, name in [(own, name) for own in rows if not rival(own) for name in config.predictions]:
        task = {key: value for key, value in own.items() if key in (*TASK, "top", "only", "encoder")}
        other = task | {"method": name} if own.get("method") in CONTROLS else own | {"predictions": name}
        if names(other | {"top": 0}) == {name} and names(own | {"top": 0}) != {name} and other not in rows:
            rows.append(other)
    return rows


def scoring(config: Config, condition: Condition) -> dict[str, Any]:
    """What the rule `score` is told: the columns that describe a condition, and how to measure it."""
    cells, rivals = cells_of(config, condition), cells_of(config, rival(condition))
    described = [_described(config, cell) for cell in cells]
    return {
        "labels": {key: "+".join(dict.fromkeys(own[key] for own in described)) for key in described[0]},
        "methods": [cell["method"] for cell in cells + rivals],
        "tops": [cell["top"] for cell in cells + rivals],
        "not_run": max(source_of(config, cell).not_run for cell in cells + rivals),
        "corrections": config.corrections,
    }


def _described(config: Config, cell: Condition) -> dict[str, str]:
    columns = {key: cell.get(key) for key in (*_DEFAULTS, *TASK, "only")} | {
        **{key: config.labels.get(cell.get(key, "")) for key in ("model", "definer")},
        "rerank_seed": " ".join(map(str, seeds_of(cell))) if "rerank_seed" in cell else "",
        "cap": str(config.caps.named(cell["cap"])),
        "encoder": config.encoder(cell["lang"], cell["encoder"]).label if cell["top"] else "",
        "top": cell["top"] or "",
        "versus": " ".join(f"{key.removeprefix('versus.')}:{v}" for key, v in cell.items() if "." in key),
        "predictions": source_of(config, cell).name,
    }
    return {key: "" if value is None else str(value) for key, value in columns.items()}


def _files(config: Config, name: str, cell: Condition, of_similarities: bool) -> tuple[str, ...]:
    folder = here_or_bundled(config.predictions.get(name, name))
    if cell["method"] == name:
        files = folder.joinpath(cell["benchmark"], cell["split"]).glob(f"{cell['lang']}.[ct]sv*")
        return () if of_similarities else tuple(map(str, files))
    if kept := kept_file(config, folder, cell, of_similarities):
        return (str(kept),)
    wanted = _short({key: v for key, v in cell.items() if key in (*TASK, *_DEFAULTS) and key != "precision"})
    wanted["cap"] = str(config.caps.named(cell["cap"]))
    wanted["encoder"] = config.encoder(cell["lang"], cell["encoder"]).label if of_similarities else None
    return tuple(path for path, record in _records(folder).items() if wanted.items() <= record.items())


@cache
def _records(folder: Path) -> dict[str, Condition]:
    """A run's own files are known by their records, since their paths rest on its config."""
    paths = sorted(path for kind in ("predictions", "similarities") for path in folder.rglob(f"{kind}.json"))
    unsaid = _DEFAULTS | {"encoder": None}
    return {str(path.with_suffix(".csv.gz")): unsaid | _short(read_json(path)) for path in paths}


def _short(settings: Condition) -> Condition:
    return {key: short_name(v) if key in ("model", "definer") else v for key, v in settings.items()}
