"""The cost of `best`: OMP_NUM_THREADS=1 python benchmarks/definer.py MIRROR --baseline CHECKOUT

This checkout and another take turns on the same work, each with a cold cache. Times are CPU seconds.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from contextlib import ExitStack
from itertools import chain, islice
from pathlib import Path

import numpy as np
from workload import Workload

from unidiom.evaluate.semeval import Target, gold_paraphrases, read_pairs
from unidiom.paraphrase.settings import Settings
from unidiom.text.expressions import normal_form

# It uses only the public interface, so that any checkout can run it.
WORKER = """
import json, resource, sys, time
from unidiom import Paraphraser

SAME = {"device": "cpu", "model": "google-bert/bert-base-uncased"}  # whatever a checkout's default
for job in map(json.loads, sys.stdin):
    start = time.process_time()
    if "rows" in job:
        found = Paraphraser(**SAME).many(job["rows"])
    else:
        built = Paraphraser.build(job["forms"], job["corpus"], keep_all=True, unit="line", **SAME)
        found = [sense for entry in built.lexicon.entries.values() for sense in entry.senses]
    answers = [{each.text: each.score for each in own.paraphrases[:10]} for own in found]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9
    print(json.dumps([time.process_time() - start, peak, answers]), flush=True)
"""
ROWS_OF_AN_EXPRESSION = 7  # as in dev, on average
FORMS_AT_ONCE = 3


def dev_rows(workload: Workload) -> list[list[Target]]:
    """For each expression type of dev, its rows in a seeded order. Plurals are left out."""
    dev = read_pairs(workload.mirror / "semeval2022/SubTaskB/EvaluationData/dev.csv")
    targets = gold_paraphrases([pair for pair in dev if pair.lang == "en"])
    rows = defaultdict(list)
    for target in sorted(targets, key=lambda target: target.key):
        if target.golds and target.form == normal_form(target.expression):
            rows[target.form].append(target)
    return list(rows.values())


def pairs(targets: list[Target]) -> list[tuple[str, str]]:
    return [(target.sentence, target.form) for target in targets]


def jobs(workload: Workload, rounds: int) -> list[tuple[str, dict]]:
    """The first loads the models and reads the worked examples, which a run does once."""
    drawn = ((form, pool.sample(Settings.of(), "en").contexts) for form, pool in workload._pools.items())
    samples = ((form, contexts) for form, contexts in drawn if contexts)
    rows = (own[:ROWS_OF_AN_EXPRESSION] for own in dev_rows(workload) if len(own) >= ROWS_OF_AN_EXPRESSION)
    work = [("start", {"forms": ["red tape"], "corpus": ["Cut the red tape.", "It is all red tape."]})]
    for _ in range(rounds):
        forms = dict(islice(samples, FORMS_AT_ONCE))
        work.append(("build", {"forms": [*forms], "corpus": [each.text for each in chain(*forms.values())]}))
        work.append(("rows", {"rows": pairs(next(rows))}))
    return work


def agreement(ours: list[dict], theirs: list[dict]) -> dict:
    both = list(zip(ours, theirs, strict=True))
    return {
        "rankings": len(both),
        "same first": sum([*a][:1] == [*b][:1] for a, b in both),
        "same top ten, in order": sum([*a] == [*b] for a, b in both),
        "top-10 overlap": np.mean([len(a.keys() & b.keys()) / len(b) for a, b in both]),
        "largest change of score": max(
            abs(a[text] - b[text]) for a, b in both for text in a.keys() & b.keys()
        ),
    }


def compare(workload: Workload, baseline: Path, rounds: int) -> dict:
    checkouts = {"this": Path(__file__).parent.parent, "baseline": baseline}
    seconds, answers, peaks = defaultdict(Counter), defaultdict(list), {}
    with ExitStack() as stack:
        workers = {}
        for name, checkout in checkouts.items():
            cache = stack.enter_context(tempfile.TemporaryDirectory())
            environment = os.environ | {"PYTHONPATH": str(checkout / "src"), "UNIDIOM_CACHE": cache}
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            worker = subprocess.Popen([sys.executable, "-c", WORKER], env=environment, **pipes)
            workers[name] = stack.enter_context(worker)
        for part, job in jobs(workload, rounds):
            for name, worker in workers.items():
                print(json.dumps(job), file=worker.stdin, flush=True)
                spent, peaks[name], found = json.loads(worker.stdout.readline())
                print(f"{part}, {name}: {spent:.1f} s, {peaks[name]:.2f} GB", file=sys.stderr)
                seconds[part][name] += spent
                answers[part, name] += found
    report = {
        part: {**own, "speed-up": own["baseline"] / own["this"]}
        | agreement(answers[part, "this"], answers[part, "baseline"])
        for part, own in seconds.items()
    }
    return {**report, "peak GB": peaks}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mirror", type=Path)
    parser.add_argument("--baseline", type=Path, required=True, help="another checkout of this repository")
    parser.add_argument("--rounds", type=int, default=2, help="each has three forms, and seven rows")
    given = parser.parse_args()
    report = compare(Workload(given.mirror), given.baseline, given.rounds)
    print(
        json.dumps(json.loads(json.dumps(report), parse_float=lambda text: round(float(text), 3)), indent=2)
    )


if __name__ == "__main__":
    main()
