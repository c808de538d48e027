"""Three ways to ask a masked model about a slot. One pass of each scores the whole vocabulary.

- `context`: the cluster's sentences, "his [MASK] before he retired";
- `gloss`: the same with the expression in brackets, "his [MASK] (swan song) before he retired";
- `patterns`: definitions with no context, 'The term "swan song" means "[MASK]"'.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from unidiom.lm.engine import Engine
from unidiom.lm.probes import Frame, Probe, Tokens
from unidiom.paraphrase.records import Cluster
from unidiom.text.languages import language_of
from unidiom.text.spans import Context

_CONTEXTS = 6
_GLOSSES = 4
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


@dataclass(frozen=True)
class Views:
    engine: Engine
    frames: dict[str, list[Frame]]
    whole_sentences: Sequence[Frame]  # clustering has already run them with one mask

    @classmethod
    def of(cls, engine: Engine, cluster: Cluster, lang: str) -> "Views":
        expression, contexts = written_form(cluster), sentences_of(cluster)

        def frame(before: str, after: str) -> Frame:
            context = Context.from_parts(before, expression, after)
            return replace(slot_frame(engine, context, lang, _TOKENS), group=cluster.form)

        patterns = (pattern.partition("{y}") for pattern in language_of(lang).patterns)
        # The glosses take the sentences that the contexts leave, as far as there are any.
        glossed = contexts[: _CONTEXTS + _GLOSSES][-_GLOSSES:]
        frames = {
            "context": [frame(each.before, each.after) for each in contexts[:_CONTEXTS]],
            "gloss": [frame(each.before, f" ({expression}){each.after}") for each in glossed],
            "patterns": [frame(a.format(x=expression), b.format(x=expression)) for a, _, b in patterns],
        }
        whole = [slot_frame(engine, context, lang) for context in contexts]
        return cls(engine, {name: own for name, own in frames.items() if own}, whole)

    def ask(self, fills: Sequence[Tokens]) -> dict[str, np.ndarray]:
        """For each view, log probabilities over the vocabulary: a row for each mask of each fill."""
        lone_mask = (self.engine.vocabulary.mask,)
        questions = [
            (self.whole_sentences if name == "context" and fill == lone_mask else frames, fill)
            for name, frames in self.frames.items()
            for fill in fills
        ]
        return dict(zip(self.frames, np.split(self._mean(questions), len(self.frames)), strict=True))

    def ask_briefly(self, fills: Sequence[Tokens]) -> np.ndarray:
        """The same for one frame of each view, averaged over the views."""
        frames = [own[0] for own in self.frames.values()]
        return self._mean([(frames, fill) for fill in fills])

    def _mean(self, questions: Sequence[tuple[Sequence[Frame], Tokens]]) -> np.ndarray:
        mask = self.engine.vocabulary.mask
        answers = self.engine.run_groups([[Probe(frame, fill) for frame in own] for own, fill in questions])
        states = [
            np.mean(own, axis=0).reshape(fill.count(mask), -1)
            for own, (_, fill) in zip(answers, questions, strict=True)
        ]
        return np.maximum(self.engine.log_probabilities(np.concatenate(states)), _FLOOR)


def sentences_of(cluster: Cluster) -> tuple[Context, ...]:
    """A sense's own sentences, then the outliers nearest to it. DBSCAN often leaves a sense only three."""
    return cluster.contexts + cluster.outliers
