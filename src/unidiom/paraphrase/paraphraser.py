"""The paraphraser as users hold it: build a lexicon, save it, and ask it about sentences."""

import json
import os
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from unidiom.corpus.collect import collect
from unidiom.corpus.sampling import Sample
from unidiom.corpus.shards import list_shards
from unidiom.errors import UnidiomError
from unidiom.lm.models import Models
from unidiom.paraphrase.best.room import check_room
from unidiom.paraphrase.building import build_entries, query_vectors
from unidiom.paraphrase.clustering import unit
from unidiom.paraphrase.lexicon import Lexicon
from unidiom.paraphrase.methods import METHODS
from unidiom.paraphrase.notices import listed, warn_of_few_sentences, warn_of_idle
from unidiom.paraphrase.records import Entry, Paraphrase
from unidiom.paraphrase.settings import Settings
from unidiom.progress import log
from unidiom.text.expressions import UNSPACED, distinct_forms, locate, normal_form
from unidiom.text.spans import Context

_NAMES_FILES = re.compile(r"\A(~|\.*/)|(\.\w+|[/*])\Z")


@dataclass(frozen=True)
class Result:
    """`sense` indexes the senses of the lexicon's entry; it is None if the sentence was the only context."""

    context: Context
    paraphrases: tuple[Paraphrase, ...]
    sense: int | None

    @property
    def best(self) -> str | None:
        return self.paraphrases[0].text if self.paraphrases else None


class Paraphraser:
    """`Paraphraser(lang="pt")` has an empty lexicon, and works from each sentence alone.

    Keyword arguments are the settings listed in docs/paraphrasing.md.
    """

    def __init__(self, *, device: str = "auto", **settings: Any) -> None:
        chosen = Settings.of(**settings)
        warn_of_idle(settings, chosen)
        self._open(Lexicon(chosen, {}), device)

    def _open(self, lexicon: Lexicon, device: str) -> Self:
        self.lexicon = lexicon
        self._models = Models.of(lexicon.settings, device)
        self._builder = Models.of(lexicon.settings, device, cached=True)  # a look-up is not worth a file
        self._met: set[str] = set()  # forms, so that each is warned of once
        return self

    @classmethod
    def build(
        cls,
        expressions: Iterable[str],
        corpus: str | Path | Iterable[str | Path],
        *,
        device: str = "auto",
        **settings: Any,
    ) -> Self:
        """Learn expressions from files, folders, globs or a list of sentences. A killed build resumes."""
        chosen = Settings.of(**settings)
        forms = distinct_forms([expressions] if isinstance(expressions, str) else expressions, chosen.lang)
        sources = [corpus] if isinstance(corpus, str | Path) else list(corpus)
        with _as_shards(sources, chosen) as (shards, reading):
            models = Models.of(chosen, device, cached=True)
            paths = {
                "model": _portable(chosen.model),
                "definer": chosen.definer and _portable(chosen.definer),
            }
            chosen = chosen.model_copy(update={"engine": models.engine_name, **paths})
            warn_of_idle(settings, chosen)
            check_room(models, chosen)
            samples = collect(shards, forms, chosen.lang, reading)
        found = [(form, sample) for form, sample in samples.items() if sample.contexts]
        missing = tuple(form for form in forms if not samples[form].contexts)
        if not found:
            raise UnidiomError(f"no sentence of the corpus holds any of the expressions ({listed(missing)})")
        if missing:
            log.warning("not in the corpus: %s", listed(missing))
        entries = {entry.form: entry for entry in build_entries(found, chosen, models)}
        warn_of_few_sentences(entries.values(), chosen)
        paraphraser = cls()._open(Lexicon(chosen, entries, missing), device)
        paraphraser._met.update(entries)
        return paraphraser

    @classmethod
    def load(cls, path: str | Path, *, device: str = "auto") -> Self:
        return cls()._open(Lexicon.load(path), device)

    def save(self, path: str | Path) -> None:
        self.lexicon.save(path)

    def __call__(self, sentence: str, expression: str) -> Result:
        """Paraphrase the first use of `expression` in `sentence`."""
        return self.many([(sentence, expression)])[0]

    def many(self, pairs: Iterable[tuple[str, str]]) -> list[Result]:
        """Paraphrase (sentence, expression) pairs in one batch."""
        results = retrieve(self.lexicon, self._models, [locate(*pair) for pair in pairs], self._builder)
        settings, entries = self.lexicon.settings, self.lexicon.entries
        unknown = (result.context.expression for result in results if result.sense is None)
        for expression in dict.fromkeys(unknown):
            log.warning("no lexicon entry for %r; using the sentence as its only context", expression)
        new = {normal_form(result.context.expression, settings.lang) for result in results} - self._met
        self._met |= new
        used = (METHODS[settings.method].entry(entries, form, settings) for form in sorted(new))
        warn_of_few_sentences(filter(None, used), settings)
        for result in results:
            if not result.paraphrases:
                log.warning(
                    "%r has no paraphrase here: its use may be literal, or the model proposed nothing short",
                    result.context.expression,
                )
        return results


def _is_prose(text: str) -> bool:
    return (len(text.split()) > 2 or bool(UNSPACED.search(text))) and not _NAMES_FILES.search(text)


@contextmanager
def _as_shards(sources: list[str | Path], settings: Settings) -> Iterator[tuple[list[Path], Settings]]:
    """The corpus as files, with the settings to read them by. Words that name no file are sentences."""
    texts = [source for source in sources if isinstance(source, str) and not os.path.lexists(source)]
    if len(texts) < len(sources) or not any(map(_is_prose, texts)):
        yield list_shards(sources), settings
        return
    with tempfile.TemporaryDirectory() as folder:
        shard = Path(folder, "sentences.jsonl")
        shard.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts), "utf-8")
        yield [shard], settings.model_copy(update={"encoding": "utf-8", "field": None})


def _portable(model: str) -> str:
    """A model's folder must be found again from any working directory."""
    folder = Path(model).expanduser()
    return str(folder.resolve()) if folder.is_dir() else model


def sense_nearness(entry: Entry, vector: np.ndarray, models: Models) -> np.ndarray:
    centroids = np.array([sense.centroid for sense in entry.senses], dtype=np.float32)
    if centroids.shape[1] != len(vector):
        raise UnidiomError(f"{models.model} is not the model that built this lexicon; build it again")
    return unit(centroids) @ vector


def retrieve(
    lexicon: Lexicon, models: Models, contexts: Sequence[Context], builder: Models | None = None
) -> list[Result]:
    """Take each context's nearest sense. The model runs only for a form with several senses, or none.

    `builder` stands in for `models` where the lexicon lacks the form.
    """
    forms = [normal_form(context.expression, lexicon.settings.lang) for context in contexts]
    method = METHODS[lexicon.settings.method]
    entries = [method.entry(lexicon.entries, form, lexicon.settings) for form in forms]
    results = {}
    ambiguous = []
    for index, entry in enumerate(entries):
        if entry and len(entry.senses) == 1:
            results[index] = Result(contexts[index], entry.senses[0].paraphrases, 0)
        elif entry:
            ambiguous.append((index, entry))
    if ambiguous:
        vectors = query_vectors(models, [contexts[index] for index, _ in ambiguous], lexicon.settings)
        for (index, entry), vector in zip(ambiguous, vectors, strict=True):
            nearest = int(np.argmax(sense_nearness(entry, vector, models)))
            results[index] = Result(contexts[index], entry.senses[nearest].paraphrases, nearest)
    unknown = [index for index in range(len(contexts)) if index not in results]
    if unknown:
        samples = [(forms[index], Sample((contexts[index],))) for index in unknown]
        alone = build_entries(samples, lexicon.settings, builder or models)
        for index, built in zip(unknown, alone, strict=True):
            results[index] = Result(contexts[index], built.senses[0].paraphrases, None)
    return [results[index] for index in range(len(contexts))]
