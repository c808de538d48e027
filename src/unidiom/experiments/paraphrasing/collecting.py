"""Scan each shard on its own, then merge what the shards gave into one sample for each form."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import pandas as pd

from unidiom.corpus.collect import scan, tidy
from unidiom.corpus.sampling import Pool
from unidiom.corpus.settings import Collection, Scan
from unidiom.evaluate.answers import Record
from unidiom.evaluate.semeval import Target
from unidiom.evaluate.tasks import read_task, task_of
from unidiom.store.atomic import atomic_path, read_json, write_json
from unidiom.store.digests import digest


def scan_shard(out: str, shard: str, forms: str, lang: str, made: Record) -> None:
    pools = scan([Path(shard)], read_json(forms), lang, Scan(**{key: made[key] for key in Scan.model_fields}))
    write_json(out, {form: texts for form, pool in pools.items() if any(texts := pool.texts())})


@dataclass(frozen=True)
class _Overlapping:
    """Holds every text that is one of these sentences, or a paragraph around one, or a piece of one."""

    sentences: set[str]

    def __contains__(self, text: object) -> bool:
        lowered = str(text).lower()
        return any(sentence in lowered or lowered in sentence for sentence in self.sentences)


def _merged(
    scans: Iterable[str], targets: Iterable[Target], settings: Scan
) -> Iterator[tuple[Pool, _Overlapping]]:
    """Each form's pool over all shards, with the benchmark's own sentences, which must stay out."""
    own = defaultdict(set)
    for target in targets:
        own[target.form].add(tidy(target.sentence).lower())
    pools = {form: Pool(form, settings) for form in sorted(filter(None, own))}
    for found in map(read_json, scans):
        for form in found.keys() & pools:
            pools[form].merge(*found[form])
    return ((pool, _Overlapping(own[form])) for form, pool in pools.items())


def count_sentences(
    out: str, scans: Iterable[str], files: Mapping[str, str], benchmark: str, lang: str, pool: int
) -> None:
    """How many distinct sentences the corpus has for each form of any split, before the filters."""
    splits = files.keys() - {"scans"}
    targets = [target for split in splits for target in task_of(files, benchmark, split, lang).whole]
    pools = _merged(scans, targets, Scan(pool=pool))
    write_json(out, {each.form: sum(text not in own for text in chain(*each.texts())) for each, own in pools})


def draw_contexts(out: str, scans: Iterable[str], task: str, made: Record) -> None:
    """The task's sentences follow the corpus's, with their ids. No sample may hold one of the split's."""
    asked = read_task(task)
    collection = Collection(**{key: made[key] for key in Collection.model_fields})
    pools = _merged(scans, asked.whole, collection)
    samples = {pool.form: pool.sample(collection, asked.lang, own) for pool, own in pools}
    items = [(each.form, each.id, each.context) for each in asked.sentences(made.get("shard")) if each.form]
    forms = sorted({form for form, *_ in items})
    rows = [(form, "", context) for form in forms for context in samples[form].contexts] + items
    contexts = pd.DataFrame(
        [(form, id_, each.text, *each.spans[0], samples[form].relaxed) for form, id_, each in rows if each],
        columns=["form", "id", "text", "start", "end", "relaxed"],
    )
    coverage = {form: [len(samples[form].contexts), samples[form].relaxed] for form in forms}
    corpus = digest([[each.text for each in sample.contexts] for sample in samples.values()])[:8]
    write_frame(out, contexts, made | {"corpus": corpus, "coverage": coverage})


def write_frame(path: str, frame: pd.DataFrame, record: Record) -> None:
    frame.attrs = record
    with atomic_path(path) as temporary:
        frame.to_parquet(temporary)


def followed_by(record: Record, made: Record) -> Record:
    """The record of a step that builds on another's result."""
    code = digest(record.get("code"), made["code"])
    return record | made | {"code": code, "libraries": record.get("libraries", {}) | made["libraries"]}
