"""The controls, and the few-shot baseline (Appendix B): ask a model after as many dev examples as fit."""

from collections.abc import Callable, Sequence

from unidiom.evaluate.answers import Record, write_predictions
from unidiom.evaluate.matching import CONTROLS
from unidiom.evaluate.semeval import Target
from unidiom.evaluate.tasks import read_task
from unidiom.lm.chat import ANSWER_TOKENS, Chat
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
            shot = f"{_question(example)} {example.golds[0]}\n\n"
            if (room := room - count_tokens(shot)) < 0:
                break
            shots.append(shot)
    return "".join(shots) + question


def _substitute(reply: str) -> list[str]:
    line = next(iter(reply.strip().splitlines()), "")
    return [text] if (text := line.removeprefix("A:").strip(" *\"'“”.")) else []


def _chat(made: Record) -> Chat:
    if made["endpoint"]:
        from unidiom.lm.endpoint import Endpoint

        return Endpoint(made["model"], made["endpoint"], made["key_variable"], made["timeout"])
    from unidiom.lm.causal import LocalModel

    return LocalModel(made["model"], precision=made["precision"])


def ask(out: str, record: str, task: str, examples: str, made: Record) -> None:
    chat, asked = _chat(made), read_task(task)
    limit = min(made["max_tokens"], chat.max_tokens)
    shots = [target for target in read_task(examples).targets if target.golds and target.context]
    shots.sort(key=lambda target: stable_hash(made["seed"], target.key))
    targets = sorted(asked.sentences(made.get("shard")), key=lambda target: target.expression)
    answers = {
        target.id: _substitute(chat(prompt(target, shots, chat.count_tokens, limit)))
        for target in track(targets, "Asking")
        if target.context
    }
    found = {"max_tokens": limit, "parameters": chat.parameters}
    write_predictions(out, record, asked, {0: answers}, made | found, {})
    log.info("model passes: %d", chat.passes)


def control(out: str, record: str, task: str, method: str, made: Record) -> None:
    asked = read_task(task)
    answers = {target.id: CONTROLS[method](target, asked.lang) for target in asked.sentences()}
    write_predictions(out, record, asked, {0: answers}, made, {})
