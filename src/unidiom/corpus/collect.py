"""From shards to a sample of contexts for each form."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from unidiom.corpus.sampling import Pool, Sample
from unidiom.corpus.scanning import Scanner
from unidiom.corpus.settings import Collection, Scan
from unidiom.corpus.shards import read_blocks
from unidiom.progress import log, track
from unidiom.text.sentences import split_sentences


def tidy(text: str) -> str:
    """The spelling in which contexts are kept and compared."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def scan(shards: Sequence[Path], forms: Sequence[str], lang: str, settings: Scan) -> dict[str, Pool]:
    scanner = Scanner(forms)
    pools = {form: Pool(form, settings) for form in forms}
    for shard in shards:
        skipped: Counter[str] = Counter()
        for block in track(read_blocks(shard, skipped, settings.field, settings.encoding), shard.name):
            for line, promising in scanner.scan(block):
                line = tidy(line)
                for text in split_sentences(line, lang) if settings.unit == "sentence" else [line]:
                    for form in promising:
                        pools[form].offer(text)
        for reason, count in skipped.items():
            log.warning("%s: skipped %d line(s) %s", shard, count, reason)
    return pools


def collect(
    shards: Sequence[Path], forms: Sequence[str], lang: str, settings: Collection
) -> dict[str, Sample]:
    return {form: pool.sample(settings, lang) for form, pool in scan(shards, forms, lang, settings).items()}
