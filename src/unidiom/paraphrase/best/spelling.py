"""Keep answers in the language asked for. Multilingual models drift into its larger neighbours."""

from collections.abc import Iterable

from unidiom.text.languages import language_of
from unidiom.text.spans import Context
from unidiom.text.tokens import Lemmatizer, word_key, words


class Speller:
    """A word is of the language if its dictionary lists it or, like jargon, the sentences use it."""

    def __init__(self, lang: str, sentences: Iterable[Context]) -> None:
        self._language = language_of(lang)
        self._dictionary = Lemmatizer(self._language)
        used = [word_key(word, lang) for sentence in sentences for word in words(sentence.text)]
        self._used = {*used, *self._language.particles}  # a dictionary of inflections may lack particles
        listed = sum(map(self._dictionary.knows, used))
        self._can_tell = self._dictionary.covers_language and 3 * listed >= len(used)

    def knows(self, text: str) -> bool:
        """All passes without a dictionary, or with one that hardly knows the sentences either."""
        keys = (word_key(word, self._language.code) for word in words(text))
        return not self._can_tell or all(key in self._used or self._dictionary.knows(key) for key in keys)

    def respelled(self, text: str) -> str:
        """With each foreign word's nearest cognate in its place, or empty if one has none."""
        cognates = [word if self.knows(word) else self._cognate(word) for word in text.split()]
        return " ".join(cognates) if all(cognates) else ""

    def _cognate(self, word: str) -> str:
        return next(filter(self.knows, self._language.respellings(word)), "")
