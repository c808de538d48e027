"""The tables of a config's own sweeps and benchmarks, and of paired tests."""

import re
from collections.abc import Sequence
from functools import partial

import pandas as pd

from unidiom.experiments.scores import FEWEST_TYPES, verdict
from unidiom.experiments.tables.figures import draw_curves, draw_intervals
from unidiom.experiments.tables.paraphrasing import by_language, or_control, precisions, setup
from unidiom.experiments.tables.table import Table, with_rows

# Rows that differ in one of these are not of rival systems, so neither can lead.
_NO_RIVALS = ("benchmark", "split", "lang", "cap", "only", "encoder", "seed", "rerank_seed")


def sweep(scores: pd.DataFrame, name: str, axes: Sequence[str]) -> Table:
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
        f"The sweep {name.removeprefix('sweep-')}",
        shown,
        list(axes),
        [setup(scores)],
        contest=[*(axis for axis in axes if axis in _NO_RIVALS), "measure"],
        figure=partial(draw_curves, across=numeric[0]) if numeric else draw_intervals,
    )


def benchmark(scores: pd.DataFrame, name: str, gold: str) -> Table:
    shown = precisions(scores).assign(Model=scores.model, System=or_control(scores, scores.method))
    notes = [f"The gold is that of {gold}. {setup(scores)}"]
    return Table(f"The {name.replace('-', ' ', 1)}", shown, ["Model", "System"], notes, figure=draw_intervals)


def paired(scores: pd.DataFrame, title: str) -> Table:
    """Each claim is that a row beats its rival. It may name the measures that it is judged by."""
    named = zip(scores.measure, scores.get("asked_measures", scores.measure), strict=True)
    shown = scores[[measure.split()[-1] in wanted.split() for measure, wanted in named]]
    shown = shown.assign(
        Claim=shown.asked_claim, Measure=shown.measure + ", " + shown.split, measure="Difference"
    )
    verdicts = [
        {"Claim": row.Claim, "Measure": row.Measure, "measure": name, "value": value}
        for row in shown.dropna(subset="value").itertuples()
        for name, value in {
            "95% low": row.low,
            "95% high": row.high,
            "Verdict": verdict(row.low, row.high, int(row.types)),
        }.items()
    ]
    note = (
        "Both sides are scored on the same draws of expression types. A claim is undecided when the interval "
        f"of the difference holds zero, or rests on under {FEWEST_TYPES} types."
    )
    return Table(title, with_rows(shown, verdicts), ["Claim", "Measure"], [note], 2, ())
