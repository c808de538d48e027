"""A task is what one language's split of a benchmark asks of a system, after its cap."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import TypeAdapter

from unidiom.errors import UnidiomError
from unidiom.evaluate.semeval import Pair, Target, gold_paraphrases, read_pairs
from unidiom.evaluate.sts import Gold, read_gold, reconstruct_gold
from unidiom.evaluate.sts_corpora import read_scored_pairs
from unidiom.store.atomic import read_json, write_json, write_text
from unidiom.store.digests import stable_hash
from unidiom.text.rows import read_rows

_BETWEEN_ANSWERS = re.compile(r"[;|\n]|\s/\s")


@dataclass(frozen=True)
class Task:
    """`targets` hold the gold paraphrases. `pairs` and `gold` are for STS, which only dev and test have.

    `whole` has every row with an expression, whatever the cap.
    """

    benchmark: str
    split: str
    lang: str
    whole: list[Target]
    targets: list[Target]
    pairs: list[Pair]
    gold: list[Gold]
    is_reconstructed: bool = False
    cap: str = ""

    def sentences(self, shard: str | None = None) -> list[Target]:
        """Each sentence to paraphrase, once. A shard, such as `2-of-8`, has those of some expressions."""
        number, count = map(int, (shard or "1-of-1").split("-of-"))
        distinct = {target.key: target for target in [*_with_expression(self.pairs), *self.targets]}
        return [each for each in distinct.values() if stable_hash(each.expression) % count == number - 1]

    def capped(
        self,
        cap: str,
        expressions: int | None,
        pairs: int | None,
        seed: int,
        forms: Container[str | None] | None = None,
    ) -> "Task":
        """A seeded choice of expression types, and of pairs among theirs. All must be of the `forms`."""
        own = [target for target in self.targets if forms is None or target.form in forms]
        types = _chosen((target.expression for target in own), expressions, seed)
        own = [target for target in own if target.expression in types]
        order = sorted(range(len(own)), key=lambda index: stable_hash(seed, own[index].key))
        targets = [own[index] for index in sorted(order[:pairs])]
        if len(targets) == len(self.targets):
            return self
        # The rows of the kept sentences, and the same share of general rows, so that "All" keeps its mix.
        keys = {target.key for target in targets}
        kept = {target.id for target in _with_expression(self.pairs) if target.key in keys}
        general = [row.id for row in self.gold if row.is_general]
        share = len(kept) / max(1, len(self.gold) - len(general))
        kept |= _chosen(general, round(share * len(general)), seed)
        gold = [row for row in self.gold if row.id in kept]
        kept |= {row.other for row in gold if row.other}
        rows = [pair for pair in self.pairs if pair.id in kept]
        return replace(self, targets=targets, pairs=rows, gold=gold, cap=cap)


_TASK = TypeAdapter(Task)


def read_task(path: str) -> Task:
    return _TASK.validate_json(Path(path).read_bytes())


def _chosen(names: Iterable[str], count: int | None, seed: int) -> set[str]:
    """A smaller cap chooses among what a larger one chose, so their model passes are shared."""
    return set(sorted(set(names), key=lambda name: stable_hash(seed, name))[:count])


def _with_expression(pairs: Sequence[Pair]) -> list[Target]:
    return [Target(pair.expression, pair.first, id=pair.id) for pair in pairs if pair.expression]


def read_benchmark(path: str) -> list[Target]:
    """A user's own gold paraphrases. Without a column `id`, rows are numbered from 1."""
    targets: dict[str, Target] = {}
    for number, row in enumerate(
        read_rows(path, ["sentence", "expression", "paraphrase"], optional=["id"]), 1
    ):
        golds = tuple(filter(None, map(str.strip, _BETWEEN_ANSWERS.split(row["paraphrase"]))))
        target = Target(
            row["expression"].strip(), row["sentence"].strip(), golds, row["id"].strip() or str(number)
        )
        if not (target.expression and golds):
            raise row.error("give both an expression and its paraphrase")
        if "," in row["paraphrase"] and not _BETWEEN_ANSWERS.search(row["paraphrase"]):
            raise row.error("part several answers with ; or, if the comma belongs to one, end it with ;")
        if not target.context:
            raise row.error(f"the sentence does not hold {target.expression!r}; write it as it stands there")
        if targets.setdefault(target.id, target) is not target:
            raise row.error(f"the id {target.id} appears twice; give each row its own")
    if not targets:
        raise UnidiomError(f"{path} has no rows under its header")
    return list(targets.values())


def task_of(files: Mapping[str, str], benchmark: str, split: str, lang: str) -> Task:
    """`files` are by split. STS gold is read from `sts_gold`, or rebuilt from any files `general_*`."""
    if benchmark != "semeval":
        targets = read_benchmark(files[split])
        return Task(benchmark, split, lang, targets, targets, [], [])
    pairs, targets = [], []
    for name in split.split("+"):
        prefix = "" if name == split else f"{name}:"  # the splits use some of the same IDs
        rows = (pair for pair in read_pairs(Path(files[name]), name == "train") if pair.lang == lang)
        pairs += (own := [replace(pair, id=prefix + pair.id) for pair in rows])
        targets += gold_paraphrases(own, name == "train")
    corpora = [Path(path) for name, path in files.items() if name.startswith("general")]
    gold = (
        reconstruct_gold(pairs, (pair for path in corpora for pair in read_scored_pairs(path)))
        if corpora
        else []
    )
    if "sts_gold" in files:
        gold = [row for row in read_gold(Path(files["sts_gold"])) if row.lang == lang]
    return Task(
        benchmark, split, lang, _with_expression(pairs), targets, pairs if gold else [], gold, bool(corpora)
    )


def write_task(
    out: str, files: Mapping[str, str], benchmark: str, split: str, lang: str, cap: str, limits: Mapping
) -> None:
    """A cap with `min_sentences` needs the file `counts`, of the corpus's sentences for each form."""
    task, forms = task_of(files, benchmark, split, lang), None
    if limits["min_sentences"] or limits["min_pairs"]:
        counts = read_json(files["counts"]) if limits["min_sentences"] else {}
        pairs = Counter(target.form for target in task.targets).items()
        forms = {
            form
            for form, count in pairs
            if count >= limits["min_pairs"] and counts.get(form, 0) >= limits["min_sentences"]
        }
        if not forms:
            raise UnidiomError(f"no form of {lang} {split} is left under the cap {cap}; loosen it")
    task = task.capped(cap, limits["expressions"], limits["pairs"], limits["seed"], forms)
    write_text(out, _TASK.dump_json(task, indent=1).decode())


def list_forms(out: str, files: Mapping[str, str], benchmark: str, lang: str) -> None:
    """Those of all splits, so that one pass over the corpus serves every table."""
    forms = {target.form for split in files for target in task_of(files, benchmark, split, lang).whole}
    write_json(out, sorted(filter(None, forms)))
