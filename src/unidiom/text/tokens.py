"""Words of running text, with their offsets, and their lemmas."""

import re
import unicodedata
from functools import cache
from typing import Any

from unidiom.text.expressions import APOSTROPHES, UNSPACED_SCRIPTS, normal_form
from unidiom.text.languages import Language, language_of
from unidiom.text.spans import Span

_JOINERS = "\u00ad\u200c\u200d"
_WITHOUT_JOINERS = dict.fromkeys(map(ord, _JOINERS))


@cache
def _word_pattern(is_ascii: bool) -> re.Pattern[str]:
    negation = rf"(?:(?<=[nN])[{APOSTROPHES}][tT]\b)?"  # or "won't" would hold "won"
    if is_ascii:  # the same words, much sooner
        return re.compile(f"[A-Za-z0-9]+{negation}")
    # To `re`, a combining mark ends a word: that would cut up NFD accents and Indic vowels.
    marks = "".join(c for c in map(chr, range(0x300, 0xFE30)) if unicodedata.category(c) in ("Mn", "Mc"))
    letters = rf"[^\W_ʼ{UNSPACED_SCRIPTS}]"
    return re.compile(
        rf"{letters}+(?:[{marks}{_JOINERS}]+{letters}*)*{negation}|(?=\w)[{UNSPACED_SCRIPTS}][{marks}]*"
    )


def word_spans(text: str) -> list[Span]:
    """Hyphens and apostrophes part words, so `swan-song's` is three. Punctuation is no word.

    In scripts written without spaces, each character is a word.
    """
    return [match.span() for match in _word_pattern(text.isascii()).finditer(text)]


def words(text: str) -> list[str]:
    return _word_pattern(text.isascii()).findall(text)


def word_key(word: str, lang: str = "") -> str:
    """The spelling that words are compared in."""
    if word.isascii():  # I is the one such capital on which languages differ
        return language_of(lang).lower(word) if "I" in word else word.lower()
    return normal_form(word.translate(_WITHOUT_JOINERS), lang)


@cache
def _strategy() -> Any:
    from simplemma.strategies import DefaultStrategy

    return DefaultStrategy()


class Lemmatizer:
    """Dictionary lemmas of word keys. Outside the languages that it covers, a word is its own lemma."""

    def __init__(self, language: Language) -> None:
        from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

        self._dictionary = language.lemma_table or language.code
        self.covers_language = self._dictionary in SUPPORTED_LANGUAGES

    def __call__(self, key: str) -> str:
        if not self.covers_language or not 0 < len(key) <= 60:
            return key
        return word_key(_strategy().get_lemma(key, self._dictionary) or key, self._dictionary)

    def knows(self, key: str) -> bool:
        """Whether the dictionary lists the word itself."""
        from simplemma import is_known

        return self.covers_language and is_known(key, self._dictionary)

    def is_common(self, key: str) -> bool:
        """Whether the dictionary has the word in lower case only, as it has no name and no German noun."""
        lemmas = (_strategy().get_lemma(each, self._dictionary) or "" for each in (key, key.capitalize()))
        return self.covers_language and all(map(str.islower, lemmas))
