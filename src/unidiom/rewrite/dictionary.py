"""Dictionaries: what each idiom can mean, in plain text that people edit. See docs/dictionaries.md."""

import csv
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from unidiom.errors import UnidiomError, unknown
from unidiom.find.finder import Finder
from unidiom.progress import log
from unidiom.text.expressions import checked_expression, normal_form, occurrences
from unidiom.text.languages import language_of
from unidiom.text.rows import read_rows
from unidiom.text.tokens import word_key, words

if TYPE_CHECKING:
    from unidiom.paraphrase.lexicon import Lexicon

BUILT_IN = Path(__file__).with_name("dictionaries")
ROLES = ("verb", "noun", "adjective", "predicate", "adverb", "clause")
_COLUMNS = ("expression", "paraphrases")
_EXPORTED_WORDINGS = 3


@dataclass(frozen=True, slots=True)
class Sense:
    """One meaning of an expression. An ignored expression has no paraphrases."""

    expression: str
    paraphrases: tuple[str, ...]
    role: str | None = None  # one of ROLES; None where it must be inferred


def read_dictionary(path: str | Path) -> list[Sense]:
    senses = []
    for row in read_rows(path, _COLUMNS, optional=["role"], comments=True, headerless=True):
        try:
            senses.append(_sense(row["expression"], row["paraphrases"], row["role"]))
        except UnidiomError as error:
            raise row.error(str(error)) from None
    return senses


def _sense(expression: str, paraphrases: str, role: str) -> Sense:
    expression, role = checked_expression(expression), role.strip().lower()
    if expression.lower() in (*_COLUMNS, "expressions", "idiom", "role"):  # or it would be read as an entry
        raise UnidiomError(f"a header row needs the columns {' and '.join(_COLUMNS)}")
    wordings = tuple(checked_expression(each) for each in paraphrases.split(";") if each.strip())
    if not wordings:
        raise UnidiomError(f"{expression!r} has no paraphrase; write a tab and its plain wording after it")
    if role and role not in ROLES:
        raise UnidiomError(unknown("role", role, ROLES))
    return Sense(expression, wordings, role or None)


def write_dictionary(senses: Iterable[Sense], file: TextIO) -> None:
    writer = csv.writer(file, delimiter="\t", lineterminator="\n")
    writer.writerow(_COLUMNS)
    writer.writerows((sense.expression, "; ".join(sense.paraphrases)) for sense in senses)


def built_in(lang: str) -> list[Sense]:
    """Empty for a language that has no dictionary."""
    return list(_built_in(language_of(lang).code))


@cache
def _built_in(lang: str) -> tuple[Sense, ...]:
    return tuple(sense for path in sorted((BUILT_IN / lang).glob("*.tsv")) for sense in read_dictionary(path))


def lexicon_senses(lexicon: "Lexicon") -> list[Sense]:
    """A lexicon's figurative senses, each with its best few paraphrases."""
    senses = []
    for form, entry in lexicon.entries.items():
        for sense in entry.senses:
            texts = (each.text for each in sense.paraphrases)
            usable = [
                text for text in texts if words(text) and ";" not in text and not occurrences(text, form)
            ]
            if usable and not sense.literal:
                senses.append(Sense(form, tuple(usable[:_EXPORTED_WORDINGS])))
    return list(dict.fromkeys(senses))


def layered(
    lang: str, add: Iterable[str | Path] = (), ignore: Iterable[str] = (), base: Sequence[Sense] | None = None
) -> list[Sense]:
    """Lay dictionaries over `base`, by default the built-in one. A later one replaces an expression's senses.

    Ignored expressions stay, without paraphrases, so that "in the dark" is not found in "a shot in the dark".
    """
    senses = built_in(lang) if base is None else list(base)
    for path in add:
        added = read_dictionary(path)
        replaced = {normal_form(sense.expression) for sense in added}
        senses = added + [sense for sense in senses if normal_form(sense.expression) not in replaced]
    if not senses:
        languages = ", ".join(sorted(folder.name for folder in BUILT_IN.glob("*/")))
        raise UnidiomError(f"no idioms for the language {lang!r}; choose {languages}, or add a dictionary")
    ignored = {headword for text in ignore for headword in _headwords_meant(text, senses, lang)}
    return [replace(sense, paraphrases=()) if sense.expression in ignored else sense for sense in senses]


def _headwords_meant(text: str, senses: Sequence[Sense], lang: str) -> set[str]:
    """The headword that `text` is a use of, and those that only add a word such as "the" or "to"."""
    common = language_of(lang).function_words
    keys = set(map(word_key, words(checked_expression(text))))
    related = {sense.expression for sense in senses if not keys.isdisjoint(words(sense.expression.lower()))}
    matches = Finder(sorted(related), lang)(text)
    longest = max((len(match.text) for match in matches), default=0)
    meant = {normal_form(text), *(normal_form(match.seed) for match in matches if len(match.text) == longest)}

    def is_meant(headword: str) -> bool:
        parts = normal_form(headword).split()
        cores = parts, parts[1:] if parts[0] in common else [], parts[:-1] if parts[-1] in common else []
        return any(" ".join(core) in meant for core in cores)

    if not (found := set(filter(is_meant, related))):
        log.warning("%r is in no dictionary, so ignoring it changes nothing", text)
    return found
