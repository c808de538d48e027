"""An instruction-tuned model that answers each of many texts with a text of about its length."""

from collections.abc import Mapping, Sequence

import torch
from transformers import AutoModelForCausalLM, DynamicCache

from unidiom.lm.causal import shared_length
from unidiom.lm.chat import END_THINK, THINK, without_thoughts
from unidiom.lm.devices import choose_device, within_memory
from unidiom.lm.kernels import arithmetic, widen
from unidiom.lm.loading import load_network, load_tokenizer
from unidiom.lm.precision import fastest_precision

_TEXTS_AT_ONCE = 16
_ROOM = 12  # tokens by which an answer may outgrow its text


class InstructedModel:
    @within_memory()
    def __init__(self, model: str, device: str = "auto") -> None:
        self._device = choose_device(device)
        network = load_network(AutoModelForCausalLM, model, "language-model", torch.bfloat16)
        self._network = network.to(self._device)
        self._tokenizer = load_tokenizer(model)
        if arithmetic(fastest_precision(device), self._device) == torch.float32:
            widen(self._network)

    def __call__(self, instruction: str, examples: Mapping[str, str], texts: Sequence[str]) -> list[str]:
        """Greedy answers, cut at a line break. Texts of like length share a batch, and its opening."""
        turns = [("system", instruction)]
        turns += [turn for pair in examples.items() for turn in zip(("user", "assistant"), pair, strict=True)]
        ordered, answers = sorted(set(texts), key=lambda text: (len(text), text)), []
        for start in range(0, len(ordered), _TEXTS_AT_ONCE):
            answers += self._answers(turns, ordered[start : start + _TEXTS_AT_ONCE])
        return list(map(dict(zip(ordered, answers, strict=True)).__getitem__, texts))

    def _encode(self, turns: Sequence[tuple[str, str]], is_whole: bool) -> list[int]:
        """An answer has no room for thoughts, so they are switched off, or closed where they always open."""
        chat = [{"role": role, "content": content} for role, content in turns]
        text = self._tokenizer.apply_chat_template(
            chat, add_generation_prompt=is_whole, enable_thinking=False, tokenize=False
        )
        if text.rstrip().endswith(THINK):
            text += f"\n{END_THINK}\n\n"
        return self._tokenizer(text, add_special_tokens=False).input_ids

    @within_memory()
    @torch.inference_mode()
    def _answers(self, turns: list[tuple[str, str]], texts: Sequence[str]) -> list[str]:
        chats = [self._encode([*turns, ("user", text)], is_whole=True) for text in texts]
        # A template may write the last turn differently, so that a shorter chat is no prefix of a longer one.
        opening = chats[0][: shared_length(self._encode(turns, is_whole=False), *chats)]
        rests = [chat[len(opening) :] for chat in chats]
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
        return [without_thoughts(answer).strip().partition("\n")[0] for answer in answers]
