"""From samples of contexts to lexicon entries, in batches that span expressions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from unidiom.corpus.sampling import Sample
from unidiom.lm.caches import model_cache
from unidiom.lm.models import Models
from unidiom.paraphrase.clustering import cluster, flatten, unit
from unidiom.paraphrase.lexicon import entry_from_json, entry_to_json
from unidiom.paraphrase.methods import METHODS
from unidiom.paraphrase.records import Cluster, Entry, Paraphrase, Sense
from unidiom.paraphrase.settings import Settings
from unidiom.progress import track
from unidiom.store.cache import Cache
from unidiom.store.digests import stable_hash
from unidiom.store.memo import Memo
from unidiom.text.expressions import normal_form
from unidiom.text.spans import Context

EXAMPLES = 3
_SENTENCES_AT_ONCE = 128  # also the most work that a crash can lose, besides one large sample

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


def build_entries(samples: Sequence[FormSample], settings: Settings, models: Models) -> list[Entry]:
    """One entry for each sample, none of which may be empty. A sample met before skips the model."""
    return build_variants(samples, [settings], models)[0]


def build_variants(
    samples: Sequence[FormSample], variants: Sequence[Settings], models: Models
) -> list[list[Entry]]:
    """The entries under each of some settings that differ only in how they cluster.

    Together they cost less than in turn: the fast engine runs a sentence once for all its clusters.
    """
    caches = [_entry_cache(settings, models) for settings in variants if models.cached]
    keys = [(form, [(each.text, each.spans) for each in sample.contexts]) for form, sample in samples]
    entries = {
        index: [entry_from_json(each) for each in stored if each]
        for index, key in enumerate(keys)
        if caches and all(stored := [cache.get(key) for cache in caches])
    }
    batches = list(_batches([index for index in range(len(samples)) if index not in entries], samples))
    for batch in track(batches, "Paraphrasing") if len(batches) > 1 else batches:
        built = _build([samples[index] for index in batch], variants, models)
        for index, *own in zip(batch, *built, strict=True):
            entries[index] = own
            for cache, entry in zip(caches, own, strict=False):
                cache.put(keys[index], entry_to_json(entry))
        models.engine.memo.release()
    return [
        [
            replace(entries[index][variant], relaxed=sample.relaxed)
            for index, (_, sample) in enumerate(samples)
        ]
        for variant in range(len(variants))
    ]


def _entry_cache(settings: Settings, models: Models) -> Cache:
    precisions = {models.model: models.precision}
    if settings.has_definer:
        precisions[settings.definer] = models.definer_precision
    return model_cache("entries", __name__, precisions, models.engine_name, settings.model_settings())


def _batches(indices: list[int], samples: Sequence[FormSample]) -> Iterator[list[int]]:
    batch, sentences = [], 0
    for index in indices:
        batch.append(index)
        sentences += len(samples[index][1].contexts)
        if sentences >= _SENTENCES_AT_ONCE or index == indices[-1]:
            yield batch
            batch, sentences = [], 0


def split_senses(
    samples: Sequence[FormSample], settings: Settings, models: Models
) -> tuple[list[np.ndarray], list[np.ndarray], list[Cluster]]:
    """Each sample's context vectors and sense labels, and the clusters of all samples in order."""
    engine = models.engine
    everything = context_vectors(
        models, [each for _, sample in samples for each in sample.contexts], settings
    )
    vectors = np.split(everything, np.cumsum([len(sample.contexts) for _, sample in samples])[:-1])
    labels = [
        cluster(
            own,
            settings.clustering if len(own) >= settings.min_to_cluster else "none",
            settings.epsilon,
            settings.seed,
        )
        for own in vectors
    ]
    clusters = []
    for (form, sample), own_vectors, own in zip(samples, vectors, labels, strict=True):
        centroids = np.array([own_vectors[own == label].mean(0) for label in range(own.max() + 1)])
        nearness = unit(own_vectors) @ unit(centroids).T
        for label in range(len(centroids)):
            members = [sample.contexts[i] for i in np.flatnonzero(own == label)]
            strays = np.flatnonzero((own < 0) & (nearness.argmax(1) == label))
            outliers = [sample.contexts[i] for i in sorted(strays, key=lambda i: -nearness[i, label])]
            contexts = tuple(engine.representatives(members))
            nearest = tuple(engine.representatives(members + outliers)[len(contexts) :])
            clusters.append(
                Cluster(form, contexts, tuple(map(engine.frame, contexts)), nearest, len(members))
            )
    return vectors, labels, clusters


def _build(samples: Sequence[FormSample], variants: Sequence[Settings], models: Models) -> list[list[Entry]]:
    splits = [split_senses(samples, settings, models) for settings in variants]
    clusters = [each for *_, own in splits for each in own]
    paraphrases = iter(METHODS[variants[0].method].paraphrase(models, clusters, variants[0]))
    return [
        [_entry(*each, paraphrases) for each in zip(samples, vectors, labels, strict=True)]
        for vectors, labels, _ in splits
    ]


def _entry(
    drawn: FormSample, vectors: np.ndarray, labels: np.ndarray, paraphrases: Iterator[tuple[Paraphrase, ...]]
) -> Entry:
    form, sample = drawn
    texts = [context.text for context in sample.contexts]
    senses = []
    for label in range(labels.max() + 1):
        members = np.flatnonzero(labels == label)
        centroid = vectors[members].mean(0).astype(np.float16)  # as a lexicon stores it
        central = members[np.argsort(-unit(vectors[members]) @ centroid, kind="stable")[:EXAMPLES]]
        senses.append(Sense(centroid, next(paraphrases), tuple(texts[i] for i in central), len(members)))
    outliers = tuple(texts[index] for index in np.flatnonzero(labels < 0)[:EXAMPLES])
    places = zip(flatten(vectors).tolist(), labels.tolist(), strict=True)
    points = tuple((round(x, 3), round(y, 3), label) for (x, y), label in places)
    return Entry(form, tuple(senses), outliers, points)
