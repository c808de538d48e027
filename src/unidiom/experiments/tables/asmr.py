"""The tables of the ASMR paper (Bezançon and Lejeune 2025): snowclones, and PARSEME's expressions."""

from collections.abc import Sequence
from functools import partial
from statistics import fmean
from typing import Any

import pandas as pd

from unidiom.experiments.asmr.parseme import LAYERS, SUBSETS
from unidiom.experiments.tables.figures import new_figure, with_legend
from unidiom.experiments.tables.table import Table, computed, distinct, with_rows
from unidiom.store.atomic import read_json

_RUNS = "A figure is the mean, on test, of the 10 settings that were best on dev."
_NO_GAPS = "Fuzzy matching takes in the words of a gap, as the paper defines it, so it predicts no gaps."
_CONTEXT = "The paper used release 1.3, and its means are over 26 languages."
_MISSING = "its files are not at hand; unpack the release, and add --config parseme=FOLDER"


def table4(scores: pd.DataFrame, curves: str) -> Table:
    def draw(_table: Table) -> Any:
        modes = read_json(curves)
        title = "Figure 1. Test scores by threshold, with the best vectorizer of train and val"
        figure, panels = new_figure(title, len(modes), 3, sharey=True)
        for (name, curve), axes in zip(modes.items(), panels, strict=True):
            pd.DataFrame(curve).plot(
                x="Threshold", ax=axes, style=".-", title=name, ylim=(0, 1.02), legend=False
            )
        return with_legend(figure)

    notes = [
        "An ASMR row is the mean of 20 runs: the 10 best of 240 settings on train, and 10 on val.",
        "By default, unidiom find allows no substituted word. The control and the supervised detector, "
        "which find does not use, choose their settings on train and val together.",
    ]
    shown = scores[scores.method != ""].assign(System=scores.method)
    return Table(
        "Table 4. Snowclone detection on the CATCHPHRASE test set", shown, ["System"], notes, 3, figure=draw
    )


def table9(scores: pd.DataFrame) -> Table:
    note = (
        "A token here is a run between spaces. The published totals are not the sums of the published rows."
    )
    shown = scores[scores.method == ""].assign(Split=scores.split)
    return Table("Table 9. The size of CATCHPHRASE", shown, ["Split"], [note], 0, ())


def _by_language(
    scores: pd.DataFrame, measures: Sequence[str], absent: Sequence[str], means: bool = True
) -> pd.DataFrame:
    """A row for each language, such as 1.1/EN, and their mean. Published rows follow the languages here."""
    scores = scores[scores.measure.isin(measures)]
    ours = computed(scores).assign(
        Language=lambda own: own.benchmark.str.removeprefix("parseme-") + "/" + own.lang
    )
    names = pd.DataFrame({"Language": [*distinct(ours.Language), *absent, "Mean"]})
    theirs = names.assign(lang=names.Language.str.split("/").str[-1]).merge(
        scores[scores.source == "published"]
    )
    rows = _means(ours, "Mean") if means else []
    return with_rows(
        pd.concat([ours, theirs]), rows + [{"Language": name, "not_run": _MISSING} for name in absent]
    )


def _means(scores: pd.DataFrame, name: str) -> list[dict[str, Any]]:
    means = (
        scores[scores.measure != "SD of F"]
        .groupby(["method", "measure"], sort=False, as_index=False)
        .value.mean()
    )
    return means.assign(Language=name, signature=f"parseme:{','.join(distinct(scores.Language))}").to_dict(
        "records"
    )


def _by_method(scores: pd.DataFrame) -> pd.DataFrame:
    return scores.assign(kind=scores.measure, measure=(scores.method + " " + scores.measure).str.strip())


def table5(scores: pd.DataFrame, details: Sequence[str], absent: Sequence[str]) -> Table:
    return Table(
        "Table 5. MWE-based scores on PARSEME's test sets",
        _by_method(_by_language(scores, ["R", "P", "F", "SD of F"], absent)),
        ["Language"],
        [_RUNS, _CONTEXT],
        figure=partial(_draw_thresholds, [run for path in details for run in read_json(path)["dev"]]),
    )


def _draw_thresholds(runs: Sequence[tuple[list[float], float]], _table: Table) -> Any:
    levels = sorted({level for setting, _ in runs for level in setting})
    title = "Figure 2. F of exact matching on dev, over all languages and settings, by each layer's threshold"
    figure, panels = new_figure(title, len(runs[0][0]) if runs else 0, 3.2, sharey=True)
    for layer, axes in enumerate(panels):
        # No score exceeds 1, so a setting in which another layer asks for that would add only a zero.
        fair = [
            (setting[layer], 100 * f)
            for setting, f in runs
            if 1 not in setting[:layer] + setting[layer + 1 :]
        ]
        axes.boxplot(
            [[f for own, f in fair if own == level] for level in levels], tick_labels=[*map(str, levels)]
        )
        axes.set(title=LAYERS[layer], xlabel="Threshold; the others are under 1", ylabel="" if layer else "F")
        axes.grid(axis="y", alpha=0.3)
    return figure


def table6(scores: pd.DataFrame, absent: Sequence[str]) -> Table:
    shown = _by_language(scores, [*SUBSETS.values()], absent).query("Language == 'Mean' or not_run != ''")
    return Table(
        "Table 6. Mean F over the languages, on each subset of PARSEME's test sets",
        shown.assign(Subset=shown.measure.mask(shown.not_run != "", shown.Language), measure=shown.method),
        ["Subset"],
        [_RUNS, _NO_GAPS, _CONTEXT, *distinct(scores.coverage)],
    )


def subsets(scores: pd.DataFrame, number: int, mode: str, absent: Sequence[str]) -> Table:
    title = f"Table {number}. F on each subset of PARSEME's test sets, with {mode} matching"
    shown = _by_language(scores[scores.method == mode], [*SUBSETS.values()], absent)
    return Table(title, shown, ["Language"], [_RUNS, _NO_GAPS if mode == "fuzzy" else "", _CONTEXT])


def table11(scores: pd.DataFrame, absent: Sequence[str]) -> Table:
    shown = _by_method(_by_language(scores, LAYERS, absent, means=False))
    notes = ["Of settings that tie, the one with the lowest thresholds is shown.", _CONTEXT]
    return Table("Table 11. The best thresholds on dev", shown, ["Language"], notes)


def table7(scores: pd.DataFrame, details: Sequence[str], absent: Sequence[str]) -> Table:
    rows = [{"Language": name, "Seed": "", "Candidate": "", "not_run": _MISSING} for name in absent]
    for row in (example for path in details for example in read_json(path)["examples"]):
        subset, layers = row.pop("subset"), row.pop("scores")
        values = {"subset": subset, **dict(zip(LAYERS, layers, strict=False)), "mean": fmean(layers)}
        rows += [{**row, "measure": name.capitalize(), "value": value} for name, value in values.items()]
    return Table(
        "Table 7. Ranked candidates of combined matching, as in the paper's Tables 7, 8 and 12",
        with_rows(scores[:0].assign(Language="", Seed="", Candidate=""), rows),
        ["Language", "Seed", "Candidate"],
        [
            "Each language's seed is the one that finds the most differently worded test expressions.",
            "A candidate's subset is that of its best-scoring occurrence. None is shown "
            "that scores 0.1 or less on the token, tag or lemma layer.",
        ],
        digits=2,
    )


def taggers(scores: pd.DataFrame, absent: Sequence[str]) -> Table:
    shown = _by_language(scores, distinct(scores.measure), absent)
    trained = shown[(shown.lang != "") & ~shown.coverage.str.contains("no train file")]
    if 0 < trained.Language.nunique() < shown.Language[shown.lang != ""].nunique():
        shown = with_rows(shown, _means(trained, "Mean of those with a train file"))
    return Table(
        "Past the paper: the MWE-based scores of unidiom tag on PARSEME's test sets",
        _by_method(shown),
        ["Language"],
        [
            "best learns from the training sentences alone. asmr (exact matching, no semantic layer) "
            "and lookup also choose their settings on dev."
        ],
    )
