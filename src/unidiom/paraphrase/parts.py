"""The parts of `best` that `Settings.without` can leave out. Leaving one out needs no other model passes."""

from collections.abc import Iterable
from dataclasses import dataclass

from unidiom.text.languages import language_of

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
DEFINER = language_of("en").definer


@dataclass(frozen=True)
class Part:
    shapes: tuple[str, ...] = ()  # of the candidates that go with it
    features: tuple[str, ...] = ()


PARTS = {
    "definitions": Part(),  # see best/definitions.py
    "gloss": Part(features=("gloss",)),
    "patterns": Part(features=("patterns",)),
    "kept-words": Part(shapes=("own_word", "kept_word")),
    "pairs": Part(shapes=("pair",)),
    "similarity": Part(features=("similarity", "word_similarity")),
    "topic": Part(features=("topic", "expectation", "literalness")),
    "variety": Part(),  # see best/ranking.py
    "plurals": Part(),  # see best/plurals.py
}


def active_parts(lang: str, has_definer: bool) -> list[str]:
    idle = {
        "variety" if has_definer else "definitions",
        *(() if language_of(lang).with_number else ("plurals",)),
    }
    return [part for part in PARTS if part not in idle]


def shapes_of(parts: Iterable[str]) -> set[str]:
    return {shape for part in parts for shape in PARTS[part].shapes}
