"""The likeliest short lines that follow a prompt, by a causal language model."""

import heapq
import re
from collections.abc import Sequence
from copy import deepcopy

import torch

from unidiom.lm.causal import CausalModel, Reading
from unidiom.lm.devices import within_memory
from unidiom.lm.kernels import accelerate_in_half_the_memory
from unidiom.lm.probes import Tokens

_BRANCHES = 16  # lines that grow by a token in each round
_ROUNDS = 4
_PIECE_OF_A_WORD = re.compile(r" ?[^\W\d_]+|-|'s?")


class LineSearch(CausalModel):
    """Lines grow as one tree behind the prompt, so each token is read once, and a line may end at any."""

    @within_memory()
    def __init__(self, model: str, device: str, precision: str) -> None:
        super().__init__(model, device, torch.bfloat16)
        self._dtype = getattr(torch, precision)
        if self._is_recurrent:  # such layers read their weights directly
            self._network.to(self._dtype)
        else:
            accelerate_in_half_the_memory(self._network, self._dtype)
        pieces = self._tokenizer.batch_decode([[token] for token in range(len(self._tokenizer))])
        self._words = torch.tensor(
            [token for token, piece in enumerate(pieces) if _PIECE_OF_A_WORD.fullmatch(piece)],
            device=self._device,
        )
        self._line_break = self._encode("a\n")[-1]
        self._readings: dict[str, Reading] = {}

    @within_memory()
    @torch.inference_mode()
    def __call__(self, opening: str, question: str) -> dict[str, float]:
        """Each line's log probability, best first. An opening is read once for all of its questions."""
        reading = self._readings.setdefault(opening, Reading())
        # Both parts are read in steps of their own, so that an answer does not depend on the one before it.
        ids = [*self._opening, *self._encode(opening)]
        self._forget_after(reading, len(ids))
        if not reading.ids:
            self._read(reading, ids)
        nodes: list[Tokens] = [()]
        rows = self._read(reading, ids + self._encode(question))[None]
        chances: dict[Tokens, float] = {(): 0.0}
        places: dict[Tokens, int] = {}
        lines: dict[Tokens, float] = {}
        for round_ in range(_ROUNDS + 1):
            for node, row in zip(nodes, rows.float().log_softmax(-1), strict=True):
                chance = chances.pop(node)
                lines[node] = chance + float(row[self._line_break])
                scores, best = row[self._words].topk(_BRANCHES)
                for token, score in zip(self._words[best].tolist(), scores.tolist(), strict=True):
                    chances[(*node, token)] = chance + score
            if round_ < _ROUNDS:
                nodes = heapq.nlargest(_BRANCHES, chances, key=chances.__getitem__)
                rows = self._grow(reading, places, nodes)
        texts: dict[str, float] = {}
        for line in sorted(places, key=lambda line: -lines[line]):
            texts.setdefault(self._tokenizer.decode(list(line)).strip(), lines[line])
        return texts

    def _grow(self, reading: Reading, places: dict[Tokens, int], nodes: Sequence[Tokens]) -> torch.Tensor:
        """The logits after each node, which sees only the prompt and its own ancestors."""
        start = len(reading.ids)
        for node in nodes:
            places[node] = start + len(places)
        if self._is_recurrent:  # each line goes on from its own copy of the prompt's state
            return torch.stack([self._read(deepcopy(reading), [*reading.ids, *node]) for node in nodes])
        mask = torch.full((len(nodes), start + len(places)), -torch.inf, dtype=self._dtype)
        mask[:, :start] = 0
        for row, node in enumerate(nodes):
            mask[row, [places[node[:length]] for length in range(1, len(node) + 1)]] = 0
        return self._network(
            torch.tensor([[node[-1] for node in nodes]], device=self._device),
            attention_mask=mask[None, None].to(self._device),
            position_ids=torch.tensor([[start + len(node) - 1 for node in nodes]], device=self._device),
            cache=reading.memory,
            use_cache=True,
        ).logits[0]
