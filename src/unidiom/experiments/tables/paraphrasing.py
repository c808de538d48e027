"""The tables of Wada et al. (2023), and ours beside them. Each takes its rule's scores, and the published."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

import pandas as pd

from unidiom.evaluate.matching import CONTROLS
from unidiom.evaluate.semeval import read_pairs
from unidiom.experiments.tables.figures import draw_curves, draw_intervals
from unidiom.experiments.tables.table import Table, computed, distinct, with_rows
from unidiom.paraphrase.settings import PUBLISHED_EPSILON

THEIR_CORPUS = "The paper has 300 web paragraphs an expression, and fine-tunes its models into STS encoders."
_THEIR_PRECISIONS = ["P@1", "P@5", "P@10"]  # only sweeps show P@20, the recall of the candidates


def or_control(scores: pd.DataFrame, names: pd.Series) -> pd.Series:
    """A control, or a system from outside, goes by its own name."""
    names = names.mask((scores.method == scores.predictions) & (scores.method != ""), scores.method)
    return names.mask(scores.method.isin(CONTROLS), "Control: " + scores.method)


def precisions(scores: pd.DataFrame) -> pd.DataFrame:
    return scores[scores.measure.isin(_THEIR_PRECISIONS)]


def by_language(scores: pd.DataFrame) -> pd.DataFrame:
    """Each language gets its own columns. Published figures for languages that were not run are left out."""
    scores = scores[scores.lang.isin(computed(scores).lang)]
    return scores.assign(measure=scores.lang.str.upper() + " " + scores.measure)


def setup(scores: pd.DataFrame) -> str:
    """Which models made the scores, from how many contexts."""
    systems = computed(scores).query("model != '' and not_run == ''")
    if (is_single := ~systems.lang.str.contains("+", regex=False)).any():
        systems = systems[is_single]
    parts = [
        f"{lang.upper()}: {', '.join(distinct(own.model))}"
        + "".join(f", with the definer {name}" for name in distinct(own.get("definer", pd.Series())))
        + "".join(f", scored by {name}" for name in distinct(own.encoder))
        for lang, own in systems.groupby("lang", sort=False)
    ]
    if counts := distinct(systems.get("max_sentences", pd.Series())):
        engines = " or ".join(distinct(systems.get("engine", pd.Series()), "+"))
        return f"{'; '.join(parts)}. At most {' or '.join(counts)} contexts a form; engine: {engines}."
    return f"{'; '.join(parts)}." if parts else ""


def _sts(scores: pd.DataFrame) -> pd.DataFrame:
    """Without general pairs, as in Galician, All only repeats MWE."""
    has_general = scores.lang.isin(scores.lang[scores.measure == "STS General"]) | (
        scores.source == "published"
    )
    scores = scores[has_general | (scores.measure != "STS All")]
    tops = scores.top.map({"1": "The paper's method, top-1", "3": "The paper's method, ave3"})
    return scores.assign(
        System=or_control(scores, tops.fillna(scores.method)), measure=scores.measure.str[4:]
    )


def table1(scores: pd.DataFrame) -> Table:
    return Table(
        "Table 1. STS on the test split, all languages pooled",
        _sts(scores),
        ["System"],
        [f"Spearman's ρ × 100. {setup(scores)}", THEIR_CORPUS],
        digits=2,
    )


def table2(scores: pd.DataFrame) -> Table:
    shown = _sts(scores[scores.lang.isin(computed(scores).lang)])
    return Table(
        "Table 2. STS on the test split, by language",
        shown.assign(Language=shown.lang.str.upper()),
        ["Language", "System"],
        [f"Spearman's ρ × 100. {setup(scores)}", THEIR_CORPUS],
        digits=2,
        contest=["Language", "measure"],
    )


def table3(scores: pd.DataFrame) -> Table:
    lacking = [name for name in distinct(scores.model) if name not in set(computed(scores).model)]
    absent = [{"model": name, "measure": "P@1", "not_run": "not in the config"} for name in lacking]
    shown = with_rows(scores[~scores.measure.isin(["P@20", "STS MWE", "STS General"])], absent)
    return Table(
        "Table 3. English paraphrasing and STS, by model",
        shown.assign(
            Cap=shown.asked_cap,
            Model=or_control(shown, shown.model),
            Reranking=shown.rerank.mask(shown.method == "few-shot", "few-shot"),
            measure=shown.measure.replace("STS All", "STS"),
        ),
        ["Cap", "Model", "Reranking"],
        [
            "P@k is on the train split. STS is ρ × 100 over all rows of the test split, by ave3. "
            f"Rows with the same cap share their pairs. {setup(scores)}",
            THEIR_CORPUS,
        ],
        contest=["Cap", "measure"],
        columns=["Parameters (M)", *_THEIR_PRECISIONS],
    )


def table4(scores: pd.DataFrame) -> Table:
    return Table(
        "Table 4. Paraphrasing with each kind of clustering",
        by_language(precisions(scores.assign(Clustering=or_control(scores, scores.clustering)))),
        ["Clustering"],
        [setup(scores), THEIR_CORPUS],
        figure=draw_intervals,
    )


def table6(scores: pd.DataFrame) -> Table:
    caps = scores.get("asked_cap", pd.Series("", scores.index))
    names = scores.model.mask(~caps.isin(["", "ablation"]), scores.model + " (cap " + caps + ")")
    return Table(
        "Table 6. Paraphrasing with each kind of reranking",
        by_language(precisions(scores.assign(Model=or_control(scores, names), Reranking=scores.rerank))),
        ["Model", "Reranking"],
        [setup(scores), "Random is the mean over the config's rerank_seeds.", THEIR_CORPUS],
        contest=["cap", "measure"],
        figure=draw_intervals,
    )


def table7(scores: pd.DataFrame) -> Table:
    shown = _sts(scores).query("measure != 'General'")
    return Table(
        "Table 7. STS (ave3) with each kind of reranking",
        by_language(
            shown.assign(
                lang=shown.lang.str.replace(r".*\+.*", "all", regex=True),
                Split=shown.split,
                Reranking=or_control(shown, shown.rerank),
            )
        ),
        ["Split", "Reranking"],
        [
            f"Spearman's ρ × 100. {setup(scores)}",
            "Random is the mean over the config's rerank_seeds.",
            THEIR_CORPUS,
        ],
        digits=2,
        contest=["Split", "measure"],
        columns=["ALL All", "ALL MWE"],
        figure=draw_intervals,
    )


def table9(scores: pd.DataFrame, radii: Mapping[str, float]) -> Table:
    rows = [
        {"Model": name, "measure": "ε", "value": value, "source": source}
        for source, values in (("computed", radii), ("published", PUBLISHED_EPSILON))
        for name, value in values.items()
    ]
    notes = [
        "This run's radius: the config's, else the published one, else 0.4. The target tune sweeps it.",
        "A cluster's core point needs max(3, 0.03 N) of the N sentences within that cosine distance.",
    ]
    return Table("Table 9. DBSCAN's radius for each model", with_rows(scores, rows), ["Model"], notes, 2, ())


def table10(scores: pd.DataFrame, languages: Sequence[str], train: str, dev: str, test: str) -> Table:
    splits = {"train": train, "dev": dev, "test": test}
    found = {
        split: [pair for pair in read_pairs(Path(path)) if pair.expression] for split, path in splits.items()
    }
    rows = [
        {
            "split": split,
            "lang": lang,
            "measure": kind,
            "value": len(gathered(p.expression for p in pairs if p.lang == lang)),
        }
        for kind, gathered in (("types", set), ("rows", list))
        for split, pairs in found.items()
        for lang in languages
    ]
    shown = by_language(with_rows(scores, rows)).rename(columns={"split": "Split"})
    return Table(
        "Table 10. Expression types, and the rows that hold one", shown, ["Split"], digits=0, contest=()
    )


def sentences(scores: pd.DataFrame) -> Table:
    return Table(
        "English P@k against sentences an expression",
        precisions(scores).assign(Reranking=scores.rerank, Sentences=scores.max_sentences),
        ["Reranking", "Sentences"],
        [f"{setup(scores)} Eval's pairs are told apart by reconstructed gold."],
        figure=partial(draw_curves, across="Sentences"),
    )


def tuning(scores: pd.DataFrame) -> Table:
    shown = scores.assign(Language=scores.lang.str.upper(), Model=scores.model).query("measure == 'STS All'")
    best = shown.dropna(subset="value").sort_values("value", ascending=False, kind="stable")
    keys = ["Language", "Model", "predictions"]  # each run makes its own choice
    chosen = [
        {key: row[key] for key in keys} | {"measure": "Chosen ε", "value": float(row["epsilon"])}
        for row in best.drop_duplicates(keys).to_dict("records")
    ]
    chosen += [
        {"Language": lang, "Model": model, "measure": "Chosen ε", "value": radius, "source": "published"}
        for lang, model in best[["Language", "Model"]].drop_duplicates().to_numpy()
        if (radius := PUBLISHED_EPSILON.get(model))
    ]
    return Table(
        "Choosing DBSCAN's radius on dev",
        with_rows(shown.assign(measure=[f"{float(value):g}" for value in shown.epsilon]), chosen),
        ["Language", "Model"],
        [
            "ρ × 100 over all rows of dev, by ave3, at each ε. A tie goes to the smaller ε. "
            "To use a choice, put it under epsilon in the config. Galician has no dev split."
        ],
        digits=2,
        contest=["Language", "Model"],
    )


def best(scores: pd.DataFrame) -> Table:
    def system(row: pd.Series) -> str:
        if row.get("asked_definer"):
            return f"best with {row.definer}"
        if row.get("asked_without"):
            return f"best without {row.without}" if row.without else "best, whole"
        return row.method

    shown = scores[scores.measure.isin([*_THEIR_PRECISIONS, "STS MWE"])]
    narrowed = shown.only.map({"new": "gold not a word of it", "unseen": "not in dev or eval"})
    return Table(
        "The method best, beside the paper's",
        shown.assign(
            Language=shown.lang.str.upper(),
            Pairs=narrowed.fillna(shown.cap.map(lambda cap: "all" if cap == "none" else "capped")),
            System=or_control(shown, shown.apply(system, axis=1)),
        ),
        ["Language", "Pairs", "System"],
        [
            "best has a few supervised weights, fitted on dev and eval. P@k is on the train split "
            f"(GL has only test); STS is ρ × 100 on test, by ave3. {setup(scores)}",
            "A definer may have seen SemEval." if distinct(shown.definer) else "",
        ],
        contest=["Language", "Pairs", "measure"],
        columns=_THEIR_PRECISIONS,
        figure=draw_intervals,
    )
