"""The STS side of a run: fine-tune an encoder, and compare each pair with it."""

import shutil
from functools import partial
from pathlib import Path

from unidiom.evaluate.sts import similarities
from unidiom.evaluate.sts_corpora import read_scored_pairs
from unidiom.experiments.paraphrasing.predicting import Result, read_result
from unidiom.experiments.paraphrasing.tasks import read_task
from unidiom.lm.finetune import finetune
from unidiom.lm.sentences import SentenceEncoder
from unidiom.store.atomic import atomic_path

TOPS = (1, 3)
# What each control answers for every expression.
CONTROLS: dict[str, list[str]] = {"unchanged": [], "deleted": [""]}


def train_encoder(out: Path, base: str, pairs: str, epochs: int, seed: int) -> None:
    trained = finetune(base, read_scored_pairs(Path(pairs), "train"), epochs, seed)
    with atomic_path(out) as folder:
        shutil.copytree(trained, folder)


def compare(
    out: Path, task: str, encoder: str, encoder_name: str, predictions: list[str], variants: list[str]
) -> None:
    """Each row's similarity for the top one and top three answers. With no `predictions`, the controls'."""
    asked = read_task(task)
    keys = [target.key for target in asked.sentences]
    controls = Result({name: dict.fromkeys(keys, answer) for name, answer in CONTROLS.items()}, {})
    system = read_result(predictions) if predictions else controls
    embed = partial(SentenceEncoder(encoder).remembered, group=f"{asked.lang} {asked.split}")
    answers = {
        variant: {str(top): similarities(asked.pairs, system.answers[variant], top, embed) for top in TOPS}
        for variant in variants
    }
    Result(answers, {**system.signature, "encoder": encoder_name}, system.coverage).write(out)
