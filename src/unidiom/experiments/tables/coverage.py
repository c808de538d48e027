"""How far the size of the corpus explains the scores."""

from functools import partial

import pandas as pd

from unidiom.experiments.tables.figures import draw_curves
from unidiom.experiments.tables.paraphrasing import THEIR_CORPUS, by_language, or_control, precisions, setup
from unidiom.experiments.tables.table import Table


def by_band(scores: pd.DataFrame) -> Table:
    shown = precisions(scores[scores.pairs != "0"])
    names = shown.method.mask(shown.method == "paper", "paper, reranking: " + shown.rerank)
    shown = shown.assign(System=or_control(shown, names), Sentences=shown.only.replace("", "300"))
    bands = shown[shown.pairs != ""].drop_duplicates(["lang", "only"])
    sizes = (
        f"{lang.upper()} " + ", ".join(own.only + ": " + own.pairs + " (" + own.types + ")")
        for lang, own in bands.groupby("lang", sort=False)
    )
    return Table(
        "P@k by the number of sentences that the corpus has for a form",
        by_language(shown),
        ["System", "Sentences"],
        [
            f"On train (GL has only test). Sentences are counted before any filter. {setup(scores)}",
            f"Pairs (and expressions) in each band: {'; '.join(sizes)}.",
            "Well-covered forms are also commoner, so the bands differ in more than their sentences.",
            THEIR_CORPUS,
        ],
        contest=["Sentences", "measure"],
        figure=partial(draw_curves, across="Sentences"),
    )


def exact(scores: pd.DataFrame) -> Table:
    shown = precisions(scores)
    return Table(
        "The paper's method with its own engine and sample size, on well-covered English forms",
        shown.assign(
            Engine=or_control(shown, shown.engine),
            Sentences=shown.max_sentences,
            Clustering=shown.clustering,
            Reranking=shown.rerank,
        ),
        ["Engine", "Sentences", "Clustering", "Reranking"],
        [setup(scores), "The published figures are on every train pair, so they are no like-for-like row."],
    )
