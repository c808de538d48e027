"""Dictionaries: what each idiom can mean, in plain text that people edit. See docs/dictionaries.md."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from unidiom.errors import UnidiomError, unknown
from unidiom.find.finder import Finder
from unidiom.progress import log
from unidiom.rewrite.dictionaries.entries import (
    are_verbs,
    column_of,
    comma_parted,
    may_be_heading,
    phrases,
    without_first_capital,
    without_markers,
    without_note,
)
from unidiom.text.expressions import checked_expression, normal_form, occurrences
from unidiom.text.languages import Language, language_of
from unidiom.text.lists import most, without_list_marks
from unidiom.text.rows import read_rows
from unidiom.text.tokens import word_key, words

if TYPE_CHECKING:
    from unidiom.paraphrase.lexicon import Lexicon

BUILT_IN = Path(__file__).parent
_LANGUAGES = ("en", "pt")  # naming their folders makes them part of this module's digest
ROLES = ("verb", "noun", "adjective", "predicate", "adverb", "clause")
_COLUMNS = ("expression", "paraphrases")
_EXPORTED_WORDINGS = 3


@dataclass(frozen=True, slots=True)
class Sense:
    """One meaning of an expression. An ignored expression has no paraphrases."""

    expression: str
    paraphrases: tuple[str, ...]
    role: str | None = None  # one of ROLES; None where it must be inferred
    is_listed: bool = field(default=False, compare=False)  # by the user, in a dictionary of their own


def read_dictionary(path: str | Path, lang: str = "en") -> list[Sense]:
    """A user's dictionary. Its habits of typing, such as capitals and full stops, reach no text."""
    rows = list(
        read_rows(path, _COLUMNS, optional=["role"], comments=True, headerless=True, other_names=column_of)
    )
    language, typed = language_of(lang), list[Sense]()
    for row, cell in zip(rows, without_list_marks([row["expression"].strip() for row in rows]), strict=True):
        is_first = row is rows[0] and not row.has_header
        if cell.lower() in (*_COLUMNS, "expressions", "idiom", "role") or (is_first and may_be_heading(cell)):
            raise row.error(f"a header row needs the columns {' and '.join(_COLUMNS)}")
        try:
            typed += _typed_senses(cell, row["paraphrases"], row["role"], language)
        except UnidiomError as error:
            raise row.error(str(error)) from None
    has_capitals = most(sense.paraphrases[0][0].isupper() for sense in typed)
    return [_cleaned(sense, language, has_capitals) for sense in typed]


def _typed_senses(expressions: str, paraphrases: str, role: str, language: Language) -> Iterator[Sense]:
    if (role := without_note(role).lower()) and role not in ROLES:
        raise UnidiomError(unknown("role", role, ROLES))
    for expression in map(checked_expression, phrases(expressions) or [""]):
        if not (wordings := phrases(paraphrases)):
            raise UnidiomError(
                f"{expression!r} has no paraphrase; write a tab and its plain wording after it"
            )
        if not (role == "clause" or "," in expression or ";" in without_note(paraphrases)):
            wordings = [part for each in wordings for part in comma_parted(each, language)]
        yield Sense(expression, tuple(map(checked_expression, wordings)), role or None)


def _cleaned(sense: Sense, language: Language, has_capitals: bool) -> Sense:
    texts: Sequence[str] = [sense.expression, *sense.paraphrases]
    # Among lines in lower case, a noun's capital marks a name, as in "Slack".
    if has_capitals or texts[0][0].isupper() or (texts[1][0].isupper() and are_verbs(texts[:2], language)):
        texts = [without_first_capital(text, language) for text in texts]
    if sense.role in (None, "verb") and (bare := without_markers(texts, language)) != texts:
        is_fixed = any(known.expression == texts[0] for known in built_in(language.code))  # "to die for"
        texts = texts if is_fixed and bare[0] != texts[0] else bare
    return Sense(texts[0], tuple(texts[1:]), sense.role)


def write_dictionary(senses: Iterable[Sense], file: TextIO) -> None:
    writer = csv.writer(file, delimiter="\t", lineterminator="\n")
    writer.writerow(_COLUMNS)
    writer.writerows((sense.expression, "; ".join(sense.paraphrases)) for sense in senses)


@cache
def built_in(lang: str) -> tuple[Sense, ...]:
    """Empty for a language that has no dictionary."""
    return tuple(
        Sense(row["expression"], tuple(row["paraphrases"].split("; ")), row["role"])
        for path in sorted((BUILT_IN / language_of(lang).code).glob("*.tsv"))
        for row in read_rows(path, [*_COLUMNS, "role"], "utf-8", comments=True)
    )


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
    senses = list(built_in(lang) if base is None else base)
    for path in add:
        added = [replace(sense, is_listed=True) for sense in read_dictionary(path, lang)]
        replaced = {normal_form(sense.expression) for sense in added}
        senses = added + [sense for sense in senses if normal_form(sense.expression) not in replaced]
    if not senses:
        languages = ", ".join(_LANGUAGES)
        raise UnidiomError(f"no idioms for the language {lang!r}; choose {languages}, or add a dictionary")
    ignored = {headword for text in ignore for headword in _headwords_meant(text, senses, lang)}
    return [replace(sense, paraphrases=()) if sense.expression in ignored else sense for sense in senses]


def _headwords_meant(text: str, senses: Sequence[Sense], lang: str) -> set[str]:
    """The headword that `text` is a use of, and those that only add a word such as "the" or "to"."""
    common = language_of(lang).function_words
    keys = set(map(word_key, words(checked_expression(text))))
    related = {sense.expression for sense in senses if not keys.isdisjoint(words(sense.expression.lower()))}
    matches = Finder(sorted(related), lang)(text)
    extents = {match.seed: set(range(match.context.start, match.context.end)) for match in matches}
    outermost = (seed for seed, own in extents.items() if not any(own < other for other in extents.values()))
    meant = set(map(normal_form, (text, *outermost)))

    def is_meant(headword: str) -> bool:
        parts = normal_form(headword).split()
        cores = parts, parts[1:] if parts[0] in common else [], parts[:-1] if parts[-1] in common else []
        return any(" ".join(core) in meant for core in cores)

    if not (found := set(filter(is_meant, related))):
        log.warning("%r is in no dictionary, so ignoring it changes nothing", text)
    return found
