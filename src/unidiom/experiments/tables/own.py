"""The tables of a config's own sweeps and benchmarks."""

import re
from collections.abc import Sequence
from functools import partial

import pandas as pd

from unidiom.experiments.tables.figures import draw_curves, draw_intervals
from unidiom.experiments.tables.paraphrasing import by_language, or_control, precisions, setup
from unidiom.experiments.tables.table import Table


def sweep(scores: pd.DataFrame, sweep: str, axes: Sequence[str]) -> Table:
    """It is drawn as curves if an axis holds several numbers."""
    # Only the encoder moves the score of the general pairs.
    shown = scores[scores.measure.str.match("P@|STS" if "encoder" in axes else "P@|STS (All|MWE)")]
    if "lang" not in axes and shown.lang.nunique() > 1:
        shown = by_language(shown)
    shown = shown.assign(**{axis: shown[f"asked_{axis}"] for axis in axes if axis not in ("model", "lang")})
    numeric = [
        a for a in axes if shown[a].nunique() > 1 and all(re.fullmatch(r"[\d.]+", text) for text in shown[a])
    ]
    return Table(
        f"The sweep {sweep}",
        shown,
        list(axes),
        [setup(scores)],
        contest=[
            *(axis for axis in axes if axis in ("benchmark", "split", "lang", "cap", "only", "encoder")),
            "measure",
        ],
        figure=partial(draw_curves, across=numeric[0]) if numeric else draw_intervals,
    )


def benchmark(scores: pd.DataFrame, benchmark: str) -> Table:
    shown = precisions(scores).assign(Model=scores.model, System=or_control(scores, scores.method))
    return Table(
        f"The benchmark {benchmark}", shown, ["Model", "System"], [setup(scores)], figure=draw_intervals
    )
