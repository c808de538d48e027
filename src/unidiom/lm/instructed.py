"""An instruction-tuned model that answers each of many texts with a text of about its length."""

from collections.abc import Mapping, Sequence

import torch
from transformers import AutoModelForCausalLM, DynamicCache

from unidiom.lm.devices import choose_device
from unidiom.lm.kernels import accelerate_in_half_the_memory
from unidiom.lm.loading import load_network, load_tokenizer
from unidiom.lm.precision import fastest_precision

_TEXTS_AT_ONCE = 16
_ROOM = 12  # tokens by which an answer may outgrow its text


class InstructedModel:
    def __init__(self, model: str, device: str = "auto") -> None:
        self._device = choose_device(device)
        network = load_network(AutoModelForCausalLM, model, "language-model", torch.bfloat16)
        self._network = network.to(self._device)
        self._tokenizer = load_tokenizer(model)
        accelerate_in_half_the_memory(self._network, getattr(torch, fastest_precision(device)))

    def __call__(self, instruction: str, examples: Mapping[str, str], texts: Sequence[str]) -> list[str]:
        """Greedy answers, cut at a line break. Texts of like length share a batch, and its opening."""
        turns = [("system", instruction)]
        turns += [turn for pair in examples.items() for turn in zip(("user", "assistant"), pair, strict=True)]
        ordered, answers = sorted(set(texts), key=lambda text: (len(text), text)), []
        for start in range(0, len(ordered), _TEXTS_AT_ONCE):
            answers += self._answers(turns, ordered[start : start + _TEXTS_AT_ONCE])
        return list(map(dict(zip(ordered, answers, strict=True)).__getitem__, texts))

    def _encode(self, turns: Sequence[tuple[str, str]], is_whole: bool) -> list[int]:
        chat = [{"role": role, "content": content} for role, content in turns]
        return self._tokenizer.apply_chat_template(chat, add_generation_prompt=is_whole, return_dict=False)

    @torch.inference_mode()
    def _answers(self, turns: list[tuple[str, str]], texts: Sequence[str]) -> list[str]:
        opening = self._encode(turns, is_whole=False)
        rests = [self._encode([*turns, ("user", text)], is_whole=True)[len(opening) :] for text in texts]
        width, end = max(map(len, rests)), self._tokenizer.eos_token_id
        ids = [[*opening, *[end] * (width - len(rest)), *rest] for rest in rests]
        mask = [[1] * len(opening) + [0] * (width - len(rest)) + [1] * len(rest) for rest in rests]
        memory = DynamicCache(config=self._network.config)
        self._network(torch.tensor([opening], device=self._device), cache=memory, logits_to_keep=1)
        memory.batch_repeat_interleave(len(texts))
        output = self._network.generate(
            torch.tensor(ids, device=self._device),
            attention_mask=torch.tensor(mask, device=self._device),
            cache=memory,
            do_sample=False,
            max_new_tokens=width + _ROOM,
            pad_token_id=end,
        )
        answers = self._tokenizer.batch_decode(output[:, len(ids[0]) :], skip_special_tokens=True)
        return [answer.strip().partition("\n")[0] for answer in answers]
