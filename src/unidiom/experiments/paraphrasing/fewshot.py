"""The few-shot baseline (Appendix B): ask a language model, after as many examples from dev as fit."""

from collections.abc import Callable, Sequence
from typing import Any

from unidiom.evaluate.semeval import Target
from unidiom.experiments.paraphrasing.answers import Answers
from unidiom.experiments.paraphrasing.tasks import read_task
from unidiom.lm.chat import ANSWER_TOKENS, Chat
from unidiom.lm.hub import short_name
from unidiom.progress import log, track
from unidiom.store.digests import stable_hash
from unidiom.text.expressions import normal_form

_REACH = 600  # characters of the sentence on each side, so that the question itself always fits


def _question(target: Target) -> str:
    context = target.context
    assert context, "only a located expression is asked about"
    marked = f"**{context.expression}**"
    return (
        f"{context.before[-_REACH:]}{marked}{context.after[:_REACH]}\n"
        f"Q: What is the most appropriate substitute for {marked} in the above text?\nA:"
    )


def prompt(target: Target, examples: Sequence[Target], count_tokens: Callable[[str], int], limit: int) -> str:
    """Examples keep their order, so prompts share a long beginning that a model need read only once."""
    question, shots = _question(target), []
    room = limit - ANSWER_TOKENS - count_tokens(question)
    for example in examples:
        if normal_form(example.expression) != normal_form(target.expression):
            shot = f"{_question(example)} {example.gold}\n\n"
            if (room := room - count_tokens(shot)) < 0:
                break
            shots.append(shot)
    return "".join(shots) + question


def _substitute(reply: str) -> list[str]:
    line = next(iter(reply.strip().splitlines()), "")
    return [text] if (text := line.removeprefix("A:").strip(" *\"'“”.")) else []


def _chat(settings: dict[str, Any]) -> Chat:
    if settings["endpoint"]:
        from unidiom.lm.endpoint import Endpoint

        return Endpoint(
            settings["model"], settings["endpoint"], settings["key_variable"], settings["timeout"]
        )
    from unidiom.lm.causal import LocalModel

    return LocalModel(settings["model"])


def ask(
    parts: Sequence[str], gold: Sequence[str], examples: str, settings: dict[str, Any], shard: Sequence[int]
) -> None:
    """Write a part for each task in `gold`."""
    chat, seed = _chat(settings), settings["seed"]
    limit = min(settings["max_tokens"], chat.max_tokens)
    shots = [target for target in read_task(examples).targets if target.gold and target.context]
    shots.sort(key=lambda target: stable_hash(seed, target.key))
    signature = {
        "model": short_name(settings["model"]),
        "method": "few-shot",
        "max_tokens": limit,
        "seed": seed,
    }
    for part, task in zip(parts, gold, strict=True):
        answers = {
            target.key: _substitute(chat(prompt(target, shots, chat.count_tokens, limit)))
            if target.context
            else []
            for target in track(
                sorted(read_task(task).shard(*shard), key=lambda target: target.expression), "Asking"
            )
        }
        Answers([answers], signature, parameters=chat.parameters).write(part)
    log.info("model passes: %d", chat.passes)
