"""Local models that think before they answer, played by a tiny one."""

import shutil

import pytest
import torch
from transformers import AutoTokenizer, LlamaForCausalLM

from unidiom.lm.causal import LocalModel
from unidiom.lm.instructed import InstructedModel

# Like Qwen3's, it gives an assistant's turn empty thoughts only if that turn is the last.
TURNS = (
    "{% for turn in messages %}[{{ turn.role }}]"
    "{% if loop.last and turn.role == 'assistant' %}<think></think>{% endif %}{{ turn.content }}{% endfor %}"
)


@pytest.mark.parametrize(
    ("thoughts", "expected"),
    [
        ("{% if enable_thinking is false %}<think></think>{% endif %}", "<think></think>"),
        ("<think>", "<think>\n</think>\n\n"),
    ],
    ids=["optional", "always"],
)
def test_a_thinking_model_reads_the_whole_chat_and_has_done_thinking(
    tiny_llama, tmp_path, monkeypatch, thoughts, expected
):
    folder = shutil.copytree(tiny_llama, tmp_path / "model")
    template = TURNS + "{% if add_generation_prompt %}[assistant]" + thoughts + "{% endif %}"
    (folder / "chat_template.jinja").write_text(template)
    tokenizer, read = AutoTokenizer.from_pretrained(folder), []

    def generate(_network, ids, attention_mask, **_):
        read.extend(tokenizer.decode(row[seen == 1]) for row, seen in zip(ids, attention_mask, strict=True))
        reply = tokenizer("<think>\nHm.\n</think>\n\nPlain.\nMore.", return_tensors="pt").input_ids
        return torch.cat([ids, reply.expand(len(ids), -1)], 1)

    monkeypatch.setattr(LlamaForCausalLM, "generate", generate)
    texts = ["One.", "And two more."]
    assert InstructedModel(str(folder))("Rewrite.", {"In.": "Out."}, texts) == ["Plain.", "Plain."]
    assert read == [
        f"[system]Rewrite.[user]In.[assistant]Out.[user]{text}[assistant]{expected}" for text in texts
    ]


def test_a_few_shot_model_may_not_start_to_think(tiny_llama, tmp_path, monkeypatch):
    tokenizer = AutoTokenizer.from_pretrained(folder := shutil.copytree(tiny_llama, tmp_path / "model"))
    tokenizer.add_tokens(["<think>"])
    tokenizer.save_pretrained(folder)
    answer = iter(tokenizer(" finale\n").input_ids)

    def read(*_):
        logits = torch.zeros(len(tokenizer))
        logits[-1], logits[next(answer)] = 2, 1
        return logits

    monkeypatch.setattr(LocalModel, "_read", read)
    assert LocalModel(str(folder))("A:") == " finale\n"
