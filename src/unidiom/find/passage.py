"""A text as the finder sees it: words with offsets, and the seeds' words that each could be."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import Self

from unidiom.find.seeds import Seed
from unidiom.text.cupt import Sentence
from unidiom.text.languages import Language
from unidiom.text.spans import Span
from unidiom.text.tokens import Lemmatizer, word_key, word_spans, words

_REMEMBERED = 400_000  # spellings, so that memory stays flat on an endless stream
_NOTHING: frozenset[str] = frozenset()


class Vocabulary(dict[str, frozenset[str]]):
    """Maps a run of text to the seeds' words that share a lemma with a word of it."""

    def __init__(self, seeds: Iterable[Seed], language: Language, lemmatize: Lemmatizer) -> None:
        self.language, self._lemmatize = language, lemmatize
        self._forms: dict[str, set[str]] = defaultdict(set)
        for seed in seeds:
            for form, lemma in zip(seed.forms, seed.lemmas, strict=True):
                self._forms[form].add(form)
                self._forms[lemma].add(form)

    def with_lemmas(self, *lemmas: str) -> frozenset[str]:
        if self._forms.keys().isdisjoint(lemmas):
            return _NOTHING
        return frozenset(form for lemma in lemmas for form in self._forms.get(lemma, ()))

    def _of_word(self, key: str) -> frozenset[str]:
        lemmas = [key, self._lemmatize(key)]
        if self.language.capitalizes_nouns:
            lemmas.append(self._lemmatize(key.capitalize()))
        if self.language.more_lemmas:
            lemmas += self.language.more_lemmas(key)
        return self.with_lemmas(*lemmas)

    def __missing__(self, run: str) -> frozenset[str]:
        if run.isascii() and run.isalnum():
            key = word_key(run, self.language.code)
            found = self[key] if key != run else self._of_word(key)
        elif (parts := words(run)) == [run]:
            found = self._of_word(word_key(run, self.language.code))
        elif len(parts) == 1:
            found = self[parts[0]]
        else:
            found = _NOTHING.union(*map(self.__getitem__, parts)) or _NOTHING
        if len(self) >= _REMEMBERED:
            self.clear()
        if len(run) < 50:
            self[run] = found
        return found


@dataclass(frozen=True)
class Passage:
    text: str
    spans: Sequence[Span]
    seed_forms: Sequence[frozenset[str]]  # for each word, the seeds' words that it could be
    forms: Sequence[str]
    lemmas: Sequence[str] | None = None
    tags: Sequence[str] | None = None

    @classmethod
    def from_text(cls, text: str, vocabulary: Vocabulary) -> Self:
        spans = word_spans(text)
        written = [text[start:end] for start, end in spans]
        forms = list(map(word_key, written, repeat(vocabulary.language.code)))
        seed_forms = list(map(vocabulary.__getitem__, written))
        if "." in text:  # a letter of "U.S." or "p.m." is no contracted verb
            for position, (start, end) in enumerate(spans):
                if end - start == 1 and text[start - 1 : start] == ".":
                    seed_forms[position] = vocabulary.with_lemmas(forms[position])
        return cls(text, spans, seed_forms, forms)

    @classmethod
    def from_sentence(cls, sentence: Sentence, vocabulary: Vocabulary) -> Self:
        """Use a CoNLL-U sentence's own tokens, lemmas and tags."""
        text, token_spans = sentence.surface()
        lang = vocabulary.language.code
        is_lemmatized = sentence.lemmas != sentence.forms
        spans, seed_forms, forms, lemmas, tags = [], [], [], [], []
        for form, lemma, tag, (start, end) in zip(
            sentence.forms, sentence.lemmas, sentence.tags, token_spans, strict=True
        ):
            written, inner = text[start:end], word_spans(form)
            key, lemma_key = word_key(form, lang), word_key(lemma, lang)
            if len(inner) > 1 and written == form and not vocabulary.with_lemmas(key, lemma_key):
                # One token here is several words in a typed seed: "swan-song".
                for left, right in inner:
                    spans.append((start + left, start + right))
                    seed_forms.append(vocabulary[form[left:right]])
                    forms.append(word_key(form[left:right], lang))
                    lemmas.append(forms[-1])
                    tags.append(tag)
            elif inner and written:
                spans.append((start, end))
                known = vocabulary.with_lemmas(key, lemma_key, word_key(written, lang), key.strip("'"))
                seed_forms.append(known if is_lemmatized else known | vocabulary[form])
                forms.append(key)
                lemmas.append(lemma_key)
                tags.append(tag)
        return cls(text, spans, seed_forms, forms, lemmas, tags if set(tags) != {"_"} else None)

    @cached_property
    def places(self) -> dict[str, list[int]]:
        """Where each of the seeds' words stands."""
        places = defaultdict(list)
        for position, forms in enumerate(self.seed_forms):
            for form in forms:
                places[form].append(position)
        return dict(places)

    def between(self, left: int, right: int) -> str:
        return self.text[self.spans[left][1] : self.spans[right][0]]
