"""Compare each STS pair, once its first sentence is rewritten."""

from collections.abc import Sequence
from functools import partial

from unidiom.evaluate.sts import similarities
from unidiom.experiments.paraphrasing.answers import Answers
from unidiom.experiments.paraphrasing.tasks import read_task
from unidiom.lm.sentences import SentenceEncoder

TOPS = (1, 3)


def compare(
    parts: Sequence[str], gold: Sequence[str], predictions: Sequence[str], encoder: str, precision: str
) -> None:
    """Write, for each cell, each row's similarity with the top one and the top three answers."""
    model = SentenceEncoder(encoder, precision=precision)
    for part, task, system in zip(parts, map(read_task, gold), map(Answers.read, predictions), strict=True):
        embed = partial(model.remembered, group=f"{task.lang} {task.split}")
        runs = [{str(top): similarities(task.pairs, run, top, embed) for top in TOPS} for run in system.runs]
        Answers(runs, system.signature, system.coverage).write(part)
