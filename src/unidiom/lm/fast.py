"""The fast engine: frozen context.

A sentence runs once, with masks in its slot. Each candidate then recomputes only the slot, its neighbours
and the hidden words, attending to the keys and values that the rest of the sentence already has.
"""

import torch

from unidiom.lm.flat import FlatEngine, Layers
from unidiom.lm.kernels import fastest_dtype
from unidiom.lm.probes import Probe, Tokens


class FastEngine(FlatEngine):
    max_tokens = 96
    max_sentences = 64  # every score is a mean over sentences, and has settled by then
    neighbours = 3  # recomputed on each side of the slot
    # Shares of the depth: a candidate hardly reaches far words in the lowest layers, and its neighbours
    # have passed it on before the highest.
    hidden_from = 1 / 3
    neighbours_until = 2 / 3

    def _dtype(self) -> torch.dtype:
        return fastest_dtype(self.device)

    def _base_fill(self, probe: Probe) -> Tokens:
        return (self.vocabulary.mask,) * len(probe.fill)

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
