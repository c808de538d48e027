"""A local causal language model."""

from itertools import takewhile

import torch
from transformers import AutoModelForCausalLM, DynamicCache

from unidiom.lm.chat import ANSWER_TOKENS, Chat
from unidiom.lm.hub import model_identity
from unidiom.lm.kernels import accelerate
from unidiom.lm.loading import choose_device, load_network, load_tokenizer


class LocalModel(Chat):
    """Keeps the keys and values of its last prompt, and reads only what the next one changes."""

    def __init__(self, model: str, device: str = "auto") -> None:
        super().__init__(model_identity(model))
        self._device = choose_device(device)
        self._network = load_network(AutoModelForCausalLM, model, "language-model").to(self._device)
        accelerate(self._network)
        self._tokenizer = load_tokenizer(model)
        self._opening = list(
            takewhile(self._tokenizer.all_special_ids.__contains__, self._tokenizer("a").input_ids)
        )
        self.max_tokens = getattr(self._network.config, "max_position_embeddings", 2048) - len(self._opening)
        self.parameters = self._network.num_parameters()
        self._read: list[int] = []
        self._memory = DynamicCache()

    def _encode(self, text: str) -> list[int]:
        return self._tokenizer(text, add_special_tokens=False, split_special_tokens=True).input_ids

    def count_tokens(self, text: str) -> int:
        return len(self._encode(text)) + 1  # pieces may tokenize longer once they are joined

    def _next_token(self, ids: list[int]) -> int:
        shared = sum(
            1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(self._read, ids[:-1], strict=False))
        )
        if shared < len(self._read):
            self._memory.crop(shared - len(self._read))
        new = torch.tensor([ids[shared:]], device=self._device)
        with torch.inference_mode():
            logits = self._network(new, cache=self._memory, use_cache=True, logits_to_keep=1).logits
        self._read = ids
        return int(logits[0, -1].argmax())

    def _reply(self, prompt: str) -> str:
        ids = [*self._opening, *self._encode(prompt)][ANSWER_TOKENS - self.max_tokens :]
        answer: list[int] = []
        while len(answer) < ANSWER_TOKENS and "\n" not in self._tokenizer.decode(answer).lstrip():
            if (token := self._next_token(ids + answer)) == self._tokenizer.eos_token_id:
                break
            answer.append(token)
        return self._tokenizer.decode(answer, skip_special_tokens=True)
