"""The fast engine: frozen context.

A sentence runs once, with masks in its slot. Each candidate then recomputes only the slot, its neighbours
and the hidden words, attending to the keys and values that the rest of the sentence already has.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np
import torch
from torch.nn.functional import embedding

from unidiom.lm.engine import Contest
from unidiom.lm.flat import FlatEngine, Layers
from unidiom.lm.probes import Probe, Tokens


class FastEngine(FlatEngine):
    max_tokens = 96
    max_sentences = 64  # every score is a mean over sentences, and has settled by then
    neighbours = 3  # recomputed on each side of the slot
    # Shares of the depth: a candidate hardly reaches far words in the lowest layers, and its neighbours
    # have passed it on before the highest.
    hidden_from = 1 / 3
    neighbours_until = 2 / 3
    rivals = 1024  # tokens that compete for a hidden word's place
    close_call = 0.1  # a smaller lead is within the shortcuts' error

    def mean_scores(self, contests: Sequence[Contest]) -> list[list[float]]:
        """Where first place is a close call, full passes measure the gap between the two leaders."""
        scores = super().mean_scores(contests)
        leaders = [np.argsort(own, kind="stable")[-2:] for own in scores]
        finals = [
            [[replace(probe, exactly=True) for probe in contest[index]] for index in pair]
            if len(pair) == 2 and own[pair[1]] - own[pair[0]] < self.close_call
            else []
            for contest, own, pair in zip(contests, scores, leaders, strict=True)
        ]
        for own, pair, exact in zip(scores, leaders, super().mean_scores(finals), strict=True):
            if exact:  # the pair keeps its mean, so that it stays comparable with the rest
                shift = (own[pair[0]] + own[pair[1]] - sum(exact)) / 2
                own[pair[0]], own[pair[1]] = exact[0] + shift, exact[1] + shift
        return scores

    def _base_fill(self, probe: Probe) -> Tokens:
        return probe.fill if probe.exactly else (self.vocabulary.mask,) * len(probe.fill)

    def _active(self, base: Probe) -> dict[int, Layers]:
        near = range(
            max(0, base.slot.start - self.neighbours), min(base.length, base.slot.stop + self.neighbours)
        )
        hidden = base.hidden_positions
        return {
            at: (
                0 if at in near else round(self.hidden_from * self.depth),
                self.depth if at in base.slot or at in hidden else round(self.neighbours_until * self.depth),
            )
            for at in sorted({*near, *hidden})
        }

    def _recovery(self, probes: Sequence[Probe], states: torch.Tensor) -> torch.Tensor:
        """Only a base meets the whole vocabulary. Its fills meet its likeliest tokens, and share its tail."""
        groups = [
            [*own] for _, own in groupby(probes, lambda each: replace(each, fill=self._base_fill(each)))
        ]
        parts = states.split([len(own) * len(own[0].hidden) for own in groups])
        blocks = [part.unflatten(0, (len(own), -1)) for own, part in zip(groups, parts, strict=True)]
        of_bases = self.decoder(torch.cat([block[0] for block in blocks])).log_softmax(-1)
        scores = []
        for own, block, base in zip(groups, blocks, of_bases.split([len(b[0]) for b in blocks]), strict=True):
            targets = self._tensor(own[0].hidden_tokens)[:, None]
            rivals = base.scatter(1, targets, -torch.inf).topk(min(self.rivals, base.shape[1] - 1)).indices
            tokens = torch.cat([targets, rivals], dim=1)
            rows = embedding(tokens, self.decoder.weight)  # faster than indexing
            logits = block.transpose(0, 1) @ rows.mT + self.decoder.bias[tokens][:, None]
            share = base.gather(1, tokens).logsumexp(1, keepdim=True)
            scores.append((logits.log_softmax(-1)[..., 0] + share).T.flatten())
        return torch.cat(scores)
