"""Local causal language models."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

import torch
from transformers import AutoModelForCausalLM, DynamicCache
from transformers.cache_utils import LinearAttentionCacheLayerMixin

from unidiom.lm.caches import model_cache
from unidiom.lm.chat import ANSWER_TOKENS, THINK, Chat
from unidiom.lm.devices import choose_device, within_memory
from unidiom.lm.kernels import narrow
from unidiom.lm.loading import load_network, load_tokenizer


def shared_length(*texts: Sequence[int]) -> int:
    """How many tokens the texts begin with alike."""
    return sum(1 for _ in takewhile(lambda tokens: len(set(tokens)) == 1, zip(*texts, strict=False)))


@dataclass
class Reading:
    """The last prompt's tokens, with what the network remembers of them."""

    ids: list[int] = field(default_factory=list)
    memory: DynamicCache = field(default_factory=DynamicCache)


class CausalModel:
    @within_memory()
    def __init__(self, model: str, device: str, dtype: torch.dtype = torch.float32) -> None:
        self._device = choose_device(device)
        self._network = load_network(AutoModelForCausalLM, model, "language-model", dtype).to(self._device)
        self._tokenizer = load_tokenizer(model)
        self._opening = list(
            takewhile(self._tokenizer.all_special_ids.__contains__, self._tokenizer("a").input_ids)
        )
        # A hybrid model has recurrent layers. Their state cannot be cut back to an earlier token, nor masked.
        layers = DynamicCache(config=self._network.config).layers
        self._is_recurrent = any(isinstance(layer, LinearAttentionCacheLayerMixin) for layer in layers)

    def _encode(self, text: str) -> list[int]:
        return self._tokenizer(text, add_special_tokens=False, split_special_tokens=True).input_ids

    def _forget_after(self, reading: Reading, length: int) -> None:
        if not self._is_recurrent:
            reading.memory.crop(min(0, length - reading.memory.get_seq_length()))
            reading.ids = reading.ids[:length]
        elif length < len(reading.ids) or not length:
            reading.ids, reading.memory = [], DynamicCache(config=self._network.config)

    @within_memory()
    @torch.inference_mode()
    def _read(self, reading: Reading, ids: list[int]) -> torch.Tensor:
        """The next token's logits. Only what differs from the last prompt meets the model."""
        self._forget_after(reading, shared_length(reading.ids, ids[:-1]))
        new = torch.tensor([ids[len(reading.ids) :]], device=self._device)
        # Given several tokens at once, some recurrent layers silently start from an empty state.
        for step in new.split(1, dim=1) if self._is_recurrent and reading.ids else [new]:
            logits = self._network(step, cache=reading.memory, use_cache=True, logits_to_keep=1).logits
        reading.ids = ids
        return logits[0, -1]


class LocalModel(CausalModel, Chat):
    @within_memory()
    def __init__(self, model: str, device: str = "auto", precision: str = "float32") -> None:
        Chat.__init__(self, model_cache("replies", __name__, {model: precision}))
        CausalModel.__init__(self, model, device)
        narrow(self._network, precision)
        self.max_tokens = getattr(self._network.config, "max_position_embeddings", 2048) - len(self._opening)
        self.parameters = self._network.num_parameters()
        self._reading = Reading()
        self._banned = [id_ for text, id_ in self._tokenizer.get_added_vocab().items() if text == THINK]

    def count_tokens(self, text: str) -> int:
        return len(self._encode(text)) + 1  # pieces may tokenize longer once they are joined

    def _reply(self, prompt: str) -> str:
        ids = [*self._opening, *self._encode(prompt)][ANSWER_TOKENS - self.max_tokens :]
        answer: list[int] = []
        while len(answer) < ANSWER_TOKENS and "\n" not in self._tokenizer.decode(answer).lstrip():
            logits = self._read(self._reading, ids + answer).clone()
            logits[self._banned] = -torch.inf  # a reply has no room for thoughts
            if (token := int(logits.argmax())) == self._tokenizer.eos_token_id:
                break
            answer.append(token)
        return self._tokenizer.decode(answer, skip_special_tokens=True)
