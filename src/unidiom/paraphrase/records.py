"""What the paraphraser's stages hand to one another."""

from dataclasses import dataclass, field

import numpy as np

from unidiom.lm.probes import Frame, Tokens
from unidiom.text.spans import Context


@dataclass(frozen=True)
class Cluster:
    """The contexts of one sense of a form, and the same contexts as tokens.

    `outliers` are the contexts that belong to no sense and are nearest to this one, nearest first.
    `size` counts the sense's contexts, of which an engine may take only some.
    """

    form: str
    contexts: tuple[Context, ...]
    frames: tuple[Frame, ...]
    outliers: tuple[Context, ...] = ()
    size: int = 0


@dataclass(frozen=True)
class Candidate:
    text: str
    tokens: Tokens
    inner: float

    def scored(self, outer: float | None = None) -> "Paraphrase":
        return Paraphrase(self.text, self.inner if outer is None else outer, self.inner, outer)


@dataclass(frozen=True)
class Paraphrase:
    """`score` orders the paraphrases of a sense.

    `inner` is the mean log probability of the paraphrase's tokens in the slot (for T5, the log of its share
    of the beams). `outer` is the mean log probability of hidden context words given the paraphrase.
    """

    text: str
    score: float
    inner: float
    outer: float | None = None


@dataclass(frozen=True)
class Sense:
    """`examples` are its sentences, the most central first.

    A `literal` sense is the expression's words in their plain meaning, and has no paraphrases.
    """

    centroid: np.ndarray = field(repr=False, compare=False)
    paraphrases: tuple[Paraphrase, ...]
    examples: tuple[str, ...]
    size: int
    literal: bool = False

    def meaning(self, top: int) -> str:
        return "(literal)" if self.literal else ", ".join(each.text for each in self.paraphrases[:top])


@dataclass(frozen=True)
class Entry:
    """A surface form's senses, largest first.

    `points` maps its contexts in two dimensions, as (x, y, sense), with sense -1 for an outlier.
    """

    form: str
    senses: tuple[Sense, ...]
    outliers: tuple[str, ...] = ()
    points: tuple[tuple[float, float, int], ...] = field(default=(), repr=False)
    relaxed: bool = False

    @property
    def sentences(self) -> int:
        return len(self.points)
