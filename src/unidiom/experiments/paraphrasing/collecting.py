"""Scan each shard on its own, then merge what the shards gave into one sample for each form."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from unidiom.corpus.collect import scan, tidy
from unidiom.corpus.sampling import Collection, Pool, Sample, Scan
from unidiom.evaluate.semeval import Target
from unidiom.experiments.paraphrasing.tasks import pairs_of
from unidiom.store.atomic import read_json, write_json
from unidiom.text.spans import Context


@dataclass(frozen=True)
class _Overlapping:
    """Holds every text that is one of these sentences, or a paragraph around one, or a piece of one."""

    sentences: list[str]

    def __contains__(self, text: object) -> bool:
        lowered = str(text).lower()
        return any(sentence in lowered or lowered in sentence for sentence in self.sentences)


def list_forms(out: Path, lang: str, splits: list[str]) -> None:
    """Each surface form in the benchmark, with the benchmark's own sentences, which no sample may hold."""
    forms = defaultdict(set)
    for pair in (pair for path in splits for pair in pairs_of(path, lang)):
        if pair.expression and (form := Target(pair.expression, pair.first).form):
            forms[form].add(tidy(pair.first).lower())
    write_json(out, {form: sorted(forms[form]) for form in sorted(forms)})


def scan_shard(out: Path, shard: str, forms: str, lang: str, settings: dict[str, Any]) -> None:
    pools = scan([Path(shard)], list(read_json(forms)), lang, Scan(**settings))
    write_json(out, {form: texts for form, pool in pools.items() if any(texts := pool.texts())})


def draw_samples(out: Path, scans: list[str], forms: str, settings: dict[str, Any]) -> None:
    collection, benchmark = Collection(**settings), read_json(forms)
    pools = {form: Pool(form, collection) for form in benchmark}
    for path in scans:
        for form, texts in read_json(path).items():
            pools[form].merge(*texts)
    samples = {form: pool.sample(collection, _Overlapping(benchmark[form])) for form, pool in pools.items()}
    write_json(
        out,
        {
            form: [[(context.text, *context.spans[0]) for context in sample.contexts], sample.relaxed]
            for form, sample in samples.items()
        },
    )


def read_samples(path: str) -> dict[str, Sample]:
    return {
        form: Sample(tuple(Context(text, ((start, end),)) for text, start, end in contexts), relaxed)
        for form, (contexts, relaxed) in read_json(path).items()
    }
