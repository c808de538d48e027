"""The fast engine's passes, over a flat list of token rows: no padding, and no row that nothing reads."""

import math
from abc import abstractmethod
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import torch
from torch.nn.functional import scaled_dot_product_attention as attend

from unidiom.lm.devices import within_memory
from unidiom.lm.layers import BertStack, ModernStack
from unidiom.lm.masked import MaskedEngine
from unidiom.lm.probes import Probe, Tokens

_FILL_ROOM = 6  # of a local window, for the fill and the start and end tokens

Layers = tuple[int, int]  # from, up to


@dataclass
class _Sentence:
    """The rows of one sentence: every position of `base`, then the `active` ones of each of `fills`.

    `active` gives the layers in which a fill recomputes a position; in the others it takes the base's state.
    A base that hides words is the first of `probes`. With `known`, its queries, keys and values in every
    layer, the base is not run again.
    """

    base: Probe
    active: dict[int, Layers]
    probes: list[Probe] = field(default_factory=list)
    fills: list[Tokens] = field(default_factory=list)
    known: torch.Tensor | None = None

    @property
    def rows(self) -> int:
        return self.base.length + len(self.fills) * len(self.active)

    def row(self, fill: Tokens, position: int) -> int:
        if fill == self.base.fill:
            return position
        return self.base.length + self.fills.index(fill) * len(self.active) + [*self.active].index(position)


class FlatEngine(MaskedEngine):
    """Variants of a sentence share one base. `FastEngine` decides which do, and what they recompute."""

    kept_bytes = 400_000_000  # for bases of two masks, which generation goes on to fill in its next call

    @within_memory()
    def __init__(self, model: str, device: str, precision: str) -> None:
        super().__init__(model, device)
        config = self.network.config
        is_modern = config.model_type == "modernbert"
        self._stack = (ModernStack if is_modern else BertStack)(self.network, precision)
        if is_modern:
            self.max_tokens = min(self.max_tokens, config.local_attention // 2 - _FILL_ROOM)
        if precision != "float32":
            for parameter in self.network.parameters():  # any one would keep the whole checkpoint mapped
                parameter.data = parameter.data.clone()
        self.depth, self._heads = config.num_hidden_layers, config.num_attention_heads
        self._kept: dict[Probe, torch.Tensor] = {}

    @abstractmethod
    def _base_fill(self, probe: Probe) -> Tokens: ...

    @abstractmethod
    def _active(self, base: Probe) -> dict[int, Layers]: ...

    def _compute(self, probes: list[Probe]) -> list[np.ndarray]:
        sentences: dict[Probe, _Sentence] = {}
        for probe in probes:
            base = replace(probe, fill=self._base_fill(probe), read="hidden" if probe.hidden else "states")
            if base not in sentences:
                sentences[base] = _Sentence(base, self._active(base), [base] if base.hidden else [])
            sentence = sentences[base]
            if probe not in sentence.probes:
                sentence.probes.append(probe)
            if probe.fill != base.fill and probe.fill not in sentence.fills:
                sentence.fills.append(probe.fill)
        work = list(sentences.values())
        for sentence in work:
            if all(probe.fill != sentence.base.fill for probe in sentence.probes):
                sentence.known = self._kept.get(sentence.base)
        self._kept = {}
        batches = self.batcher.map(self._forward, work, [sentence.rows for sentence in work])
        answers = {probe: answer for batch in batches for probe, answer in batch}
        return [answers[probe] for probe in probes]

    def _lay_out(self, sentences: list[_Sentence]) -> tuple[torch.Tensor, torch.Tensor]:
        """Each row as (token, position, base's row, first layer, end layer); and the rows that are read."""
        mask = self.vocabulary.mask
        rows: list[tuple[int, ...]] = []
        read = []
        for sentence in sentences:
            start = len(rows)
            for probe in sentence.probes:
                read += [start + sentence.row(probe.fill, at) for at in probe.read_positions(mask)]
            end = self.depth if sentence.known is None else 0
            rows += [(token, at, start + at, 0, end) for at, token in enumerate(sentence.base.ids(mask))]
            for fill in sentence.fills:
                ids = replace(sentence.base, fill=fill).ids(mask)
                rows += [(ids[at], at, start + at, *layers) for at, layers in sentence.active.items()]
        return self._tensor(rows), self._tensor(read)

    def _forward(self, sentences: list[_Sentence]) -> list[list[tuple[Probe, np.ndarray]]]:
        rows, read = self._lay_out(sentences)
        ids, positions, base_rows, first, end = rows.T
        actives = [self._tensor([*sentence.active]) for sentence in sentences]
        states = self._stack.embed(ids, positions)
        place = own = self._tensor(range(len(rows)))  # where each row's state is, and each state's row
        known = [sentence.known for sentence in sentences if sentence.known is not None]
        is_known = end == 0
        keeping = self._room_for_bases(sentences, states)
        for number, layer in enumerate(self._stack.layers):
            projected = layer.query_key_value(states, positions[own])
            if known:  # their rows follow the computed ones
                projected = torch.cat([projected, *(each[number] for each in known)])
            projected = projected[place].view(len(rows), 3, self._heads, -1)
            parts = projected.split([sentence.rows for sentence in sentences])
            for index, kept in keeping.items():
                kept[number] = parts[index][: kept.shape[1]].flatten(1)
            attended = torch.cat([_attend(*each) for each in zip(sentences, actives, parts, strict=True)])
            is_own = (first <= number) & (number < end)
            own = read if number == self.depth - 1 else is_own.nonzero()[:, 0]
            states = layer.after_attention(states[place[own]], attended[own])
            place = torch.where(is_known, len(states) + is_known.cumsum(0), is_own.cumsum(0)) - 1
            place = torch.where(is_own, place, place[base_rows])
        self._kept.update({sentences[index].base: kept for index, kept in keeping.items()})

        probes = [probe for sentence in sentences for probe in sentence.probes]
        answers = iter(self._answers(probes, self._stack.transform(states)))
        return [
            [(probe, self._finish(probe, next(answers), part)) for probe in sentence.probes]
            for sentence, part in zip(sentences, parts, strict=True)
        ]

    def _room_for_bases(self, sentences: list[_Sentence], states: torch.Tensor) -> dict[int, torch.Tensor]:
        """An empty tensor for each base worth keeping, by its sentence's index, while the budget lasts."""
        room, free = {}, self.kept_bytes - sum(kept.nbytes for kept in self._kept.values())
        for index, sentence in enumerate(sentences):
            base = sentence.base
            shape = (self.depth, base.length, 3 * states.shape[1])
            if len(base.fill) == 2 and not (base.hidden or sentence.fills):
                free -= math.prod(shape) * states.itemsize
                if free >= 0:
                    room[index] = states.new_empty(shape)
        return room

    def _finish(self, probe: Probe, answer: np.ndarray, last_layer: torch.Tensor) -> np.ndarray:
        if not self._asks_for_attention(probe):
            return answer
        query, key, _ = last_layer[: probe.length].permute(1, 2, 0, 3)
        return self._with_attention(probe, answer, (query @ key.mT * query.shape[-1] ** -0.5).softmax(-1))

    def _tensor(self, values: Any) -> torch.Tensor:
        return torch.tensor(values, dtype=torch.long, device=self.device)


def _attend(sentence: _Sentence, active: torch.Tensor, rows: torch.Tensor) -> torch.Tensor:
    """Self-attention for one sentence's rows, which are shaped (row, query/key/value, head, width)."""
    length, fills = sentence.base.length, len(sentence.fills)
    query, key, value = rows.permute(1, 2, 0, 3)
    if not fills:
        return attend(query[None], key[None], value[None])[0].transpose(0, 1).flatten(1)
    # Every row sees the base, except where its own fill has a row of its own; no key or value is copied.
    query = query * query.shape[-1] ** -0.5
    to_base = query @ key[:, :length].mT
    of_base = to_base[:, :length].softmax(-1)
    own_query, own_key, own_value = (
        each[:, length:].unflatten(1, (fills, -1)) for each in (query, key, value)
    )
    to_own = (own_query @ own_key.mT).flatten(1, 2)
    weights = to_base[:, length:].index_copy(2, active, to_own).softmax(-1)
    from_own = (weights[:, :, active].unflatten(1, (fills, -1)) @ own_value).flatten(1, 2)
    attended = torch.cat([of_base, weights.index_fill(2, active, 0)], dim=1) @ value[:, :length]
    attended[:, length:] += from_own
    return attended.transpose(0, 1).flatten(1)
