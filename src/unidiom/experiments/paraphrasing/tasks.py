"""A task is what one language's split asks of a system, after its cap."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass
from functools import cache
from pathlib import Path

from unidiom.evaluate.semeval import Pair, Target, gold_paraphrases, read_pairs
from unidiom.evaluate.sts import Gold, read_gold, reconstruct_gold
from unidiom.evaluate.sts_corpora import read_scored_pairs
from unidiom.store.atomic import read_json, write_json
from unidiom.store.digests import stable_hash


@dataclass(frozen=True)
class Task:
    """`targets` hold the gold paraphrases. `pairs` and `gold` are for STS, which train does not have.

    `tuning_types` are the expressions of dev and eval.
    """

    lang: str
    split: str
    cap: str
    targets: list[Target]
    pairs: list[Pair]
    gold: list[Gold]
    tuning_types: list[str]
    is_reconstructed: bool

    @property
    def sentences(self) -> list[Target]:
        """Each sentence to paraphrase, once."""
        in_pairs = [Target(pair.expression, pair.first) for pair in self.pairs if pair.expression]
        return list({target.key: target for target in [*self.targets, *in_pairs]}.values())


@cache
def read_task(path: str) -> Task:
    lang, split, cap, targets, pairs, gold, *rest = read_json(path)
    rows = [Target(*row) for row in targets], [Pair(*row) for row in pairs], [Gold(*row) for row in gold]
    return Task(lang, split, cap, *rows, *rest)


def _chosen(names: Iterable[str], count: int | None, seed: int) -> set[str]:
    """A smaller cap chooses among what a larger one chose, so their model passes are shared."""
    return set(sorted(set(names), key=lambda name: stable_hash(seed, name))[:count])


def pairs_of(path: str, lang: str, is_train: bool = False) -> list[Pair]:
    return [pair for pair in read_pairs(Path(path), is_train) if pair.lang == lang]


def write_task(
    out: Path,
    lang: str,
    splits: dict[str, str],
    tuning_splits: list[str],
    gold_file: str | None,
    general: list[str],
    expressions: int | None,
    pairs: int | None,
    seed: int,
) -> None:
    """STS gold is read from `gold_file`, or rebuilt with the `general` corpora, or there is none."""
    rows = {split: pairs_of(path, lang, split == "train") for split, path in splits.items()}
    everything = [target for split, own in rows.items() for target in gold_paraphrases(own, split == "train")]
    types = _chosen((target.expression for target in everything), expressions, seed)
    targets = [target for target in everything if target.expression in types]
    order = sorted(range(len(targets)), key=lambda index: stable_hash(seed, targets[index].key))
    targets = [targets[index] for index in sorted(order[:pairs])]
    is_capped = len(targets) < len(everything)

    sts_pairs, gold = [pair for own in rows.values() for pair in own], []
    if gold_file:
        gold = [row for row in read_gold(Path(gold_file)) if row.lang == lang]
    elif general:
        gold = reconstruct_gold(
            sts_pairs, [pair for path in general for pair in read_scored_pairs(Path(path))]
        )
    if is_capped:
        gold = _capped_gold(gold, sts_pairs, targets, seed)
    if is_capped or not gold:
        needed = {name for row in gold for name in (row.id, row.other)}
        sts_pairs = [pair for pair in sts_pairs if pair.id in needed]

    limits = [f"{limit} {name}" for name, limit in (("expressions", expressions), ("pairs", pairs)) if limit]
    cap = " and ".join(limits) if is_capped else ""
    tuning_types = {
        pair.expression for path in tuning_splits for pair in pairs_of(path, lang) if pair.expression
    }
    task = Task(lang, "+".join(splits), cap, targets, sts_pairs, gold, sorted(tuning_types), bool(general))
    write_json(out, astuple(task))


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
