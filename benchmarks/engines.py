"""The engines' cost beside the plain implementation's, and what sharing passes saves the ablation grid."""

import os
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path
from unittest.mock import patch

import numpy as np
from workload import Workload

from unidiom.corpus.sampling import Sample
from unidiom.lm.hub import model_folder
from unidiom.lm.models import Models
from unidiom.paraphrase.building import build_entries, build_variants
from unidiom.paraphrase.clustering import cluster
from unidiom.paraphrase.lexicon import Lexicon
from unidiom.paraphrase.paraphraser import retrieve
from unidiom.paraphrase.settings import Settings

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from oracle import Oracle

PAPER = Settings.of(method="paper")
CLUSTERINGS = [
    {"clustering": name} for name in ("none", "kmeans-2", "kmeans-3", "kmeans-4", "xmeans", "dbscan")
]
RERANKINGS = [{"rerank": "none"}, *({"rerank": "random", "rerank_seed": seed} for seed in range(3))]


def timed(action, *arguments):
    start = time.process_time()
    return action(*arguments), time.process_time() - start


def loaded(engine: str, cached: bool = False) -> Models:
    models = Models(PAPER.model, engine, "cpu", cached)
    models.engine.log_probabilities(np.zeros((1, models.engine.decoder.in_features), dtype=np.float32))
    cluster(np.eye(3), PAPER.clustering, PAPER.epsilon, 0)  # its imports are no part of the cost
    return models


def plainly(oracle: Oracle, form: str, sample: Sample) -> None:
    labels = cluster(oracle.vectors(sample.contexts), PAPER.clustering, PAPER.epsilon, PAPER.seed)
    for label in range(labels.max() + 1):
        oracle(form, [sample.contexts[index] for index in np.flatnonzero(labels == label)])


def measure_speed(workload: Workload, forms: int, sentences: int, runs: list[tuple[str, int]]) -> dict:
    """`runs` are (engine, sentences used). They take turns on each expression, so a drift hits all alike.

    Overlap is of the largest sense's top ten, with the exact engine's, if that is the first run.
    """
    oracle = Oracle(model_folder(PAPER.model))
    engines = {engine: loaded(engine) for engine in dict(runs)}
    seconds, overlaps = Counter(), defaultdict(list)
    for form, sample in workload.samples(forms, sentences):
        seconds["plain"] += timed(plainly, oracle, form, sample)[1] / forms
        tops = []
        for engine, count in runs:
            name, work = f"{engine}, {count} sentences", [(form, Sample(sample.contexts[:count]))]
            (entry,), spent = timed(build_entries, work, PAPER, engines[engine])
            tops.append({each.text for each in entry.senses[0].paraphrases[:10]})
            seconds[name] += spent / forms
            if runs[0][0] == "exact":
                overlaps[name].append(len(tops[0] & tops[-1]) / len(tops[0]))
    return {
        name: {
            "seconds an expression": spent,
            "speed-up": seconds["plain"] / spent,
            **({"top-10 overlap": float(np.mean(overlaps[name]))} if name in overlaps else {}),
        }
        for name, spent in seconds.items()
    }


def measure_grid(workload: Workload, forms: int, sentences: int) -> dict:
    samples, alone, seconds = workload.samples(forms, sentences), loaded("fast"), Counter()
    with tempfile.TemporaryDirectory() as cache, patch.dict(os.environ, UNIDIOM_CACHE=cache):
        shared = loaded("fast", cached=True)
        for group in (CLUSTERINGS, *([each] for each in RERANKINGS)):
            variants = [PAPER.model_copy(update=changes) for changes in group]
            seconds["one by one"] += sum(timed(build_entries, samples, each, alone)[1] for each in variants)
            seconds["sharing passes"] += timed(build_variants, samples, variants, shared)[1]
    return {**seconds, "share": seconds["sharing passes"] / seconds["one by one"]}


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
