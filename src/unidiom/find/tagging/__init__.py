"""Taggers: each learns expressions from annotated sentences, and marks them in others."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from unidiom.errors import UnidiomError, unknown
from unidiom.text.cupt import Annotation, Sentence

if TYPE_CHECKING:  # named here so that the workflow's digest of this code covers them
    from unidiom.find.tagging import learned, lookup, thresholds  # noqa: F401

Tagger = Callable[[Sequence[Sentence]], list[list[Annotation]]]

# Each module has a `learn(train, dev)`. They are imported on use: only `best` needs scikit-learn.
METHODS = {"asmr": "thresholds", "best": "learned", "lookup": "lookup"}


def learner(method: str) -> Callable[..., Tagger]:
    if method not in METHODS:
        raise UnidiomError(unknown("method", method, METHODS))
    return import_module(f"{__name__}.{METHODS[method]}").learn
