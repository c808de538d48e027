"""How far the fast engine's answers are from the exact engine's."""

from collections import defaultdict
from pathlib import Path

import numpy as np
from workload import Workload

from unidiom.evaluate.matching import precision_at
from unidiom.evaluate.sts import reconstruct_gold, similarities, sts_score
from unidiom.lm.models import Models
from unidiom.lm.sentences import SentenceEncoder
from unidiom.paraphrase.building import build_entries
from unidiom.paraphrase.lexicon import Lexicon
from unidiom.paraphrase.paraphraser import retrieve
from unidiom.paraphrase.settings import Settings
from unidiom.store.atomic import read_json, write_json
from unidiom.store.digests import digest

EXACT_ANSWERS = Path(__file__).with_name("exact-answers.json")
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


def answers(workload: Workload, samples, engine: str) -> dict[str, list[str]]:
    """The top ten for each benchmark sentence of the sampled forms."""
    settings = Settings.of(method="paper", engine=engine)
    models = Models(settings.model, engine, cached=True)
    lexicon = Lexicon(settings, {entry.form: entry for entry in build_entries(samples, settings, models)})
    targets = [target for target in workload.targets if target.form in lexicon.entries]
    results = retrieve(lexicon, models, [target.context for target in targets])
    return {
        t.key: [p.text for p in result.paraphrases[:10]] for t, result in zip(targets, results, strict=True)
    }


def exact_answers(workload: Workload, samples) -> dict[str, list[str]]:
    """Computed once and kept, by a digest of the sentences: they take most of an hour."""
    name = digest([context.text for _, sample in samples for context in sample.contexts])
    kept = read_json(EXACT_ANSWERS) if EXACT_ANSWERS.exists() else {}
    if name not in kept:
        lists = defaultdict(list)
        for key, texts in answers(workload, samples, "exact").items():
            lists["|".join(texts)].append(key)
        kept[name] = lists
        write_json(EXACT_ANSWERS, kept)
    return {key: texts.split("|") for texts, keys in kept[name].items() for key in keys}


def agreement(workload: Workload, exact, fast) -> dict[str, float]:
    """Means over each form's benchmark sentences, then over forms."""
    by_form = defaultdict(list)
    for target in workload.targets:
        if target.key in fast:
            ours, theirs = fast[target.key], exact[target.key]
            by_form[target.form].append((ours[0] == theirs[0], len({*ours} & {*theirs}) / len(theirs)))
    top1, top10 = np.mean([np.mean(rows, axis=0) for rows in by_form.values()], axis=0)
    return {"forms": len(by_form), "top-1 agreement": top1, "top-10 overlap": top10}


def quality_change(workload: Workload, exact, fast) -> dict[str, dict]:
    """Fast minus exact, with a paired 95% interval."""
    targets = [target for target in workload.targets if target.key in exact]
    pairs = workload.pairs
    encoder = SentenceEncoder(ENCODER)
    known = {(target.expression, target.sentence) for target in targets}
    rows = {pair.id for pair in pairs if (pair.expression, pair.first) in known}
    gold = [row for row in reconstruct_gold(pairs, []) if row.id in rows]
    rows |= {row.other for row in gold}
    pairs = [pair for pair in pairs if pair.id in rows]

    def sts(predictions):
        system = similarities(pairs, predictions, 3, lambda texts: encoder.remembered(texts, "benchmark"))
        return sts_score(gold, system, "MWE")

    scores = {
        "P@10": [precision_at(10, targets, own) for own in (exact, fast)],
        "STS MWE (ave3)": [sts(own) for own in (exact, fast)],
    }
    return {
        name: {"exact": old.value, "fast": new.value, "interval of the change": (new - old).interval}
        for name, (old, new) in scores.items()
    }


def measure_agreement(workload: Workload, forms: int, sentences: int) -> dict:
    samples = workload.samples(forms, sentences)
    exact, fast = exact_answers(workload, samples), answers(workload, samples, "fast")
    return {**agreement(workload, exact, fast), **quality_change(workload, exact, fast)}
