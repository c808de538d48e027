"""The long table of scores: one figure a row. Every table and figure is a pivot of it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from unidiom.evaluate.bootstrap import Score
from unidiom.store.atomic import write_text

AXES = ["benchmark", "split", "lang", "model", "method", "clustering", "rerank"]
FIGURES = ["value", "low", "high"]
FEWEST_TYPES = 10  # a bootstrap over fewer gives intervals that are far too narrow
_LAST = ["predictions", "libraries", "measure", *FIGURES, "signature", "not_run", "coverage", "draws"]


def signature(*settings: Mapping[str, Any]) -> str:
    """The settings behind a score, as `name:value|...`, with each language's value where they differ."""
    parts = []
    for name in dict.fromkeys(name for own in settings for name in own):
        values = (own[name] for own in settings if own.get(name) not in (None, "", []))
        texts = ("+".join(map(str, each)) if isinstance(each, list) else str(each) for each in values)
        if text := ",".join(dict.fromkeys(texts)):
            parts.append(f"{name}:{text.replace(' ', '-')}")
    return "|".join([*parts, f"unidiom:{version('unidiom')}"])


def figures(measure: str, score: Score) -> dict[str, Any]:
    """Resamples that all agree, as they do without a hit, say nothing of the uncertainty."""
    low, high = interval if (interval := score.interval) and interval[0] < interval[1] else (None, None)
    reason = "too few rows to score" if score.value is None else ""
    shown = {"measure": measure, "value": score.value, "low": low, "high": high, "not_run": reason}
    return shown | {"draws": " ".join(f"{draw:.6g}" for draw in score.draws)}


def paired_interval(draws: str, rival_draws: str) -> tuple[float, float] | None:
    """Of the difference between two rows that were scored on the same items."""
    ours, theirs = (Score(np.array(each.split(), dtype=float)) for each in (draws, rival_draws))
    return (ours - theirs).interval if draws and rival_draws else None


def verdict(low: float, high: float, types: int) -> str:
    if types < FEWEST_TYPES or not (low > 0 or high < 0):
        return "undecided"
    return "supported" if low > 0 else "contradicted"


def row_of(method: str, measure: str, score: Score, **settings: Any) -> dict[str, Any]:
    return {"method": method, **figures(measure, score), "signature": signature(settings)}


def safe_csv(frame: pd.DataFrame, header: Sequence[str] | bool = True) -> str:
    """A spreadsheet would run text that begins like a formula."""
    texts = frame.map(
        lambda cell: re.sub(r"^(?=[-=+@\t\r])", "'", cell) if isinstance(cell, str) else str(cell), "ignore"
    )
    return texts.to_csv(index=False, header=header, lineterminator="\n")


def in_order(scores: pd.DataFrame) -> pd.DataFrame:
    """With every standard column, and with empty text in place of what is missing, except in figures."""
    scores = scores.reindex(columns=[*AXES, *scores.columns.difference(AXES + _LAST, sort=False), *_LAST])
    texts = scores.columns.difference(FIGURES)
    scores[texts] = scores[texts].astype(object).fillna("")
    return scores


def write_scores(out: str | Path, rows: Iterable[Mapping[str, Any]], **labels: Any) -> None:
    write_text(
        out, in_order(pd.DataFrame([{**labels, **row} for row in rows], dtype=object)).to_csv(index=False)
    )


def read_scores(paths: Iterable[str | Path], labels: Iterable[Mapping[str, Any]] = ()) -> pd.DataFrame:
    """Each of `labels` adds columns to one file's rows."""
    more = iter(labels)
    frames = [pd.read_csv(path, dtype=str, keep_default_na=False).assign(**next(more, {})) for path in paths]
    scores = in_order(pd.concat(frames or [pd.DataFrame()], ignore_index=True))
    scores[FIGURES] = scores[FIGURES].apply(pd.to_numeric).astype(float)
    return scores
