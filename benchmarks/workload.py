"""The real expressions and sentences that the paraphrasing benchmarks share."""

from pathlib import Path

from unidiom.corpus.collect import scan
from unidiom.corpus.sampling import Sample
from unidiom.corpus.settings import Collection
from unidiom.corpus.shards import list_shards
from unidiom.evaluate.semeval import gold_paraphrases, read_pairs
from unidiom.store.digests import stable_hash


class Workload:
    """SemEval's English forms in a seeded order: dev and eval, which the corpus covers best, then train."""

    def __init__(self, mirror: Path) -> None:
        folder = mirror / "semeval2022/SubTaskB/EvaluationData"
        self.mirror = mirror
        pairs = (pair for split in ("dev", "eval") for pair in read_pairs(folder / f"{split}.csv"))
        self.targets = gold_paraphrases([pair for pair in pairs if pair.lang == "en"])
        train = read_pairs(folder.parent / "TrainData/train_data.csv", is_train=True)
        more = gold_paraphrases([pair for pair in train if pair.lang == "en"], is_train=True)
        first, rest = ({target.form for target in own if target.form} for own in (self.targets, more))
        forms = [*sorted(first, key=stable_hash), *sorted(rest - first, key=stable_hash)]
        self.targets += [target for target in more if target.form not in first]
        self.shards = list_shards([mirror / "corpus/en"])
        self._pools = scan(self.shards, forms, "en", Collection())

    def samples(self, forms: int, sentences: int) -> list[tuple[str, Sample]]:
        """The first forms that have that many sentences."""
        settings = Collection(max_sentences=sentences, min_sentences=sentences)
        drawn = [(form, pool.sample(settings, "en")) for form, pool in self._pools.items()]
        return [(form, sample) for form, sample in drawn if len(sample.contexts) == sentences][:forms]
