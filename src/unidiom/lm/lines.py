"""The likeliest short lines that follow a prompt, by a causal language model."""

import heapq
import re
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import torch
from transformers import DynamicCache

from unidiom.lm.causal import CausalModel, Reading
from unidiom.lm.devices import within_memory
from unidiom.lm.kernels import Batcher, arithmetic, widen
from unidiom.lm.memory import return_freed_memory
from unidiom.lm.probes import Question, Tokens

_BATCH = 600  # tokens; more would take memory, and gain no speed on a CPU
_PIECE_OF_A_WORD = re.compile(r" ?[^\W\d_]+|-|'s?")

Places = tuple[int, ...]  # of a text's tokens, in the network's memory


@dataclass
class _Tree:
    """The lines behind one question, with their log probabilities: as beginnings, and once ended."""

    question: Question
    begun: dict[Tokens, float] = field(default_factory=lambda: {(): 0.0})
    ended: dict[Tokens, float] = field(default_factory=dict)
    places: dict[Tokens, Places] = field(default_factory=dict)


class _HalfMemory(DynamicCache):
    """Keys and values in 16 bits, since they are most of what a batch takes."""

    def update(self, keys: torch.Tensor, values: torch.Tensor, *args: Any, **options: Any) -> Any:
        kept = torch.float16 if keys.dtype == torch.float32 else keys.dtype
        both = super().update(keys.to(kept), values.to(kept), *args, **options)
        return tuple(each.to(keys.dtype) for each in both)


class LineSearch(CausalModel):
    """Lines grow as trees behind their prompts, so each token is read once, and a line may end at any."""

    @within_memory()
    def __init__(self, model: str, device: str, precision: str) -> None:
        super().__init__(model, device, torch.bfloat16)
        self._dtype = arithmetic(precision, self._device)
        if self._is_recurrent:  # such layers read their weights directly
            self._network.to(self._dtype)
        elif self._dtype == torch.float32:
            widen(self._network)
        pieces = self._tokenizer.batch_decode([[token] for token in range(len(self._tokenizer))])
        self._words = torch.tensor(
            [token for token, piece in enumerate(pieces) if _PIECE_OF_A_WORD.fullmatch(piece)],
            device=self._device,
        )
        self._line_break = self._encode("a\n")[-1]
        self._readings: dict[str, Reading] = {}  # of the openings, by a recurrent network
        self._openings: dict[str, Places] = {}
        self._memory = _HalfMemory()
        self._batcher = Batcher(self._device)
        self._batcher.tokens = _BATCH

    def __call__(self, questions: Sequence[Question]) -> list[dict[str, float]]:
        """Each line's log probability, best first. Questions share passes, since a small one is wasteful."""
        sizes = [len(self._encode(each.text)) + each.rounds * each.branches for each in questions]
        return self._batcher.map(self._search, questions, sizes)

    def _search(self, questions: list[Question]) -> list[dict[str, float]]:
        return_freed_memory()
        self._read_openings(dict.fromkeys(each.opening for each in questions))
        trees = [*map(_Tree, questions)]
        for done in range(max(each.rounds for each in questions) + 1):
            nodes = [
                (tree, line)
                for tree in trees
                if done <= tree.question.rounds
                for line in heapq.nlargest(tree.question.branches, tree.begun, key=tree.begun.__getitem__)
            ]
            for (tree, line), logits in zip(nodes, self._grow(nodes), strict=True):
                chance, row = tree.begun.pop(line), logits.float().log_softmax(-1)
                tree.ended[line] = chance + float(row[self._line_break])
                scores, best = row[self._words].topk(tree.question.branches)
                for token, score in zip(self._words[best].tolist(), scores.tolist(), strict=True):
                    tree.begun[(*line, token)] = chance + score
        return_freed_memory()
        return [*map(self._texts, trees)]

    def _read_openings(self, openings: Iterable[str]) -> None:
        """Leave nothing else in the memory."""
        for layer in self._memory.layers:  # one by one, since a pass that failed leaves them uneven
            layer.crop(sum(map(len, self._openings.values())) - layer.get_seq_length())
        for opening in openings:
            ids = (*self._opening, *self._encode(opening))
            if self._is_recurrent and opening not in self._readings:
                self._read(reading := Reading(), [*ids])
                self._readings[opening] = reading
            elif not self._is_recurrent and opening not in self._openings:
                (self._openings[opening],), _ = self._continue([((), ids)])

    def _grow(self, nodes: Sequence[tuple[_Tree, Tokens]]) -> Iterator[torch.Tensor]:
        """The logits after each line."""
        if self._is_recurrent:  # each line goes on from its own copy of the state
            for tree, line in nodes:
                reading = deepcopy(self._readings[tree.question.opening])
                yield self._read(reading, [*reading.ids, *self._encode(tree.question.text), *line])
            return
        steps = [
            (tree.places[line[:-1]], line[-1:])
            if line
            else (self._openings[tree.question.opening], tuple(self._encode(tree.question.text)))
            for tree, line in nodes
        ]
        for (tree, line), places, logits in zip(nodes, *self._continue(steps), strict=True):
            tree.places[line] = places
            yield logits

    def _continue(self, steps: Sequence[tuple[Places, Tokens]]) -> tuple[list[Places], torch.Tensor]:
        """Add tokens to texts in one pass, where each sees only its own. Give the logits after each."""
        known, tokens = self._memory.get_seq_length(), [token for _, new in steps for token in new]
        mask = torch.full((len(tokens), known + len(tokens)), -torch.inf, dtype=self._dtype)
        texts, positions = [], list[int]()
        for places, new in steps:
            for row in range(len(positions), len(positions) + len(new)):
                positions.append(len(places))
                places = (*places, known + row)
                mask[row, [*places]] = 0
            texts.append(places)
        tensor = partial(torch.tensor, device=self._device)
        return texts, self._network(
            tensor([tokens]),
            attention_mask=mask[None, None].to(self._device),
            position_ids=tensor([positions]),
            cache=self._memory,
            use_cache=True,
            logits_to_keep=tensor([places[-1] - known for places in texts]),
        ).logits[0]

    def _texts(self, tree: _Tree) -> dict[str, float]:
        texts: dict[str, float] = {}
        for line in sorted(filter(None, tree.ended), key=lambda line: -tree.ended[line]):
            texts.setdefault(self._tokenizer.decode(list(line)).strip(), tree.ended[line])
        return texts
