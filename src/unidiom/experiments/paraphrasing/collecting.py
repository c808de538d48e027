"""Scan each shard on its own, then merge what the shards gave into one sample for each form."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from unidiom.corpus.collect import scan, tidy
from unidiom.corpus.sampling import Collection, Pool, Sample, Scan
from unidiom.experiments.paraphrasing.tasks import read_task
from unidiom.store.atomic import read_json, write_json
from unidiom.text.spans import Context


@dataclass(frozen=True)
class _Overlapping:
    """Holds every text that is one of these sentences, or a paragraph around one, or a piece of one."""

    sentences: list[str]

    def __contains__(self, text: object) -> bool:
        lowered = str(text).lower()
        return any(sentence in lowered or lowered in sentence for sentence in self.sentences)


def _sentences_by_form(gold: Iterable[str]) -> dict[str, list[str]]:
    forms = defaultdict(list)
    for target in (target for path in gold for target in read_task(path).sentences):
        if form := target.form:
            forms[form].append(tidy(target.sentence).lower())
    return dict(sorted(forms.items()))


def scan_shard(out: str, shard: str, gold: Iterable[str], lang: str, settings: dict[str, Any]) -> None:
    pools = scan([Path(shard)], list(_sentences_by_form(gold)), lang, Scan(**settings))
    write_json(out, {form: texts for form, pool in pools.items() if any(texts := pool.texts())})


def draw_contexts(out: str, scans: Iterable[str], gold: str, settings: dict[str, Any]) -> None:
    """No sample may hold one of the split's own sentences."""
    collection, own = Collection(**settings), _sentences_by_form([gold])
    pools = {form: Pool(form, collection) for form in own}
    for path in scans:
        for form, texts in read_json(path).items():
            if form in pools:
                pools[form].merge(*texts)
    samples = {form: pool.sample(collection, _Overlapping(own[form])) for form, pool in pools.items()}
    write_json(
        out,
        {
            form: [[(context.text, *context.spans[0]) for context in sample.contexts], sample.relaxed]
            for form, sample in samples.items()
        },
    )


def read_contexts(path: str) -> dict[str, Sample]:
    return {
        form: Sample(tuple(Context(text, ((start, end),)) for text, start, end in contexts), relaxed)
        for form, (contexts, relaxed) in read_json(path).items()
    }
