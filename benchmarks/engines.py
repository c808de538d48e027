"""The engines' cost beside the plain implementation's."""

import sys
import time
from collections import Counter
from pathlib import Path

import numpy as np
from workload import Workload

from unidiom.corpus.sampling import Sample
from unidiom.lm.hub import model_folder
from unidiom.lm.models import Models
from unidiom.paraphrase.building import build_entries
from unidiom.paraphrase.clustering import cluster
from unidiom.paraphrase.lexicon import Lexicon
from unidiom.paraphrase.paraphraser import retrieve
from unidiom.paraphrase.settings import Settings

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from oracle import Oracle

PAPER = Settings.of(method="paper")


def timed(action, *arguments):
    start = time.process_time()
    return action(*arguments), time.process_time() - start


def loaded(engine: str) -> Models:
    models = Models(PAPER.model, engine, "cpu")
    models.engine.log_probabilities(np.zeros((1, models.engine.decoder.in_features), dtype=np.float32))
    cluster(np.eye(3), PAPER.clustering, PAPER.epsilon, 0)  # its imports are no part of the cost
    return models


def plainly(oracle: Oracle, form: str, sample: Sample) -> None:
    labels = cluster(oracle.vectors(sample.contexts), PAPER.clustering, PAPER.epsilon, PAPER.seed)
    for label in range(labels.max() + 1):
        oracle(form, [sample.contexts[index] for index in np.flatnonzero(labels == label)])


def measure_speed(workload: Workload, forms: int, sentences: int, engines: list[str]) -> dict:
    """The engines take turns on each expression, so that a drift hits all alike."""
    oracle, seconds = Oracle(model_folder(PAPER.model)), Counter()
    models = {f"{engine}, {sentences} sentences": loaded(engine) for engine in engines}
    for form, sample in workload.samples(forms, sentences):
        seconds["plain"] += timed(plainly, oracle, form, sample)[1] / forms
        for name, own in models.items():
            seconds[name] += timed(build_entries, [(form, sample)], PAPER, own)[1] / forms
    return {
        name: {"seconds an expression": spent, "speed-up": seconds["plain"] / spent}
        for name, spent in seconds.items()
    }


def measure_lookup(workload: Workload) -> dict:
    """Model passes to paraphrase one sentence from a lexicon."""
    ((form, sample),), passes = workload.samples(1, 4), {}
    for clustering in ("none", "kmeans-2"):
        models, settings = loaded("fast"), PAPER.model_copy(update={"clustering": clustering})
        (entry,) = build_entries([(form, sample)], settings, models)
        before = models.passes
        retrieve(Lexicon(settings, {form: entry}), models, sample.contexts[:1])
        passes[f"{len(entry.senses)} sense(s)"] = models.passes - before
    return passes
