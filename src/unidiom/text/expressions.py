"""Lists of expressions, and finding one as it is written, whatever its case, spacing or accents' encoding."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from unidiom.errors import UnidiomError
from unidiom.text.languages import language_of
from unidiom.text.lists import read_list
from unidiom.text.reading import TextFile
from unidiom.text.spans import Context, Span

MAX_EXPRESSION_CHARACTERS = 200

APOSTROPHES = "'’‘ʼ"
HYPHENS = "-‐‑"
_ENDINGS = ("", "s", "es", "ing")  # those that SemEval's sentences add
_SEPARATOR = rf"[\s{re.escape(HYPHENS)}]+"
_INVISIBLE = re.compile(r"[\0\ufeff\u200b]|\x1b\[[\d;]*[mK]")  # the last are a terminal's colour codes
# Scripts written without spaces (Thai to Myanmar, Khmer, kana, Han) have no word edges to respect.
UNSPACED_SCRIPTS = "\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
UNSPACED = re.compile(f"[{UNSPACED_SCRIPTS}]")


def normal_form(expression: str, lang: str = "") -> str:
    """The spelling that an expression is filed under: `Swan-Song` is `swan song`."""
    text = language_of(lang).lower(unicodedata.normalize("NFC", _INVISIBLE.sub("", expression)))
    return re.sub(_SEPARATOR, " ", re.sub(f"[{APOSTROPHES}]", "'", text)).strip()


def checked_expression(expression: str) -> str:
    if len(expression) > MAX_EXPRESSION_CHARACTERS:
        raise UnidiomError(f"an expression may have at most {MAX_EXPRESSION_CHARACTERS} characters")
    if not any(character.isalnum() for character in expression):
        raise UnidiomError(f"the expression {expression!r} has no words")
    return " ".join(_INVISIBLE.sub("", expression).split())


def distinct_forms(expressions: Iterable[str], lang: str = "") -> list[str]:
    return list(dict.fromkeys(normal_form(checked_expression(each), lang) for each in expressions))


def read_expressions(path: str | Path, encoding: str | None = None, lang: str = "en") -> list[str]:
    """One expression a line, as written. Blank lines and repeats are dropped."""
    file = TextFile(path, encoding)
    expressions = []
    for line, text in read_list(file, language_of(lang)).items():
        try:
            expressions.append(checked_expression(text))
        except UnidiomError as error:
            raise file.error(line, f"{error}; write one expression a line") from None
    if not expressions:
        raise UnidiomError(f"{file.name} holds no expressions; write one a line")
    return list(dict.fromkeys(expressions))


@lru_cache(maxsize=4096)
def _pattern(form: str) -> re.Pattern[str]:
    def either_spelling(character: str) -> str:
        if character in " '":
            return _SEPARATOR if character == " " else f"[{APOSTROPHES}]"
        decomposed = "i\u0307" if character == "i" else unicodedata.normalize("NFD", character)
        return re.escape(character) if decomposed == character else f"(?:{decomposed}|{character})"

    return re.compile("".join(map(either_spelling, form)), re.IGNORECASE)


def _joins_word(character: str) -> bool:
    return bool(character) and unicodedata.category(character)[0] in "LNM" and not UNSPACED.match(character)


def occurrences(text: str, form: str) -> list[Span]:
    """Where a normal form stands in `text` as whole words."""
    spans, position = [], 0
    while match := _pattern(form).search(text, position):
        start, end = match.span()
        if _joins_word(text[start - 1 : start]) or _joins_word(text[end : end + 1]):
            position = start + 1
        else:
            spans.append((start, end))
            position = end
    return spans


def uses(sentence: str, expression: str) -> list[Span]:
    """Where an expression stands as it is listed, or with an ending: `chief executives`."""
    form = normal_form(expression)
    return sorted(span for ending in _ENDINGS for span in occurrences(sentence, form + ending))


def locate(sentence: str, expression: str) -> Context:
    """The first use of an expression in a sentence; with an ending, only if there is none without."""
    form = normal_form(checked_expression(expression))
    if not (spans := occurrences(sentence, form) or uses(sentence, form)):
        raise UnidiomError(f"{expression!r} is not in the sentence; give it as it is written there")
    return Context(sentence, (spans[0],))
