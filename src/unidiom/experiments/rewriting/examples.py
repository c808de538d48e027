"""The benchmarks' uses as a judge is given them, and the model-written uses that fill their gaps."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from pathlib import Path

from unidiom.evaluate.idiomaticity import Example, read_magpie, read_task_a
from unidiom.evaluate.sampling import part_of, sample
from unidiom.find.finder import Finder
from unidiom.lm.judging.evidence import Case, Meaning
from unidiom.rewrite.dictionaries.dictionary import built_in
from unidiom.text.rows import read_rows
from unidiom.text.spans import Context

_WRITTEN = Path(__file__).with_name("written")
_MARKS = ("", "", "", "", "", "", "", '"')  # each template is filled once for each


def unseen_uses(
    files: Mapping[str, str], lang: str, size: int | None, seed: int
) -> dict[tuple[str, str], list[Example]]:
    """By benchmark and split: a sample of MAGPIE's test idioms if `files` has it, then SemEval's dev file."""
    benchmarks = {}
    if "magpie" in files:
        tested = (use for use in read_magpie(files["magpie"]) if part_of(use.idiom) == "test")
        benchmarks["magpie", "test"] = sample(tested, size, seed)
    return benchmarks | {("semeval-2a", "dev"): list(read_task_a(files["dev"], lang, files["dev-gold"]))}


def cases_of(examples: Sequence[Example], lang: str) -> list[Case]:
    """With the meanings of the longest headword that covers most of the idiom, or with none."""
    listed: dict[str, list[Meaning]] = defaultdict(list)
    for sense in built_in(lang):
        listed[sense.expression].append(sense.paraphrases)
    find = Finder(list(listed), lang)

    def meanings(idiom: str) -> tuple[Meaning, ...]:
        match = max(find(idiom), key=lambda match: len(match.text), default=None)
        covers = match and 2 * (match.context.end - match.context.start) > len(idiom)
        return tuple(listed[match.seed if match and covers and not listed[idiom] else idiom])

    known = {idiom: meanings(idiom) for idiom in {example.idiom for example in examples}}
    return [Case(example.context, example.idiom, known[example.idiom]) for example in examples]


def written_uses(lang: str) -> Iterator[tuple[Case, int | None]]:
    """Each with the index of its meaning, or with None if it is literal."""
    rows = list(read_rows(_WRITTEN / f"{lang}.tsv", ["expression", "answer", "sentence"], comments=True))
    for row in rows:
        own = (each["answer"] for each in rows if each["expression"] == row["expression"])
        answers = [answer for answer in dict.fromkeys(own) if answer != "literal"]
        case = Case(_marked(row["sentence"]), row["expression"], tuple(tuple(a.split("; ")) for a in answers))
        yield case, answers.index(row["answer"]) if row["answer"] in answers else None


def written_mentions(lang: str, like: Sequence[Case], seed: int) -> Iterator[tuple[Case, str]]:
    """Sentences about the idioms of other cases, each with its template."""
    chance, idioms = random.Random(seed), sorted({(case.idiom, case.meanings) for case in like})
    for template in (_WRITTEN / f"{lang}-mentions.txt").read_text("utf-8").splitlines()[1:]:
        for mark in _MARKS:
            idiom, meanings = chance.choice(idioms)
            shown = idiom[0].upper() + idiom[1:] if template.startswith("[") else idiom
            sentence = template.replace("[]", f"{mark}[{shown}]{mark}")
            yield Case(_marked(sentence), idiom, meanings), template


def _marked(sentence: str) -> Context:
    pieces = re.split(r"[\[\]]", sentence)
    return Context("".join(pieces), tuple(pairwise(accumulate(map(len, pieces), initial=0)))[1::2])
