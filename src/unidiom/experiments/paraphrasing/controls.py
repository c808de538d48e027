"""The systems that need no model."""

from collections.abc import Callable

from unidiom.evaluate.matching import head_word
from unidiom.evaluate.semeval import Target
from unidiom.experiments.paraphrasing.answers import Answers
from unidiom.experiments.paraphrasing.tasks import read_task

CONTROLS: dict[str, Callable[[Target, str], list[str]]] = {
    "head word": head_word,
    "unchanged": lambda _target, _lang: [],
    "deleted": lambda _target, _lang: [""],
}
STS_CONTROLS = ["unchanged", "deleted"]  # they propose no paraphrase, so they have no P@k


def answer_as_control(out: str, gold: str, method: str) -> None:
    task = read_task(gold)
    answers = {target.key: CONTROLS[method](target, task.lang) for target in task.sentences}
    Answers([answers], {"method": method}).write(out)
