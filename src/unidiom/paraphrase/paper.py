"""The method of Wada et al. (2023): generate for each cluster, then rerank."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from unidiom.lm.engine import Engine
from unidiom.lm.models import Models
from unidiom.paraphrase.generation import generate
from unidiom.paraphrase.records import Candidate, Cluster, Entry, Paraphrase
from unidiom.paraphrase.reranking import outer_scores
from unidiom.paraphrase.settings import Settings
from unidiom.text.languages import language_of


def ranked(paraphrases: Iterable[Paraphrase]) -> tuple[Paraphrase, ...]:
    """Best first. A doubled word collapses to one, and duplicates keep their best score."""
    best: dict[str, Paraphrase] = {}
    for paraphrase in sorted(paraphrases, key=lambda paraphrase: -paraphrase.score):
        text = " ".join(word for word, _ in groupby(paraphrase.text.split()))
        best.setdefault(text.lower(), replace(paraphrase, text=text))
    return tuple(best.values())


def entry_of(entries: Mapping[str, Entry], form: str, settings: Settings) -> Entry | None:
    with_number = settings.use_singular and language_of(settings.lang).with_number
    return entries.get(with_number(form, False) if with_number and form not in entries else form)


def rerank(
    engine: Engine, clusters: Sequence[Cluster], candidates: Sequence[Sequence[Candidate]], settings: Settings
) -> list[tuple[Paraphrase, ...]]:
    fills = [[candidate.tokens for candidate in own] for own in candidates]
    judged = [each if each.size >= settings.min_to_rerank else replace(each, frames=()) for each in clusters]
    outers = outer_scores(engine, judged, fills, settings.rerank, settings.hidden_words, settings.rerank_seed)
    return [
        ranked(each.scored(outer) for each, outer in zip(own, scores, strict=True))
        for own, scores in zip(candidates, outers, strict=True)
    ]


def paraphrase_clusters(
    models: Models, clusters: Sequence[Cluster], settings: Settings
) -> list[tuple[Paraphrase, ...]]:
    return rerank(models.engine, clusters, generate(models.engine, clusters, settings), settings)
