"""SemEval-2022 Task 2B (Tayyar Madabushi et al.): its sentence pairs, and the paraphrases that they imply."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from unidiom.store.digests import digest
from unidiom.text.expressions import normal_form, uses
from unidiom.text.rows import read_rows
from unidiom.text.spans import Context, Span


@dataclass(frozen=True)
class Pair:
    """`expression` is None on rows without one. `is_paraphrase` is known only in the train file."""

    id: str
    lang: str
    expression: str | None
    first: str
    second: str
    is_paraphrase: bool = False


@dataclass(frozen=True)
class Target:
    """A sentence to paraphrase, with its right answers: none, if its paraphrase could not be aligned."""

    expression: str
    sentence: str
    golds: tuple[str, ...] = ()
    id: str = ""

    @cached_property
    def key(self) -> str:
        return digest(self.expression, self.sentence)

    @cached_property
    def spans(self) -> list[Span]:
        return uses(self.sentence, self.expression)

    @property
    def context(self) -> Context | None:
        """The first use; None in the odd sentence that holds the expression only inside longer words."""
        return Context(self.sentence, (spans[0],)) if (spans := self.spans) else None

    @property
    def form(self) -> str | None:
        return normal_form(context.expression) if (context := self.context) else None

    def rewritten(self, paraphrase: str) -> str:
        """Replace every use, as the benchmark's second sentences do."""
        return " ".join(paraphrase.join(self._between()).split())

    def _between(self) -> list[str]:
        edges = [(0, 0), *self.spans, (len(self.sentence), 0)]
        return [self.sentence[left[1] : right[0]] for left, right in pairwise(edges)]

    def aligned(self, second: str) -> "Target":
        """Take as gold what stands in the second sentence where the first has the expression."""
        if not (context := self.context):
            return self
        for parts in (self._between(), [context.before, context.after]):
            if match := re.fullmatch("(.{1,100}?)".join(map(re.escape, parts)), second, re.IGNORECASE):
                return replace(self, golds=(match[1].strip(),))
        return self


def read_pairs(path: Path, is_train: bool = False) -> list[Pair]:
    columns = ["ID", "Language", "MWE1", "sentence1", "sentence2", *(["sim"] if is_train else [])]
    return [
        Pair(
            row["ID"].strip(),
            row["Language"].strip().lower(),
            None if row["MWE1"].strip() in ("None", "") else row["MWE1"].strip(),
            row["sentence1"],
            row["sentence2"],
            is_train and row["sim"].strip() not in ("None", "") and row.number("sim") == 1,
        )
        for row in read_rows(path, columns)
    ]


def incorrect_pairs(pairs: Sequence[Pair]) -> dict[str, str]:
    """Map each incorrect pair's ID to that of the row whose score is its gold.

    An incorrect pair is directly followed by a row with no expression and the same second sentence.
    """
    return {
        pair.id: following.id
        for pair, following in pairwise(pairs)
        if pair.expression and not following.expression and following.second == pair.second
    }


def gold_paraphrases(pairs: Sequence[Pair], is_train: bool = False) -> list[Target]:
    """Every correct pair, whether or not its paraphrase could be aligned."""
    incorrect = incorrect_pairs(pairs)
    return [
        Target(pair.expression, pair.first, id=pair.id).aligned(pair.second)
        for pair in pairs
        if pair.expression and (pair.is_paraphrase if is_train else pair.id not in incorrect)
    ]
