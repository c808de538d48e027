"""The exact engine, for any architecture: a full pass for each variant, by the model's own code."""

from typing import Any

import numpy as np
import torch

from unidiom.lm.devices import within_memory
from unidiom.lm.kernels import narrow, padded
from unidiom.lm.masked import MaskedEngine
from unidiom.lm.probes import Probe


class ExactEngine(MaskedEngine):
    @within_memory()
    def __init__(self, model: str, device: str, precision: str) -> None:
        super().__init__(model, device)
        narrow(self.network.base_model, precision)

    def _compute(self, probes: list[Probe]) -> list[np.ndarray]:
        return self.batcher.map(self._forward, probes, [probe.length for probe in probes])

    def _forward(self, probes: list[Probe]) -> list[np.ndarray]:
        mask = self.vocabulary.mask
        reads = [(row, at) for row, probe in enumerate(probes) for at in probe.read_positions(mask)]
        rows, positions = torch.tensor(reads, dtype=torch.long, device=self.device).view(-1, 2).T
        states = []

        # Two hooks take any architecture's head apart: it sees only the positions that are read,
        # and stops before its projection.
        def keep_read_positions(_module: Any, _inputs: Any, output: Any) -> Any:
            output["last_hidden_state"] = output[0][rows, positions][None]
            return output

        def catch_states(_module: Any, inputs: Any) -> Any:
            states.append(inputs[0][0])
            return (inputs[0][:, :0],)

        with (
            self.network.base_model.register_forward_hook(keep_read_positions),
            self.decoder.register_forward_pre_hook(catch_states),
        ):
            output = self.network(
                **padded([probe.ids(mask) for probe in probes], self.vocabulary.padding, self.device),
                output_attentions=any(map(self._asks_for_attention, probes)),
            )
        answers = self._answers(probes, states[0])
        for row, probe in enumerate(probes):
            if self._asks_for_attention(probe):
                answers[row] = self._with_attention(probe, answers[row], output.attentions[-1][row])
        return answers
