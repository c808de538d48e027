"""Ask a masked model about the slot in a cluster's sentences. One pass scores the whole vocabulary."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from unidiom.lm.engine import Engine
from unidiom.lm.probes import Frame, Probe, Tokens
from unidiom.paraphrase.best.spelling import Speller
from unidiom.paraphrase.records import Cluster
from unidiom.text.languages import language_of
from unidiom.text.spans import Context

_CONTEXTS = 6
_TOKENS = 26  # of each sentence; the cost of a probe is its length
_FLOOR = -30.0  # stands for the log probability of a banned token


def slot_frame(engine: Engine, context: Context, lang: str, tokens: int | None = None) -> Frame:
    """A frame whose `a` or `an` is masked too, so that it favours neither vowels nor consonants."""
    frame = engine.vocabulary.frame(context, tokens or engine.max_tokens)
    article_before = language_of(lang).article_before
    if article_before and engine.family == "masked" and article_before(context.before):
        return replace(frame, left=(*frame.left[:-1], engine.vocabulary.mask))
    return frame


def written_form(cluster: Cluster) -> str:
    """The expression with no more capitals than the language asks for."""

    def spelling(context: Context) -> str:
        text = " ".join(context.expression.replace("-", " ").split())
        opens_sentence = not any(map(str.isalnum, context.before))
        return text.lower() if text.isupper() or (opens_sentence and text[1:].islower()) else text

    return min(map(spelling, cluster.contexts), key=lambda text: sum(map(str.isupper, text)))


class Slot:
    def __init__(self, engine: Engine, cluster: Cluster, lang: str) -> None:
        self.engine, contexts = engine, sentences_of(cluster)
        self.speller = Speller(lang, contexts)
        self._whole = [slot_frame(engine, context, lang) for context in contexts]
        self._cut = [slot_frame(engine, context, lang, _TOKENS) for context in contexts[:_CONTEXTS]]

    def ask(self, fills: Sequence[Tokens]) -> np.ndarray:
        """Log probabilities over the vocabulary: a row for each mask of each fill."""
        mask = self.engine.vocabulary.mask
        # Clustering has already run a lone mask in the whole sentences.
        probes = [
            [Probe(frame, fill) for frame in (self._whole if fill == (mask,) else self._cut)]
            for fill in fills
        ]
        states = [
            np.mean(own, axis=0).reshape(fill.count(mask), -1)
            for own, fill in zip(self.engine.run_groups(probes), fills, strict=True)
        ]
        return np.maximum(self.engine.log_probabilities(np.concatenate(states)), _FLOOR)


def sentences_of(cluster: Cluster) -> tuple[Context, ...]:
    """A sense's own sentences, then the outliers nearest to it. DBSCAN often leaves a sense only three."""
    return cluster.contexts + cluster.outliers
