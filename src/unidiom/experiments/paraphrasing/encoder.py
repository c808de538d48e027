"""Fine-tune a masked language model into the encoder that scores STS."""

import shutil
from pathlib import Path

from unidiom.evaluate.sts_corpora import read_scored_pairs
from unidiom.lm.finetune import finetune
from unidiom.store.atomic import atomic_path


def train_encoder(out: str, pairs: str, base: str, epochs: int, seed: int) -> None:
    trained = finetune(base, read_scored_pairs(Path(pairs), "train"), epochs, seed)
    with atomic_path(out) as folder:
        shutil.copytree(trained, folder)
