"""The fast engine: frozen context.

A sentence runs once, with masks in its slot. Each candidate then recomputes only the slot, its neighbours
and the hidden words, attending to the keys and values that the rest of the sentence already has.
"""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import torch
from torch.nn.functional import scaled_dot_product_attention as attend

from unidiom.lm.kernels import fastest_dtype, linear
from unidiom.lm.layers import Stack
from unidiom.lm.masked import MaskedEngine, attention_to_context
from unidiom.lm.probes import Probe, Tokens
from unidiom.store.memo import Memo


@dataclass
class _Sentence:
    """The rows of one sentence: every position of `base`, then the `active` ones of each of `fills`."""

    base: Probe
    active: list[int]
    probes: list[Probe] = field(default_factory=list)
    fills: list[Tokens] = field(default_factory=list)

    @property
    def rows(self) -> int:
        return self.base.length + len(self.fills) * len(self.active)

    def row(self, fill: Tokens, position: int) -> int:
        if fill == self.base.fill:
            return position
        return self.base.length + self.fills.index(fill) * len(self.active) + self.active.index(position)


class FastEngine(MaskedEngine):
    max_tokens = 96
    max_sentences = 100  # every score is a mean over sentences, and has settled by then
    neighbours = 2  # recomputed on each side of the slot

    def __init__(self, model: str, device: str, memo: Memo) -> None:
        super().__init__(model, device, memo)
        dtype = fastest_dtype(self.device)
        self._stack = Stack(self.network, dtype)
        self._project_hidden = linear(self.decoder.weight, self.decoder.bias, dtype)

    def _compute(self, probes: list[Probe]) -> list[np.ndarray]:
        sentences: dict[Probe, _Sentence] = {}
        for probe in probes:
            base = Probe(probe.frame, (self.vocabulary.mask,) * len(probe.fill), hidden=probe.hidden)
            if base not in sentences:
                first, last = base.slot.start - self.neighbours, base.slot.stop + self.neighbours
                near = range(max(0, first), min(base.length, last))
                sentences[base] = _Sentence(base, sorted({*near, *base.hidden_positions}))
            sentence = sentences[base]
            sentence.probes.append(probe)
            if probe.fill != base.fill and probe.fill not in sentence.fills:
                sentence.fills.append(probe.fill)
        work = list(sentences.values())
        batches = self.batcher.map(self._forward, work, [sentence.rows for sentence in work])
        answers = {probe: answer for batch in batches for probe, answer in batch}
        return [answers[probe] for probe in probes]

    def _forward(self, sentences: list[_Sentence]) -> list[list[tuple[Probe, np.ndarray]]]:
        mask = self.vocabulary.mask
        ids: list[int] = []
        positions: list[int] = []
        read = []
        for sentence in sentences:
            for probe in sentence.probes:
                read += [len(ids) + sentence.row(probe.fill, at) for at in probe.read_positions(mask)]
            ids += sentence.base.ids(mask)
            positions += range(sentence.base.length)
            for fill in sentence.fills:
                filled = replace(sentence.base, fill=fill).ids(mask)
                ids += [filled[position] for position in sentence.active]
                positions += sentence.active

        states = self._stack.embed(self._tensor(ids), self._tensor(positions))
        actives = [self._tensor(sentence.active) for sentence in sentences]
        for layer in self._stack.layers:
            projected = layer.query_key_value(states).float().view(len(ids), 3, self._stack.heads, -1)
            parts = projected.split([sentence.rows for sentence in sentences])
            attended = torch.cat([_attend(*each) for each in zip(sentences, actives, parts, strict=True)])
            if layer is self._stack.layers[-1]:  # nothing looks at the other rows again
                states, attended = states[self._tensor(read)], attended[self._tensor(read)]
            states = layer.after_attention(states, attended)

        probes = [probe for sentence in sentences for probe in sentence.probes]
        answers = iter(self._answers(probes, self._stack.transform(states), self._project_hidden))
        return [
            [(probe, self._with_attention(probe, next(answers), sentence, part)) for probe in sentence.probes]
            for sentence, part in zip(sentences, parts, strict=True)
        ]

    def _with_attention(self, probe: Probe, answer: np.ndarray, sentence: _Sentence, part: Any) -> np.ndarray:
        """Answer an attention probe; remember the attention of a masked slot, which reranking asks for next."""
        if probe.fill != sentence.base.fill or probe.hidden or len(probe.fill) != 2:
            return answer
        query, key, _ = part[: probe.length].permute(1, 2, 0, 3)
        weights = (query @ key.mT * query.shape[-1] ** -0.5).softmax(-1)
        attention = attention_to_context(probe, weights)
        self.memo.put(probe.frame.group, replace(probe, read="attention").key, attention)
        return attention if probe.read == "attention" else answer

    def _tensor(self, values: list[int]) -> torch.Tensor:
        return torch.tensor(values, dtype=torch.long, device=self.device)


def _attend(sentence: _Sentence, active: torch.Tensor, rows: torch.Tensor) -> torch.Tensor:
    """Self-attention for one sentence's rows, which are shaped (row, query/key/value, head, width)."""
    base, variants = rows[: sentence.base.length], rows[sentence.base.length :]
    attended = attend(*base.permute(1, 2, 0, 3)[:, None])[0].transpose(0, 1).flatten(1)
    if not sentence.fills:
        return attended
    variants = variants.unflatten(0, (len(sentence.fills), -1))
    context = (
        base[None, :, 1:].expand(len(variants), -1, -1, -1, -1).index_copy(1, active, variants[:, :, 1:])
    )
    own = attend(variants[:, :, 0].transpose(1, 2), *context.permute(2, 0, 3, 1, 4))
    return torch.cat([attended, own.transpose(1, 2).reshape(-1, attended.shape[1])])
