"""Fit the weights of `best` on SemEval's dev and eval pairs. It never reads train or test."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from unidiom.corpus.collect import collect
from unidiom.corpus.sampling import Sample
from unidiom.errors import UnidiomError
from unidiom.evaluate.matching import precision_at
from unidiom.evaluate.semeval import Target, gold_paraphrases, read_pairs
from unidiom.lm.hub import short_name
from unidiom.lm.models import Models
from unidiom.lm.sentences import SentenceEncoder
from unidiom.paraphrase.best.features import Evidence, gather
from unidiom.paraphrase.best.ranking import Weights, rank, weights_name
from unidiom.paraphrase.building import context_vectors, split_senses
from unidiom.paraphrase.clustering import unit
from unidiom.paraphrase.settings import Settings
from unidiom.progress import track
from unidiom.store.atomic import write_json, write_text
from unidiom.text.expressions import normal_form

FOLDS = 5
# Of an exact hit's weight. With a definer the gold is more often among the candidates.
_NEAR_MISS_SHARE, _NEAR_MISS_SHARE_WITH_DEFINER = 1.0, 0.3
_NEAR_MISS_TEMPERATURE = 0.05
_PENALTY = 2.0
_ABLATIONS = ("ranking", "kept-words", "definitions", "definitions variety")
NEAR_MISS_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


@dataclass(frozen=True)
class Example:
    """One sense, the targets that retrieve it, and how much each candidate deserves to win."""

    expression: str
    evidence: Evidence
    targets: tuple[Target, ...]
    merit: np.ndarray


def _merit(evidence: Evidence, targets: Sequence[Target], share: float) -> np.ndarray:
    """Only about half of the golds are among the candidates, so those that mean nearly the same count too."""
    texts = [proposal.text for proposal in evidence.proposals]
    golds = [target.golds[0] for target in targets]
    vectors = unit(SentenceEncoder(NEAR_MISS_ENCODER).remembered([*texts, *golds], evidence.form))
    candidates, wanted = np.split(vectors, [len(texts)])
    near = np.exp(candidates @ wanted.T / _NEAR_MISS_TEMPERATURE)
    exact = [[text.replace(" ", "") == gold.lower().replace(" ", "") for gold in golds] for text in texts]
    return (exact + share * near / near.sum(0)).sum(1)


def examples(pair_files: Sequence[str], shards: Sequence[str], settings: Settings) -> list[Example]:
    models, lang = Models.of(settings, cached=True), settings.lang
    splits = (read_pairs(Path(path)) for path in pair_files)
    targets = [
        target for pairs in splits for target in gold_paraphrases([p for p in pairs if p.lang == lang])
    ]
    forms = sorted({target.form for target in targets if target.form and target.golds})
    samples = collect([*map(Path, shards)], forms, lang, settings)
    pairs_of = Counter(target.expression for target in targets)
    share = _NEAR_MISS_SHARE_WITH_DEFINER if settings.has_definer else _NEAR_MISS_SHARE
    retrieved = []
    for form in track(forms, "Finding senses"):
        own = [target for target in targets if target.form == form and target.golds]
        expression, contexts = own[0].expression, [c for target in own if (c := target.context)]
        if form != normal_form(expression) and len(samples[form].contexts) < settings.min_sentences:
            continue  # a rare plural has no ranking of its own
        sample = samples[form] if samples[form].contexts else Sample((contexts[0],))
        (clustered,) = split_senses([(form, sample)], settings, models)
        senses, clusters = [0] * len(own), list(clustered.clusters(models.engine))
        if len(clusters) > 1:
            senses = (
                (context_vectors(models, contexts, settings) @ unit(clustered.centroids).T).argmax(1).tolist()
            )
        for sense in sorted(set(senses)):
            members = tuple(target for target, its in zip(own, senses, strict=True) if its == sense)
            retrieved.append((clusters[sense], expression, members))
    gathered = gather(models, [cluster for cluster, _, _ in retrieved], settings)
    models.engine.memo.release()
    return [  # every type counts alike
        Example(expression, evidence, members, _merit(evidence, members, share) / pairs_of[expression])
        for (_, expression, members), evidence in zip(retrieved, gathered, strict=True)
    ]


def fit(examples: Sequence[Example]) -> Weights:
    """A softmax over each sense's candidates, with a ridge penalty on the standardised weights."""
    from scipy.optimize import minimize

    names = sorted({name for example in examples for name in example.evidence.features})
    tables = [
        np.column_stack([example.evidence.features.get(name, 0 * example.merit) for name in names])
        for example in examples
    ]
    spread = np.concatenate([table - table.mean(0) for table in tables]).std(0) + 1e-9

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        total, gradient = _PENALTY * weights @ weights / 2, _PENALTY * weights
        for table, example in zip(tables, examples, strict=True):
            scores = table @ (weights / spread)
            scores -= np.logaddexp.reduce(scores)
            total -= example.merit @ scores
            gradient += (np.exp(scores) * example.merit.sum() - example.merit) @ table / spread
        return total, gradient

    weights = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x / spread
    return {name: round(float(weight), 4) for name, weight in zip(names, weights, strict=True)}


def held_out_weights(examples: Sequence[Example]) -> dict[str, Weights]:
    """For each expression type, weights fitted without its fold."""
    types = sorted({example.expression for example in examples})
    weights: dict[str, Weights] = {}
    for fold in (types[start::FOLDS] for start in range(FOLDS)):
        weights |= dict.fromkeys(fold, fit([each for each in examples if each.expression not in fold]))
    return weights


def _precisions(examples: Sequence[Example], weights: dict[str, Weights], without: Sequence[str]) -> str:
    predictions: dict[str, list[str]] = {}
    for example in examples:
        texts = [each.text for each in rank(example.evidence, weights[example.expression], without)]
        predictions |= {target.key: texts for target in example.targets}
    targets = [target for example in examples for target in example.targets]
    figures = "".join(f"{precision_at(k, targets, predictions).value:7.1f}" for k in (1, 5, 10))
    return f"{figures}{len(targets):7}{len({each.expression for each in examples}):7}"


def fit_weights(
    out: str,
    validation: str,
    files: Mapping[str, Any],
    chosen: Sequence[dict],
    others: Mapping[str, list[dict]],
) -> None:
    """The languages in `chosen` share the weights. `validation` gets P@k, cross-validated by type.

    `others` has, for each language, further settings to score with those weights.
    """
    if not chosen:
        raise UnidiomError("best_weights fits with a definer and without; name one under definers")

    @cache
    def gathered(settings: Settings) -> list[Example]:
        return examples([files["dev"], files["eval"]], files[settings.lang], settings)

    pooled = {
        has_definer: [each for own in chosen for each in gathered(Settings.of(**own | changes))]
        for has_definer, changes in ((True, {}), (False, {"without": "definitions"}))
    }
    write_json(out, {weights_name(kind): fit(own) for kind, own in pooled.items()})
    weights = {kind: held_out_weights(own) for kind, own in pooled.items()}
    lines = [f"{'':56}    P@1    P@5   P@10  pairs  types"]
    for own in chosen:
        for row in (own, *others[own["lang"]], *(own | {"without": parts} for parts in _ABLATIONS)):
            settings = Settings.of(**row)
            models = [f"{key} {short_name(row[key])}" for key in ("model", "definer") if row[key] != own[key]]
            name = " ".join([own["lang"], *models, *(f"without {part}" for part in settings.without)])
            figures = _precisions(gathered(settings), weights[settings.has_definer], settings.without)
            lines.append(f"{name:56}{figures}")
    write_text(validation, "\n".join([*lines, ""]))
