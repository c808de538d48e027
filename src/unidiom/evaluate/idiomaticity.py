"""Uses that people labelled idiomatic or literal: MAGPIE (Haagsma et al. 2020), and SemEval-2022 Task 2A."""

import re
import tarfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from unidiom.errors import UnidiomError, first_line
from unidiom.evaluate.detokenizing import detokenized
from unidiom.text.expressions import normal_form, occurrences
from unidiom.text.rows import read_rows
from unidiom.text.spans import Context
from unidiom.text.tokens import word_spans, words

_MAGPIE_FILE = re.compile(r"(.*/)?magpie/inputs/\d+\.tsv")
_SUFFIXES = ("", "s", "es")


@dataclass(frozen=True)
class Example:
    idiom: str
    context: Context
    is_idiomatic: bool

    @property
    def text(self) -> str:
        return self.context.text


def read_magpie(archive: str | Path) -> Iterator[Example]:
    """From a tar archive that holds `magpie/inputs/`, in the form of Dankers et al. 2022."""
    try:
        with tarfile.open(archive) as members:
            for member in members:
                if _MAGPIE_FILE.fullmatch(member.name) and (file := members.extractfile(member)):
                    rows = (line.split("\t") for line in file.read().decode().splitlines())
                    yield from filter(None, (_magpie_example(*row[:4]) for row in rows))
    except (OSError, EOFError, tarfile.TarError, ValueError, TypeError) as error:
        raise UnidiomError(f"{archive} is damaged or is not MAGPIE ({first_line(error)})") from error


def _magpie_example(sentence: str, marks: str, idiom: str, label: str) -> Example | None:
    text, tokens = detokenized(sentence.split())
    marked = [span for span, mark in zip(tokens, marks.split(), strict=False) if mark == "1"]
    if not marked:
        return None
    own = set(words(idiom.lower()))  # MAGPIE does not mark an idiom's articles
    spans = tuple(
        (start, end)
        for start, end in word_spans(text)
        if marked[0][0] <= start < marked[-1][1]
        and (text[start:end].lower() in own or any(left <= start < right for left, right in marked))
    )
    return Example(idiom, Context(text, spans), label == "figurative") if spans else None


def read_task_a(path: str | Path, lang: str, gold: str | Path | None = None) -> Iterator[Example]:
    """A train file, or the dev file with its `gold`. Label 0 is idiomatic.

    The odd sentence that holds its expression only inside longer words is judged whole.
    """
    labels = {row["ID"]: row["Label"] for row in read_rows(gold, ["ID", "Label"])} if gold else {}
    for row in read_rows(path, ["Language", "MWE", "Target", "ID" if gold else "Label"]):
        if row["Language"].lower() == lang:
            form, text = normal_form(row["MWE"]), row["Target"]
            spans = [span for suffix in _SUFFIXES for span in occurrences(text, form + suffix)]
            label = labels[row["ID"]] if gold else row["Label"]
            yield Example(form, Context(text, (min(spans, default=(0, len(text))),)), label == "0")
