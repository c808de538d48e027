"""What the judge weighs: how a frozen encoder reads a use, its context, and the idiom and meanings alone."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from unidiom.text.spans import Context
from unidiom.text.windows import window

Meaning = tuple[str, ...]  # its wordings, the safest first
Read = Callable[[Sequence[Context]], np.ndarray]  # as `Reader.states` does

_REACH = 14  # words on each side
_NEAR = 8  # the same, for a meaning in the use's place, which takes a pass for each token
_NO_EMPHASIS = str.maketrans("*_", "  ")


@dataclass(frozen=True)
class Case:
    sentence: Context
    idiom: str
    meanings: tuple[Meaning, ...]  # the commonest first
    inflected: tuple[str, ...] = ()  # each meaning as it would stand here, if that is known


class States(NamedTuple):
    """A row for each case, but in `meanings` a matrix, with a row for each of its meanings."""

    use: np.ndarray
    context: np.ndarray
    idiom: np.ndarray
    meanings: list[np.ndarray]

    def scales(self) -> np.ndarray:
        """The mean and spread of each kind of state. Without them, a few dimensions drown the rest."""
        return np.array([(each.mean(0), each.std(0)) for each in (self.use, self.context, self.idiom)])

    def scaled(self, scales: np.ndarray) -> "States":
        use, context, alone = ((lambda rows, by=by: (rows - by[0]) / by[1]) for by in scales.astype("f4"))
        return States(use(self.use), context(self.context), alone(self.idiom), [*map(alone, self.meanings)])


def states_of(read: Read, cases: Sequence[Case]) -> States:
    texts = sorted({text for case in cases for own in ((case.idiom,), *case.meanings) for text in own})
    alone = dict(zip(texts, read([Context.from_parts(" ", text, "") for text in texts])[:, 0], strict=True))
    uses = read([_shown(case.sentence, _REACH) for case in cases])
    meanings = [
        np.array([np.mean([alone[text] for text in own], 0) for own in case.meanings or [(case.idiom,)]])
        for case in cases
    ]
    return States(uses[:, 0], uses[:, 1], np.array([alone[case.idiom] for case in cases]), meanings)


def cues(cases: Sequence[Case], states: States) -> np.ndarray:
    """A few numbers for each case. A literal use resembles its idiom alone, and a name has capitals."""
    meaning = np.array([rows.mean(0) for rows in states.meanings])
    cosines = [_cosine(*pair) for pair in combinations((*states[:3], meaning), 2)]
    lengths = [np.log(np.linalg.norm(rows, axis=1) + 1) for rows in (states.use, states.idiom)]
    return np.column_stack([*cosines, *lengths, [_surface(case) for case in cases]]).astype("f4")


def topics(states: States) -> list[np.ndarray]:
    """How near each meaning is to the words around the use."""
    return [_cosine(*pair) for pair in zip(states.context, states.meanings, strict=True)]


def in_place(case: Case) -> list[Context]:
    """The sentence with each meaning in the use's place."""
    before, after = case.sentence.before, case.sentence.text[case.sentence.end :]
    phrases = case.inflected or [meaning[0] for meaning in case.meanings]
    return [_shown(Context.from_parts(before, phrase, after), _NEAR) for phrase in phrases]


def _shown(sentence: Context, reach: int) -> Context:
    """Markdown's emphasis never reaches the judge, so that of plain text must not."""
    return window(Context(sentence.text.translate(_NO_EMPHASIS), sentence.spans), reach)


def _cosine(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    lengths = np.linalg.norm(first, axis=-1) * np.linalg.norm(second, axis=-1)
    return (first * second).sum(-1) / lengths.clip(1e-6)


def _surface(case: Case) -> list[bool]:
    use = case.sentence
    first, last = (use.expression.split()[at].istitle() for at in (0, -1))
    return [
        last and " " in use.expression,
        first and bool(re.search(r"[\w,]\s*\Z", use.before)),
        first and bool(re.search(r".[A-Z]\w* \Z", use.before)),
        last and bool(re.match(" [A-Z]", use.text[use.end :])),
        use.before.endswith(tuple("\"“‘'«")),
        len(use.expression) < use.end - use.start,
        bool(case.meanings),
    ]
