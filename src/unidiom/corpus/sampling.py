"""Choose an expression's contexts. The choice depends on the seed and the text, never on its sharding."""

import re
from collections.abc import Container, Iterable
from dataclasses import dataclass
from itertools import islice

from unidiom.corpus.nesting import is_nested
from unidiom.corpus.settings import Collection, Scan
from unidiom.store.digests import stable_hash
from unidiom.text.expressions import UNSPACED, occurrences
from unidiom.text.languages import language_of
from unidiom.text.sentences import SENTENCE_ENDS
from unidiom.text.spans import Context

_CONTEXT_REACH = 1500  # characters kept on each side of the expression
_ENDING = re.compile(f"[.{SENTENCE_ENDS}\u0e00-\u0eff]")  # Thai and Lao end a sentence with no mark


@dataclass(frozen=True)
class Sample:
    """Contexts in random order. `relaxed` says that the filters left too few, and were lifted."""

    contexts: tuple[Context, ...]
    relaxed: bool = False


class Pool:
    """One form's texts with the smallest hashes, those that pass the filters apart from those that fail."""

    def __init__(self, form: str, settings: Scan) -> None:
        self.form = form
        self._settings = settings
        self._texts: dict[bool, dict[int, str]] = {True: {}, False: {}}

    def offer(self, text: str) -> None:
        if not (spans := occurrences(text, self.form)):
            return
        passes = self._settings.keep_all or (len(spans) == 1 and self._passes_filters(text))
        start, end = spans[0]
        self._add(text[max(0, start - _CONTEXT_REACH) : end + _CONTEXT_REACH], passes)

    def _passes_filters(self, text: str) -> bool:
        words, limits = (text if text.isascii() else UNSPACED.sub(" x ", text)).split(), self._settings
        return (
            limits.min_words <= len(words) <= limits.max_words
            and bool(_ENDING.match(text[-1]))
            and max(map(len, words)) <= limits.max_word_length
        )

    def _add(self, text: str, passes: bool) -> None:
        texts = self._texts[passes]
        texts[stable_hash(self._settings.seed, text)] = text
        if len(texts) > 1.25 * self._settings.pool:
            self._texts[passes] = dict(self._smallest(passes))

    def _smallest(self, passes: bool) -> list[tuple[int, str]]:
        return sorted(self._texts[passes].items())[: self._settings.pool]

    def texts(self) -> tuple[list[str], list[str]]:
        """Those that pass the filters, and those that fail."""
        return [text for _, text in self._smallest(True)], [text for _, text in self._smallest(False)]

    def merge(self, passing: Iterable[str], failing: Iterable[str]) -> None:
        for passes, texts in ((True, passing), (False, failing)):
            for text in texts:
                self._add(text, passes)

    def sample(self, settings: Collection, lang: str, excluded: Container[str] = ()) -> Sample:
        def usable(texts: list[str]) -> list[Context]:
            contexts = (Context(t, (occurrences(t, self.form)[0],)) for t in texts if t not in excluded)
            return [c for c in contexts if not (settings.drop_nested and is_nested(c, language_of(lang)))]

        passing, failing = map(usable, self.texts())
        if settings.keep_all:
            return Sample(tuple(passing[: settings.max_sentences]))
        enough = min(settings.min_sentences, settings.max_sentences)
        for candidates in (passing, passing + failing):
            kept = tuple(islice(_sparse(candidates, settings.window), settings.max_sentences))
            if len(kept) >= enough:
                return Sample(kept, relaxed=candidates is not passing)
        return Sample(tuple((passing + failing)[: settings.max_sentences]), relaxed=bool(kept))


def _sparse(contexts: Iterable[Context], window: int) -> Iterable[Context]:
    """Drop a context if it shares more than half of its nearest words with an earlier one."""
    kept: list[set[str]] = []
    for context in contexts:
        before, after = (re.findall(r"\w+", side.lower()) for side in (context.before, context.after))
        near = {*before[-window:], *after[:window]}
        if all(2 * len(near & other) <= min(len(near), len(other)) for other in kept):
            kept.append(near)
            yield context
