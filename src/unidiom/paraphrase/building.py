"""From samples of contexts to lexicon entries, in batches that span expressions."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from unidiom.corpus.sampling import Sample
from unidiom.lm.caches import model_cache
from unidiom.lm.models import Models
from unidiom.paraphrase.clustering import cluster
from unidiom.paraphrase.lexicon import entry_from_json, entry_to_json
from unidiom.paraphrase.literal import without_literal
from unidiom.paraphrase.methods import METHODS
from unidiom.paraphrase.records import Entry
from unidiom.paraphrase.senses import Clustered
from unidiom.paraphrase.settings import Settings
from unidiom.progress import track
from unidiom.store.cache import Cache
from unidiom.store.digests import stable_hash
from unidiom.store.memo import Memo
from unidiom.text.expressions import normal_form
from unidiom.text.spans import Context

_SENTENCES_AT_ONCE = 128  # also the most work that a crash can lose, besides one large sample

T = TypeVar("T")
FormSample = tuple[str, Sample]


def context_vectors(models: Models, contexts: Sequence[Context], settings: Settings) -> np.ndarray:
    frame = METHODS[settings.method].frame
    return models.engine.vectors([frame(models.engine, context, settings.lang) for context in contexts])


def query_vectors(models: Models, contexts: Sequence[Context], settings: Settings) -> list[np.ndarray]:
    """The same, kept by their text: finding them in the cache loads neither a tokenizer nor torch."""

    def compute(new: list[Context]) -> np.ndarray:
        vectors = context_vectors(models, new, settings)
        models.engine.memo.release()
        return vectors

    scope = {models.model: models.precision}, models.engine_name, settings.method, settings.lang
    memo = Memo(model_cache("queries", __name__, *scope) if models.cached else None)
    keys = [(normal_form(each.expression), stable_hash(each.text, str(each.spans))) for each in contexts]
    vectors = memo.through(keys, contexts, compute)
    memo.release()
    return vectors


def in_batches(items: Sequence[T], sentences: Callable[[T], int], models: Models) -> Iterator[list[T]]:
    """After each batch its model passes are saved, so that killed work resumes."""
    batches: list[list[T]] = []
    room = 0
    for item in items:
        if room <= 0:
            batches.append([])
            room = _SENTENCES_AT_ONCE
        batches[-1].append(item)
        room -= sentences(item)
    for batch in track(batches, "Paraphrasing") if len(batches) > 1 else batches:
        yield batch
        models.engine.memo.release()


def split_senses(samples: Sequence[FormSample], settings: Settings, models: Models) -> list[Clustered]:
    contexts = [context for _, sample in samples for context in sample.contexts]
    ends = np.cumsum([len(sample.contexts) for _, sample in samples])
    vectors = np.split(context_vectors(models, contexts, settings), ends[:-1])
    how = settings.clustering, settings.epsilon, settings.seed, settings.min_to_cluster
    return [Clustered(*each, own, cluster(own, *how)) for each, own in zip(samples, vectors, strict=True)]


def build_entries(samples: Sequence[FormSample], settings: Settings, models: Models) -> list[Entry]:
    """One entry for each sample, none of which may be empty. A sample met before skips the model."""
    samples = [(form, without_literal(form, sample, settings, models.device)) for form, sample in samples]
    cache = _entry_cache(settings, models) if models.cached else None
    keys = [(form, [(each.text, each.spans) for each in sample.contexts]) for form, sample in samples]
    entries = {
        index: replace(entry_from_json(stored), relaxed=samples[index][1].relaxed)
        for index, key in enumerate(keys)
        if cache and (stored := cache.get(key))
    }
    new = [index for index in range(len(samples)) if index not in entries]
    for batch in in_batches(new, lambda index: len(samples[index][1].contexts), models):
        clustered = split_senses([samples[index] for index in batch], settings, models)
        clusters = [each for own in clustered for each in own.clusters(models.engine)]
        paraphrases = iter(METHODS[settings.method].paraphrase(models, clusters, settings))
        for index, own in zip(batch, clustered, strict=True):
            entries[index] = own.entry(paraphrases)
            if cache:
                cache.put(keys[index], entry_to_json(entries[index]))
    return [entries[index] for index in range(len(samples))]


def _entry_cache(settings: Settings, models: Models) -> Cache:
    precisions = {models.model: models.precision}
    if settings.has_definer:
        precisions[settings.definer] = models.definer_precision
    return model_cache("entries", __name__, precisions, models.engine_name, settings.model_settings())
