"""Read a config, and lay it over those that it extends."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from unidiom.errors import UnidiomError, first_line, unknown
from unidiom.experiments.config import SUITE, Config
from unidiom.paraphrase.settings import PUBLISHED_EPSILON
from unidiom.progress import log
from unidiom.text.reading import read_text
from unidiom.text.validation import validated


def _plain(values: Mapping[str, Any]) -> dict[str, Any]:
    """YAML reads 2026-12-26 as a date, and no setting is one."""
    return json.loads(json.dumps(values, default=str))


def read_config(path: str | Path) -> dict[str, Any]:
    try:
        values = yaml.safe_load(read_text(path)) or {}
        if not isinstance(values, dict):
            raise UnidiomError(f"{path} must hold keys and values, as config/config.yaml does")
        return _plain(values)
    except (yaml.YAMLError, ValueError, TypeError) as error:
        where = f"{path}, line {mark.line + 1}" if (mark := getattr(error, "problem_mark", None)) else path
        cause = getattr(error, "problem", first_line(error))
        raise UnidiomError(f"{where}: not valid YAML ({cause})") from None


def load_config(values: Mapping[str, Any]) -> Config:
    """Lay values over the config that they extend. A key replaces the one below it, unless under `merge`."""
    layers, seen = [_plain(values)], set()
    while (parent := str(layers[0].pop("extends", "config.yaml"))) not in seen:
        seen.add(parent)
        bundled = SUITE / "config" / parent
        layers.insert(0, read_config(bundled if bundled.is_file() else parent))
    layered, dropped = read_config(SUITE / "config/datasets.yaml"), []
    for layer in layers:
        if not isinstance(changes := layer.get("merge", {}), dict):
            raise UnidiomError("config: merge must hold keys and values")
        replacing = {key: value for key, value in layer.items() if key != "merge"}
        dropped += [
            (key, inner, value)
            for key, new in replacing.items()
            if isinstance(new, dict) and isinstance(layered.get(key), dict)
            for inner, value in layered[key].items()
            if inner not in new and value
        ]
        layered = _merged({**layered, **replacing}, changes)
    if kept := layered.pop("kept", None):
        raise UnidiomError(
            f"config: kept is gone; write `predictions: {{earlier: {kept}}}` to score that folder, "
            "and `rescore_only: true` to run no model"
        )
    config = validated(Config, layered, "config")
    # A radius may be inherited for a model that a later layer replaced.
    known = {*PUBLISHED_EPSILON, *config.labels, *config.labels.values()}
    known |= {name.partition("@")[0] for name in known}
    for name in set(config.epsilon).difference(known, *(each.get("epsilon", ()) for each in layers[:-1])):
        raise UnidiomError(f"config: epsilon: {unknown('model', name, sorted(known))}")
    for key, inner, value in dropped:
        if inner not in layered[key] and inner not in set(config.semeval) - set(config.languages):
            log.warning(
                "config: %s replaces the one below, so %s: %s is dropped; to keep it, put %s under merge",
                *(key, inner, value, key),
            )
    return config


def _merged(below: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    return below | {
        key: _merged(below[key], new) if isinstance(new, dict) and isinstance(below.get(key), dict) else new
        for key, new in changes.items()
    }


def as_yaml(config: Config) -> str:
    """With every setting, but the public files' addresses only where they were changed."""
    bundled = load_config({})
    same = {
        key for key in ("datasets", "semeval", "public_corpus") if dict(config)[key] == dict(bundled)[key]
    }
    return yaml.safe_dump(config.model_dump(mode="json", exclude=same), sort_keys=False, allow_unicode=True)
