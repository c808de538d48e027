"""Combine the evidence with the fitted weights."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from unidiom.lm.models import Models
from unidiom.paraphrase.best.features import Evidence, gather
from unidiom.paraphrase.records import Cluster, Paraphrase
from unidiom.paraphrase.settings import Settings
from unidiom.store.atomic import read_json

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

_KEPT = 20
_FRESH_PLACES = (1, 2)  # counted from 0

Weights = Mapping[str, float]


def weights_name(with_definer: bool) -> str:
    return "with a definer" if with_definer else "without a definer"


@cache
def fitted_weights(with_definer: bool) -> Weights:
    return read_json(WEIGHTS_FILE)[weights_name(with_definer)]


def _is_fresh(text: str, form: str) -> bool:
    """Whether a paraphrase is free of the expression's words, even inside its own: `guidebook` is not."""
    words = text.lower().split()
    return not any(own == word or (len(own) > 3 and own in word) for own in form.split() for word in words)


def rank(evidence: Evidence, weights: Weights, without: Collection[str] = ()) -> tuple[Paraphrase, ...]:
    """A score is a log probability among the candidates.

    Without a definer, the likeliest candidates tend to repeat a word of the expression, which explains no
    idiom. So the second and third places go to fresh words.
    """
    if not (proposals := evidence.proposals):
        return ()
    if "ranking" in without and "either" in evidence.features:  # T5 asks no definer
        scores = evidence.features["either"]
    else:
        scores = np.sum([values * weights[name] for name, values in evidence.features.items()], axis=0)
    scores = scores - np.logaddexp.reduce(scores)
    spellings: dict[str, int] = {}  # `sand storm` would only repeat `sandstorm`
    for index in np.argsort(-scores, kind="stable").tolist():
        spellings.setdefault(proposals[index].text.lower().replace(" ", ""), index)
    order = list(spellings.values())
    if "variety" not in without and "definition" not in evidence.features:
        fresh = [index for index in order[1:] if _is_fresh(proposals[index].text, evidence.form)]
        for place, index in zip(_FRESH_PLACES, fresh, strict=False):
            order.remove(index)
            order.insert(place, index)
    # A promoted paraphrase takes the score of the one that it displaced, so that scores still descend.
    descending = np.maximum.accumulate(scores[order][::-1])[::-1]
    return tuple(
        Paraphrase(proposals[index].text, round(float(score), 4), round(proposals[index].inner, 4))
        for index, score in zip(order[:_KEPT], descending, strict=False)
    )


def paraphrase_clusters(
    models: Models, clusters: Sequence[Cluster], settings: Settings
) -> list[tuple[Paraphrase, ...]]:
    evidence = gather(models, clusters, settings)
    return [rank(each, fitted_weights("definition" in each.features), settings.without) for each in evidence]
