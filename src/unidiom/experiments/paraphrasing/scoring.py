"""Score a cell's answers: its rows of scores.csv, and how each item fared."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple, replace
from statistics import median

import pandas as pd

from unidiom.evaluate.answers import Answers, Record, read_runs
from unidiom.evaluate.bootstrap import Score
from unidiom.evaluate.matching import COVERAGE, gold_is_new_word, gold_rank, precision_at
from unidiom.evaluate.semeval import Target
from unidiom.evaluate.sts import SUBSETS, sts_score
from unidiom.evaluate.tasks import Task, read_task
from unidiom.experiments.scores import figures, safe_csv, signature, write_scores
from unidiom.lm.hub import short_name
from unidiom.paraphrase.settings import Settings
from unidiom.store.atomic import read_json, write_text
from unidiom.store.digests import digest

_ONE_ANSWER = {"head word", "few-shot"}
_SHOWN_ANSWERS = 10
_ALWAYS_SIGNED = {"method", "engine", "precision", "clustering", "rerank", "unit", "max_sentences", "seed"}


def score(out: str, by_item: str, files: Mapping[str, Sequence[str]], made: Record) -> None:
    """Languages are pooled, and seeds averaged. A rival is scored on the same draws, and subtracted."""
    tasks, labels, top = [*map(read_task, files["tasks"])], made["labels"], made["tops"][0]
    targets = list(_targets(tasks, files, labels["only"], made["corrections"]))
    gold = [row for task in tasks for row in task.gold]
    runs, rivals = read_runs(files["answers"], tasks), read_runs(files["rivals"], tasks)
    write_text(by_item, safe_csv(pd.DataFrame(_items(tasks, targets, runs, top))))

    def measured(name: str, run: Answers, top: int) -> Score:
        if top:
            return sts_score(gold, run.similarities(top), name.removeprefix("STS "), made["seed"])
        return precision_at(int(name.removeprefix("P@")), targets, run.paraphrases(tasks), made["seed"])

    measures = ["P@1"] if _ONE_ANSWER & {*made["methods"]} else ["P@1", "P@5", "P@10", "P@20"]
    if top:  # Galician has no general pairs
        measures = [f"STS {name}" for name in SUBSETS[: 3 if any(row.is_general for row in gold) else 2]]
    if reason := made["not_run"]:
        return write_scores(out, [{"measure": name, "not_run": reason} for name in measures], **labels)

    records = [record for run in runs.values() for record in run.records]
    count = None if top or rivals else records[0].get("parameters")
    rows = [{"measure": "Parameters (M)", "value": round(count / 1e6)}] if count else []
    for name in measures:
        result = Score.mean([measured(name, run, top) for run in runs.values()])
        if rivals:
            result -= Score.mean([measured(name, run, made["tops"][-1]) for run in rivals.values()])
        rows.append(figures(name, result))

    shared = {key: labels[key] for key in ("lang", "split", "cap", "predictions", "encoder", "top", "only")}
    shared |= {"versus": labels["versus"], "scorer": made["code"][:8]}
    shared["gold"] = digest([*map(astuple, targets)], [*map(astuple, gold)])[:8]
    libraries = {f"{name}={v}" for each in (made, *records) for name, v in each.get("libraries", {}).items()}
    found = {
        "precision": "+".join(dict.fromkeys(filter(None, (record.get("precision") for record in records)))),
        "types": len({target.expression for target in targets}),
        "pairs": len(targets),
        "libraries": " ".join(sorted(libraries)),
        "signature": signature(*(_signed(record) | shared for record in records)),
        "coverage": "\n".join(_describe(task, next(iter(runs.values())), labels["method"]) for task in tasks),
    }
    return write_scores(out, rows, **labels | found)


def _targets(
    tasks: Sequence[Task], files: Mapping[str, Sequence[str]], only: str, corrections: dict
) -> Iterator[Target]:
    seen = {target.expression for path in files["tuning"] for target in read_task(path).targets}
    counts = {form: count for path in files["counts"] for form, count in read_json(path).items()}
    for target in (target for task in tasks for target in task.targets if target.expression not in seen):
        is_in_band = only not in COVERAGE or counts.get(target.form, 0) in COVERAGE[only]
        if is_in_band and (only != "new" or gold_is_new_word(target)):
            golds = (" ".join(corrections.get(word, word) for word in gold.split()) for gold in target.golds)
            yield replace(target, golds=tuple(golds))


def _items(
    tasks: Sequence[Task], targets: list[Target], runs: dict[str, Answers], top: int
) -> Iterator[dict]:
    for seed, run in runs.items():
        if top:
            ours, pairs = run.similarities(top), {pair.id: pair for task in tasks for pair in task.pairs}
            for row in (row for task in tasks for row in task.gold):
                texts = {"id": row.id, "sentence": pairs[row.id].first, "second": pairs[row.id].second}
                yield texts | {"gold": ours.get(row.other or "", row.sim), "ours": ours[row.id], "seed": seed}
            continue
        answered = run.answered(tasks)
        for target in targets:
            own = run.values.get(id_ := answered.get(target.key, ""), [])
            yield {key: getattr(target, key) for key in ("id", "expression", "sentence")} | {
                "gold": "; ".join(target.golds),
                "rank": str(gold_rank(target, own) or ""),
                "answers": "; ".join(own[:_SHOWN_ANSWERS]),
                "sense": run.senses.get(id_),
                "seed": seed,
            }


def _signed(record: Record) -> Record:
    """What really made the answers, with the settings that are not the library's defaults."""
    fields = Settings.model_fields.items()
    keys = [key for key, field in fields if key in _ALWAYS_SIGNED or record.get(key) != field.default]
    revisions = [name.rpartition("@")[2][:8] for name in record.get("revisions") or ()]
    return {key: record.get(key) for key in (*keys, "max_tokens", "corpus", "answers")} | {
        **{key: short_name(record.get(key) or "") for key in ("model", "definer")},
        "revision": revisions or record.get("revision"),
        "code": record.get("code", "")[:8],
    }


def _describe(task: Task, run: Answers, name: str) -> str:
    sentences, unaligned = task.sentences(), sum(not target.golds for target in task.targets)
    text = f"{task.lang.upper()} {task.split}{task.cap and f', capped at {task.cap}'}: "
    text += f"{len({each.expression for each in sentences})} expressions, {len(task.targets):,} gold pairs"
    text += f" ({unaligned} unaligned, counted as wrong)" if unaligned else ""
    text += f", {len(task.gold):,} STS rows" if task.gold else ""
    text += ", reconstructed gold." if task.is_reconstructed else "."
    if absent := len({each.key for each in sentences} - run.answered([task]).keys()):
        return f"{text} {name} has no row for {absent:,} of {len(sentences):,} sentences; those are misses."
    forms, known = [target.form for target in sentences], run.coverage
    if not (coverage := {form: known[form] for form in forms if form in known}):
        return text
    counts = [count for count, _ in coverage.values() if count]
    return (
        f"{text} The corpus has {len(counts)} of its {len(coverage)} forms (median {median(counts or [0]):g} "
        f"sentences, filters relaxed for {sum(relaxed for _, relaxed in coverage.values())}); "
        f"{sum(not coverage[form][0] for form in forms if form):,} of {len(forms):,} sentences were their "
        "own only context."
    )
