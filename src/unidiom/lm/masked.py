"""What the engines for masked language models share: the weights and the vocabulary projection."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from transformers import AutoModelForMaskedLM

from unidiom.errors import UnidiomError
from unidiom.lm.devices import choose_device, within_memory
from unidiom.lm.engine import Engine
from unidiom.lm.kernels import Batcher
from unidiom.lm.loading import load_network, load_tokenizer
from unidiom.lm.probes import Probe
from unidiom.lm.vocabulary import Vocabulary

_SLOT_ROOM = 16  # positions left free for the fill and the start and end tokens
_LOGITS_AT_ONCE = 8_000_000


class MaskedEngine(Engine):
    @within_memory()
    def __init__(self, model: str, device: str) -> None:
        self.device = choose_device(device)
        # Only the eager implementation gives attention weights.
        network = load_network(AutoModelForMaskedLM, model, "masked-LM", attn_implementation="eager")
        self.network = network.to(self.device)
        self.decoder = network.get_output_embeddings()
        tokenizer = load_tokenizer(model)
        if tokenizer.mask_token_id is None or not tokenizer.is_fast:
            raise UnidiomError(f"the model {model} needs a tokenizer.json with a mask token")
        super().__init__(Vocabulary(tokenizer, tokenizer.mask_token_id, self.decoder.out_features))
        positions = getattr(network.config, "max_position_embeddings", 512)
        self.max_tokens = min(self.max_tokens, positions - _SLOT_ROOM)
        self.batcher = Batcher(self.device)

    @within_memory()
    def log_probabilities(self, states: np.ndarray) -> np.ndarray:
        logits = self.decoder(torch.as_tensor(states, device=self.device))
        banned = torch.as_tensor(self.vocabulary.is_punctuation, device=self.device)
        return logits.masked_fill(banned, -torch.inf).log_softmax(-1).cpu().numpy()

    def _answers(self, probes: Sequence[Probe], states: torch.Tensor) -> list[np.ndarray]:
        """Share out the states at the probes' read positions, scoring those of hidden tokens."""
        counts = [len(probe.read_positions(self.vocabulary.mask)) for probe in probes]
        is_hidden = np.repeat([probe.read == "hidden" for probe in probes], counts)
        scores = np.zeros(len(states), dtype=np.float32)
        if is_hidden.any():
            hiding = [probe for probe in probes if probe.read == "hidden"]
            rows = states[torch.as_tensor(is_hidden, device=self.device)]
            scores[is_hidden] = self._recovery(hiding, rows).cpu().numpy()
        cuts = np.cumsum(counts)[:-1]
        pairs = zip(probes, np.split(scores, cuts), np.split(states.cpu().numpy(), cuts), strict=True)
        return [score if probe.read == "hidden" else state for probe, score, state in pairs]

    def _recovery(self, probes: Sequence[Probe], states: torch.Tensor) -> torch.Tensor:
        """The log probability of each hidden token, from the state in its place."""
        targets = torch.tensor(
            [token for probe in probes for token in probe.hidden_tokens], device=self.device
        )
        step = _LOGITS_AT_ONCE // self.decoder.out_features
        losses = [
            torch.nn.functional.cross_entropy(self.decoder(part), tokens, reduction="none")
            for part, tokens in zip(states.split(step), targets.split(step), strict=True)
        ]
        return -torch.cat(losses)

    def _asks_for_attention(self, probe: Probe) -> bool:
        """Reranking will want the attention of the two masks that generation runs, so one pass gives both."""
        return probe.fill == (self.vocabulary.mask,) * 2 and not probe.hidden

    def _with_attention(self, probe: Probe, answer: np.ndarray, weights: torch.Tensor) -> np.ndarray:
        """Remember the last layer's weights, shaped (head, from, to), and answer with them if asked to."""
        from_slot = weights[:, probe.slot.start : probe.slot.stop, : probe.length].mean((0, 1))
        attention = np.delete(from_slot.cpu().numpy(), probe.slot)
        self.memo.put(probe.frame.group, replace(probe, read="attention").key, attention)
        return attention if probe.read == "attention" else answer
