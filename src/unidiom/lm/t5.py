"""The engine for T5, which fills the slot by generating. Its mask is the first sentinel."""

import numpy as np
import torch
from transformers import AutoModelForSeq2SeqLM, GenerationConfig

from unidiom.lm.devices import choose_device, within_memory
from unidiom.lm.engine import Engine
from unidiom.lm.kernels import Batcher, narrow, padded
from unidiom.lm.loading import load_network, load_tokenizer
from unidiom.lm.probes import Probe
from unidiom.lm.vocabulary import Vocabulary

# Instruction tuning, as in Flan-T5, unlearns the sentinel. Such a model is asked in words.
_QUESTION, _BLANK = "What words go in the blank?", "___"


class T5Engine(Engine):
    family = "t5"
    beams = 20
    max_new_tokens = 10

    @within_memory()
    def __init__(self, model: str, device: str, precision: str) -> None:
        self.device = choose_device(device)
        self.network = load_network(AutoModelForSeq2SeqLM, model, "language-model").to(self.device)
        narrow(self.network, precision)
        tokenizer = load_tokenizer(model)
        (sentinel,) = tokenizer("<extra_id_0>", add_special_tokens=False)["input_ids"]
        super().__init__(Vocabulary(tokenizer, sentinel, self.network.config.vocab_size))
        self.batcher = Batcher(self.device)
        self._start = self.network.config.decoder_start_token_id
        self._knows_sentinel = sentinel in self._first_tokens(tokenizer("A <extra_id_0> day.")["input_ids"])
        self._question, self._blank = map(self.vocabulary.encode, (_QUESTION, _BLANK))

    @torch.inference_mode()
    def _first_tokens(self, ids: list[int]) -> list[int]:
        """Those that the beams of an answer would start with."""
        inputs, start = (torch.tensor([row], device=self.device) for row in (ids, [self._start]))
        return self.network(inputs, decoder_input_ids=start).logits[0, 0].topk(self.beams).indices.tolist()

    def _compute(self, probes: list[Probe]) -> list[np.ndarray]:
        answers: dict[Probe, np.ndarray] = {}
        kinds = (("states", self._encode, 1), ("hidden", self._recover, 1), ("beams", self._generate, 4))
        for read, run, cost in kinds:
            chosen = [probe for probe in probes if probe.read == read]
            sizes = [probe.length * cost for probe in chosen]
            answers.update(zip(chosen, self.batcher.map(run, chosen, sizes), strict=True))
        return [answers[probe] for probe in probes]

    def _inputs(self, probes: list[Probe]) -> dict[str, torch.Tensor]:
        mask, rows = self.vocabulary.mask, []
        for probe in probes:
            # One sentinel stands for the whole hidden span.
            covered = probe.hidden_positions[1:]
            row = [id_ for at, id_ in enumerate(probe.ids(mask)) if at not in covered]
            if probe.read != "states" and not self._knows_sentinel:
                at = row.index(mask)
                row = [*self._question, *row[:at], *self._blank, *row[at + 1 :]]
            rows.append(row)
        return padded(rows, self.vocabulary.padding, self.device)

    def _encode(self, probes: list[Probe]) -> list[np.ndarray]:
        states = self.network.get_encoder()(**self._inputs(probes)).last_hidden_state
        return [states[row, probe.slot.start].cpu().numpy() for row, probe in enumerate(probes)]

    def _recover(self, probes: list[Probe]) -> list[np.ndarray]:
        opening = [self.vocabulary.mask] if self._knows_sentinel else []
        targets = [[self._start, *opening, *probe.hidden_tokens] for probe in probes]
        ids = padded(targets, self.vocabulary.padding, self.device)["input_ids"]
        logits = self.network(**self._inputs(probes), decoder_input_ids=ids[:, :-1], use_cache=False).logits
        scores = logits.log_softmax(-1).gather(-1, ids[:, 1:, None])[:, len(opening) :, 0].cpu().numpy()
        return [row[: len(probe.hidden)] for row, probe in zip(scores, probes, strict=True)]

    def _generate(self, probes: list[Probe]) -> list[np.ndarray]:
        """Each answer is the beams' ids, flattened, with -1 after each beam."""
        search = GenerationConfig(
            num_beams=self.beams, num_return_sequences=self.beams, max_new_tokens=self.max_new_tokens
        )
        ids = self.network.generate(**self._inputs(probes), generation_config=search)[:, 1:]
        return list(torch.nn.functional.pad(ids, (0, 1), value=-1).reshape(len(probes), -1).cpu().numpy())

    def log_probabilities(self, states: np.ndarray) -> np.ndarray:
        raise TypeError("T5's encoder states do not predict tokens")
