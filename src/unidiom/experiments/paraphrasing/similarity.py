"""Compare each STS pair once its first sentence is rewritten, by an encoder that may be fine-tuned first."""

import shutil
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from unidiom.evaluate.answers import TOPS, Record, read_runs, write_similarities
from unidiom.evaluate.semeval import read_pairs
from unidiom.evaluate.sts import similarities, submission
from unidiom.evaluate.sts_corpora import read_scored_pairs
from unidiom.evaluate.tasks import read_task
from unidiom.experiments.paraphrasing.collecting import followed_by
from unidiom.lm.finetune import finetune
from unidiom.lm.precision import real_precision
from unidiom.lm.sentences import SentenceEncoder
from unidiom.store.atomic import atomic_path, write_text


def train_encoder(out: str, pairs: str, names: list[str], epochs: int, seed: int) -> None:
    trained = finetune(names[0], read_scored_pairs(Path(pairs), "train"), epochs, seed)
    with atomic_path(out) as folder:
        shutil.copytree(trained, folder)


def compare(out: str, record: str, task: str, predictions: Sequence[str], made: Record) -> None:
    asked = read_task(task)
    encoder = SentenceEncoder(made["encoder_name"], precision=real_precision(made["encoder_precision"]))
    embed, found = partial(encoder.remembered, group=f"{asked.lang} {asked.split}"), {}
    for seed, run in read_runs(predictions, [asked]).items():
        found[seed] = [similarities(asked.pairs, run.paraphrases([asked]), top, embed) for top in TOPS]
    whole = followed_by(run.records[0], made) | {"coverage": run.coverage, "shard": None}
    theirs = {key: run.records[0].get(key) for key in ("names", "revisions", "precision", "engine")}
    write_similarities(out, record, found, whole | theirs)


def write_submission(out: str, pairs: str, similarities: Sequence[str]) -> None:
    """The task's official file, by ave3."""
    system = next((run.similarities(3) for run in read_runs(similarities, []).values()), {})
    write_text(out, submission(read_pairs(Path(pairs)), system))
