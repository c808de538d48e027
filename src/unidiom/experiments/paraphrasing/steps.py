"""The paper's steps, from file to file. Each file's record holds the settings of the steps so far."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import astuple
from itertools import count

import numpy as np
import pandas as pd

from unidiom.corpus.sampling import Sample
from unidiom.evaluate.answers import Record, write_predictions
from unidiom.evaluate.tasks import read_task
from unidiom.experiments.cells import grid, seeds_of
from unidiom.experiments.paraphrasing.collecting import followed_by, write_frame
from unidiom.lm.models import Models
from unidiom.paraphrase import clustering, generation, paper, paraphraser
from unidiom.paraphrase.building import build_entries, context_vectors, in_batches
from unidiom.paraphrase.lexicon import Lexicon
from unidiom.paraphrase.literal import without_literal
from unidiom.paraphrase.records import Candidate, Cluster
from unidiom.paraphrase.senses import Clustered
from unidiom.paraphrase.settings import Settings
from unidiom.progress import log
from unidiom.text.spans import Context

_SENSE = ["form", "id", "sense"]


def _continued(path: str, made: Record) -> tuple[pd.DataFrame, Record]:
    frame = pd.read_parquet(path)
    record, frame.attrs = followed_by(frame.attrs, made), {}
    return frame, record


def _method(record: Record) -> tuple[Settings, Models]:
    """Of several seeds for reranking, this takes the first."""
    settings = Settings.of(**grid(**{key: record.get(key) for key in Settings.model_fields})[0])
    return settings, Models.of(settings, cached=True)


def _with_model(record: Record, models: Models) -> Record:
    """With the engine and the precision that really ran, which the later steps then follow."""
    log.info("model passes: %d", models.passes)
    return record | {
        "engine": models.engine_name,
        "precision": models.precision,
        "parameters": models.parameters,
    }


def _contexts(rows: pd.DataFrame) -> tuple[Context, ...]:
    return tuple(Context(row.text, ((row.start, row.end),)) for row in rows.itertuples())


def _samples(rows: pd.DataFrame) -> Iterator[tuple[tuple[str, str], pd.DataFrame]]:
    """By form and id. Each sentence of a form that the corpus lacks is a sample by itself."""
    return iter(rows[(rows.id == "") | ~rows.form.isin(rows.form[rows.id == ""])].groupby(["form", "id"]))


def _clustered(vectors: str, clusters: str) -> dict[tuple[str, str], Clustered]:
    rows = pd.read_parquet(vectors).assign(sense=pd.read_parquet(clusters).sense)
    rows.attrs = {}
    return {
        key: Clustered(key[0], _sample(own), np.stack(own.vector), own.sense.to_numpy(int))
        for key, own in _samples(rows)
    }


def _senses(samples: dict[tuple[str, str], Clustered], models: Models) -> Iterator[dict[tuple, Cluster]]:
    """In batches, by form, id and number."""
    for batch in in_batches(list(samples), lambda key: len(samples[key].labels), models):
        yield {
            (*key, n): each for key in batch for n, each in enumerate(samples[key].clusters(models.engine))
        }


def _sample(rows: pd.DataFrame) -> Sample:
    return Sample(_contexts(rows), bool(rows.relaxed.any()))


def embed(out: str, contexts: str, made: Record) -> None:
    rows, record = _continued(contexts, made)
    settings, models = _method(record)
    if settings.drop_literal:
        for form, own in rows[rows.id == ""].groupby("form"):
            kept = without_literal(form, sample := _sample(own), settings, models.device).contexts
            rows = rows.drop(own.index[[each not in kept for each in sample.contexts]])
        rows = rows.reset_index(drop=True)  # the later steps join their files by position
    batches = in_batches(_contexts(rows), lambda _: 1, models)
    vectors = [vector for batch in batches for vector in context_vectors(models, batch, settings)]
    write_frame(out, rows.assign(vector=vectors), _with_model(record, models))


def cluster(out: str, vectors: str, made: Record) -> None:
    rows, record = _continued(vectors, made)
    settings, _ = _method(record)
    how = settings.clustering, settings.epsilon, settings.seed, settings.min_to_cluster
    senses = [own.assign(sense=clustering.cluster(np.stack(own.vector), *how)) for _, own in _samples(rows)]
    write_frame(out, pd.concat([rows[:0].assign(sense=0), *senses]).drop(columns="vector"), record)


def generate(out: str, vectors: str, clusters: str, made: Record) -> None:
    _, record = _continued(clusters, made)
    settings, models = _method(record)
    rows = []
    for senses in _senses(_clustered(vectors, clusters), models):
        found = generation.generate(models.engine, list(senses.values()), settings)
        rows += [(*key, *astuple(each)) for key, own in zip(senses, found, strict=True) for each in own]
    candidates = pd.DataFrame(rows, columns=[*_SENSE, "text", "tokens", "inner"])
    write_frame(out, candidates, _with_model(record, models))


def rerank(out: str, lexicon: str, vectors: str, clusters: str, candidates: str, made: Record) -> None:
    """The lexicon has the first seed's ranking of the corpus's forms. `out` has every ranking."""
    rows, record = _continued(candidates, made)
    settings, models = _method(record)
    samples, proposed = _clustered(vectors, clusters), defaultdict(list)
    for form, id_, sense, text, tokens, inner in rows.itertuples(index=False):
        proposed[form, id_, sense].append(Candidate(text, tuple(tokens.tolist()), inner))
    runs: dict[int, dict] = {seed: {} for seed in seeds_of(record)}
    if settings.rerank == "none":  # so no model is loaded
        runs[0] = {key: paper.ranked(each.scored() for each in own) for key, own in proposed.items()}
    else:
        for senses, seed in ((own, seed) for own in _senses(samples, models) for seed in runs):
            seeded = settings.model_copy(update={"rerank_seed": seed})
            found = paper.rerank(models.engine, [*senses.values()], [proposed[key] for key in senses], seeded)
            runs[seed] |= dict(zip(senses, found, strict=True))
    ranked = [(seed, *key, *astuple(each)) for seed, run in runs.items() for key in run for each in run[key]]
    columns = ["seed", *_SENSE, "text", "score", "inner", "outer"]
    write_frame(out, pd.DataFrame(ranked, columns=columns), _with_model(record, models))
    first = runs[settings.rerank_seed]
    known = [(form, own) for (form, id_), own in samples.items() if not id_]
    entries = {form: own.entry(first.get((form, "", n), ()) for n in count()) for form, own in known}
    Lexicon(settings, entries, tuple(sorted(record["coverage"].keys() - entries))).save(lexicon)


def retrieve(out: str, record: str, task: str, vectors: str, ranked: str, lexicon: str, made: Record) -> None:
    rows, whole = _continued(ranked, made)
    settings, models = _method(whole)
    entries, texts = Lexicon.load(lexicon).entries, rows.groupby(["seed", *_SENSE]).text.agg(list).to_dict()
    places, senses = {}, {}
    for row in pd.read_parquet(vectors).query("id != ''").itertuples():
        places[row.id] = row.form, row.id, 0
        if entry := paper.entry_of(entries, row.form, settings):
            senses[row.id] = int(paraphraser.sense_nearness(entry, row.vector, models).argmax())
            places[row.id] = entry.form, "", senses[row.id]
    runs = {
        seed: {id_: texts.get((seed, *key), []) for id_, key in places.items()} for seed in seeds_of(whole)
    }
    write_predictions(out, record, read_task(task), runs, whole, senses)


def best(out: str, record: str, lexicon: str, task: str, contexts: str, made: Record) -> None:
    """As `unidiom build` and then `unidiom paraphrase` do it."""
    rows, whole = _continued(contexts, made)
    settings, models = _method(whole)
    samples = [(form, _sample(own)) for form, own in rows[rows.id == ""].groupby("form")]
    entries = {entry.form: entry for entry in build_entries(samples, settings, models)}
    built, items = Lexicon(settings, entries, tuple(sorted({*rows.form} - {*entries}))), rows[rows.id != ""]
    built.save(lexicon)
    results = dict(zip(items.id, paraphraser.retrieve(built, models, _contexts(items)), strict=True))
    texts = {id_: [each.text for each in result.paraphrases] for id_, result in results.items()}
    senses = {id_: result.sense for id_, result in results.items() if result.sense is not None}
    write_predictions(out, record, read_task(task), {0: texts}, _with_model(whole, models), senses)
