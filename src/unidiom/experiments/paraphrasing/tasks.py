"""A task is what one language's split of a benchmark asks of a system, after its cap."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass
from functools import cache
from pathlib import Path

from unidiom.errors import UnidiomError
from unidiom.evaluate.semeval import Pair, Target, gold_paraphrases, read_pairs
from unidiom.evaluate.sts import Gold, read_gold, reconstruct_gold
from unidiom.evaluate.sts_corpora import read_scored_pairs
from unidiom.store.atomic import read_json, write_json
from unidiom.store.digests import stable_hash
from unidiom.text.rows import read_rows


@dataclass(frozen=True)
class Task:
    """`targets` hold the gold paraphrases. `pairs` and `gold` are for STS, which only dev and test have."""

    lang: str
    split: str
    cap: str
    targets: list[Target]
    pairs: list[Pair]
    gold: list[Gold]
    is_reconstructed: bool

    @property
    def sentences(self) -> list[Target]:
        """Each sentence to paraphrase, once."""
        in_pairs = [Target(pair.expression, pair.first) for pair in self.pairs if pair.expression]
        return list({target.key: target for target in [*self.targets, *in_pairs]}.values())

    def shard(self, index: int, count: int) -> list[Target]:
        return [target for target in self.sentences if stable_hash(target.expression) % count == index]


@cache
def read_task(path: str) -> Task:
    lang, split, cap, targets, pairs, gold, is_reconstructed = read_json(path)
    rows = [Target(*row) for row in targets], [Pair(*row) for row in pairs], [Gold(*row) for row in gold]
    return Task(lang, split, cap, *rows, is_reconstructed)


def read_benchmark(path: str) -> list[Target]:
    """A user's own gold paraphrases."""
    targets = []
    for row in read_rows(path, ["sentence", "expression", "paraphrase"]):
        target = Target(*(row[column].strip() for column in ("expression", "sentence", "paraphrase")))
        if not (target.expression and target.gold):
            raise row.error("give both an expression and its paraphrase")
        if not target.context:
            raise row.error(f"the sentence does not hold {target.expression!r}; write it as it stands there")
        targets.append(target)
    if not targets:
        raise UnidiomError(f"{path} has no rows under its header")
    return targets


def _chosen(names: Iterable[str], count: int | None, seed: int) -> set[str]:
    """A smaller cap chooses among what a larger one chose, so their model passes are shared."""
    return set(sorted(set(names), key=lambda name: stable_hash(seed, name))[:count])


def write_task(
    out: str,
    files: Mapping[str, str],
    benchmark: str,
    split: str,
    lang: str,
    expressions: int | None,
    pairs: int | None,
    seed: int,
) -> None:
    """STS gold is read from the file `sts_gold`, or rebuilt from the files `general_*`, if any."""
    sts_pairs: list[Pair] = []
    everything: list[Target] = []
    for name in split.split("+"):
        if benchmark == "semeval":
            sts_pairs += (
                own := [pair for pair in read_pairs(Path(files[name]), name == "train") if pair.lang == lang]
            )
        everything += (
            gold_paraphrases(own, name == "train") if benchmark == "semeval" else read_benchmark(files[name])
        )
    types = _chosen((target.expression for target in everything), expressions, seed)
    targets = [target for target in everything if target.expression in types]
    order = sorted(range(len(targets)), key=lambda index: stable_hash(seed, targets[index].key))
    targets = [targets[index] for index in sorted(order[:pairs])]
    is_capped = len(targets) < len(everything)

    general = [
        pair
        for name, path in files.items()
        if name.startswith("general")
        for pair in read_scored_pairs(Path(path))
    ]
    gold = reconstruct_gold(sts_pairs, general) if general else []
    if "sts_gold" in files:
        gold = [row for row in read_gold(Path(files["sts_gold"])) if row.lang == lang]
    if is_capped:
        gold = _capped_gold(gold, sts_pairs, targets, seed)
    if is_capped or not gold:
        needed = {name for row in gold for name in (row.id, row.other)}
        sts_pairs = [pair for pair in sts_pairs if pair.id in needed]

    limits = [f"{limit} {name}" for name, limit in (("expressions", expressions), ("pairs", pairs)) if limit]
    cap = " and ".join(limits) if is_capped else ""
    write_json(out, astuple(Task(lang, split, cap, targets, sts_pairs, gold, bool(general))))


def _capped_gold(
    gold: Sequence[Gold], pairs: Sequence[Pair], targets: Sequence[Target], seed: int
) -> list[Gold]:
    """The rows of the kept sentences, and the same share of general rows, so that "All" keeps its mix."""
    sentences = {(target.expression, target.sentence) for target in targets}
    kept = {pair.id for pair in pairs if (pair.expression, pair.first) in sentences}
    general = [row.id for row in gold if row.is_general]
    share = len(kept) / max(1, len(gold) - len(general))
    kept |= _chosen(general, round(share * len(general)), seed)
    return [row for row in gold if row.id in kept]
