"""The questions that the method asks of a model."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from unidiom.store.digests import stable_hash

Tokens = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Frame:
    """A context around an empty slot. The model's start and end tokens are included."""

    left: Tokens
    right: Tokens
    group: str  # frames of one expression share their files in the cache

    @property
    def tokens(self) -> Tokens:
        return self.left + self.right


@dataclass(frozen=True, slots=True)
class Probe:
    """One variant of a frame, and what to read from it.

    `fill` goes in the slot. `hidden` holds indices into `frame.tokens`, which are masked. `read` is one of:

    - `states`: the state before the vocabulary projection, at each mask of the fill;
    - `attention`: the last layer's mean attention from a fill of two masks to each of `frame.tokens`;
    - `hidden`: the log probability of each hidden token;
    - `beams`: the token ids that T5 generates for the slot.

    `exactly` forbids an engine its shortcuts.
    """

    frame: Frame
    fill: Tokens
    read: Literal["states", "attention", "hidden", "beams"] = "states"
    hidden: tuple[int, ...] = ()
    exactly: bool = False

    @property
    def key(self) -> int:
        question = (self.frame.left, self.frame.right, self.fill, self.read, self.hidden)
        return stable_hash(repr(question)) ^ self.exactly

    @property
    def length(self) -> int:
        return len(self.frame.left) + len(self.fill) + len(self.frame.right)

    @property
    def slot(self) -> range:
        return range(len(self.frame.left), len(self.frame.left) + len(self.fill))

    @property
    def hidden_positions(self) -> list[int]:
        return [index if index < len(self.frame.left) else index + len(self.fill) for index in self.hidden]

    @property
    def hidden_tokens(self) -> list[int]:
        tokens = self.frame.tokens
        return [tokens[index] for index in self.hidden]

    def ids(self, mask: int) -> list[int]:
        ids = [*self.frame.left, *self.fill, *self.frame.right]
        for position in self.hidden_positions:
            ids[position] = mask
        return ids

    def read_positions(self, mask: int) -> list[int]:
        if self.read == "hidden":
            return self.hidden_positions
        return [position for position, token in zip(self.slot, self.fill, strict=True) if token == mask]


class Question(NamedTuple):
    """A prompt for a causal model, which answers with its likeliest short lines."""

    opening: str  # read once for all of its questions
    text: str
    branches: int  # lines that grow by a token in each round
    rounds: int  # so the most tokens in a line
