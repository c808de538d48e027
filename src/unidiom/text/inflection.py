"""Inflect words of any language that the lemmatiser covers, given a table of its endings.

The lemmatiser's dictionary, read backwards, lists a word's forms but does not name them. The rows of
`endings/<lang>/<word class>.tsv` name them: a word follows a row of its own, or else the first that
explains most of its forms. An empty cell is regular: as in the first full row that fits the same words.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path

_ENDINGS = Path(__file__).with_name("endings")

Paradigm = dict[str, str]  # a form for each cell, such as "present 3s"; the first is the citation form


@cache
def _rows(lang: str, word_class: str) -> list[Paradigm]:
    text = (_ENDINGS / lang / f"{word_class}.tsv").read_text("utf-8")
    cells, *lines = (line.split("\t") for line in text.splitlines())
    rows = [{cell: ending for cell, ending in zip(cells, line, strict=False) if ending} for line in lines]
    full = [row for row in rows if len(row) == len(cells)]
    return [next(_guesses(_citation(row), full)) | row for row in rows]


def _guesses(word: str, rows: list[Paradigm]) -> Iterator[Paradigm]:
    for row in rows:
        if word.endswith(_citation(row)):
            yield {cell: word.removesuffix(_citation(row)) + ending for cell, ending in row.items()}


def _citation(row: Paradigm) -> str:
    return next(iter(row.values()))


def _lemmas(lang: str) -> Mapping[str, str]:
    from simplemma.strategies.dictionaries.dictionary_factory import DEFAULT_DICTIONARY_FACTORY

    return DEFAULT_DICTIONARY_FACTORY.get_dictionary(lang)


@cache
def _forms(lang: str) -> Mapping[str, list[str]]:
    forms = defaultdict(list)
    for form, lemma in _lemmas(lang).items():
        forms[lemma].append(form)
    return dict(forms)


def is_known(lemma: str, lang: str) -> bool:
    return lemma in _forms(lang)


@lru_cache(maxsize=4096)
def paradigm(word: str, word_class: str, lang: str) -> Paradigm:
    """The forms of a word, given in its citation form. Those that the lemmatiser lacks are left out."""
    lemmas, forms = _lemmas(lang), _forms(lang)
    known = {*forms.get(word, ()), *forms.get(lemmas.get(word, ""), ())}
    rows = _rows(lang, word_class)
    guess = max(
        _guesses(word, rows), key=lambda each: (each in rows, len(known & set(each.values()))), default={}
    )
    if not known or guess in rows:  # a new word, or one that has a row to itself
        return guess
    # Any lemma will do, since a form is filed under only one: `tira` is missing from `tirar`.
    return {cell: form for cell, form in guess.items() if form in lemmas}


def cells_of(form: str, word: str, word_class: str, lang: str) -> list[str]:
    """The cells of `word` that hold `form`."""
    return [cell for cell, each in paradigm(word, word_class, lang).items() if each == form]


@cache
def _citations_by_ending(lang: str, word_class: str) -> Mapping[str, set[str]]:
    citations = defaultdict(set)
    for row in _rows(lang, word_class):
        for ending in row.values():
            citations[ending].add(_citation(row))
    return dict(citations)


def possible_lemmas(form: str, word_class: str, lang: str) -> Iterator[str]:
    """Every word that could have this form, to judge by endings alone."""
    citations = _citations_by_ending(lang, word_class)
    for cut in range(len(form)):
        yield from (form[:cut] + citation for citation in citations.get(form[cut:], ()))
