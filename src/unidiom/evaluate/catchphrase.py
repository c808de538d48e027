"""CATCHPHRASE (Sweed and Shahaf 2021): does a sentence allude to a famous quotation?"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from unidiom.errors import UnidiomError
from unidiom.evaluate.cupt import Counts
from unidiom.text.reading import TextFile


class Example(NamedTuple):
    seed: str
    sentence: str
    label: bool


class Metrics(NamedTuple):
    precision: float
    recall: float
    f: float
    accuracy: float


def read_examples(path: str | Path) -> list[Example]:
    """Rows of `seed,sentence,label`, with no header. Quotation marks are ordinary text."""
    file, examples = TextFile(path), []
    for number, text, _ in file:
        if text.strip():
            seed, _, rest = text.partition(",")
            sentence, comma, label = rest.rpartition(",")
            if not (seed.strip() and comma and label.strip() in ("0", "1")):
                raise file.error(number, "write seed,sentence,label with a label of 0 or 1")
            examples.append(Example(seed.strip(), sentence.strip(), label.strip() == "1"))
    if not examples:
        raise UnidiomError(f"{file.name} holds no rows; write seed,sentence,label")
    return examples


def score(examples: Sequence[Example], predictions: Sequence[bool]) -> Metrics:
    pairs = [(example.label, bool(said)) for example, said in zip(examples, predictions, strict=True)]
    counts = Counts(pairs.count((True, True)), sum(said for _, said in pairs), sum(gold for gold, _ in pairs))
    return Metrics(counts.precision, counts.recall, counts.f, sum(a == b for a, b in pairs) / len(pairs))
