"""Score a cell's answers: its rows of scores.csv."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import median
from typing import Any

from unidiom.evaluate.bootstrap import Score
from unidiom.evaluate.matching import gold_is_new_word, precision_at
from unidiom.evaluate.semeval import Target
from unidiom.evaluate.sts import SUBSETS, sts_score
from unidiom.experiments.paraphrasing.answers import Answers
from unidiom.experiments.paraphrasing.tasks import Task, read_task
from unidiom.experiments.scores import signature, write_scores

_ONE_ANSWER = ("head word", "few-shot")


def _corrected(target: Target, corrections: Mapping[str, str]) -> Target:
    words = (target.gold or "").split()
    return replace(target, gold=" ".join(corrections.get(word, word) for word in words)) if words else target


def _describe(task: Task, coverage: Mapping[str, Any]) -> str:
    types = len({target.expression for target in task.sentences})
    unaligned = sum(target.gold is None for target in task.targets)
    size = f"{len(task.targets):,} gold pairs" + f" ({unaligned} unaligned, counted as wrong)" * bool(
        unaligned
    )
    size += (
        f", {len(task.gold):,} STS rows" * bool(task.gold) + ", reconstructed gold" * task.is_reconstructed
    )
    cap = f", capped at {task.cap}" if task.cap else ""
    text = f"{task.lang.upper()} {task.split}{cap}: {types} expressions, {size}."
    if not coverage:
        return text
    found = [count for count, _ in coverage.values() if count]
    alone = sum(not coverage[form][0] for target in task.sentences if (form := target.form))
    return (
        f"{text} The corpus has {len(found)} of its {len(coverage)} forms (median {median(found or [0]):g} "
        f"sentences, filters relaxed for {sum(relaxed for _, relaxed in coverage.values())}); "
        f"{alone:,} of {len(task.sentences):,} sentences were their own only context."
    )


def score(
    out: str,
    gold: Sequence[str],
    answers: Sequence[str],
    rivals: Sequence[str],
    tuning: Sequence[str],
    labels: dict[str, Any],
    *,
    top: int,
    rival_top: int,
    only: str,
    seed: int,
    corrections: Mapping[str, str],
    not_run: str,
) -> None:
    """Languages are pooled, and seeds averaged. Rivals are scored on the same draws, and subtracted."""
    tasks, systems = [*map(read_task, gold)], [*map(Answers.read, answers)]
    seen = {target.expression for path in tuning for target in read_task(path).targets}
    sts_gold = [row for task in tasks for row in task.gold]
    targets = [
        _corrected(target, corrections)
        for task in tasks
        for target in task.targets
        if target.expression not in seen and (only != "new" or gold_is_new_word(target))
    ]

    def measured(measure: str, own: Sequence[Answers], top: int) -> Score:
        scores = []
        for runs in zip(*(system.runs for system in own), strict=True):
            pooled = {key: value for run in runs for key, value in (run[str(top)] if top else run).items()}
            if top:
                scores.append(sts_score(sts_gold, pooled, measure.removeprefix("STS "), seed))
            else:
                scores.append(precision_at(int(measure.removeprefix("P@")), targets, pooled, seed))
        return Score.mean(scores)

    measures = ["P@1"] if labels["method"] in _ONE_ANSWER else ["P@1", "P@5", "P@10", "P@20"]
    if top:  # Galician has no general pairs
        measures = [f"STS {name}" for name in SUBSETS[: 3 if any(row.is_general for row in sts_gold) else 2]]
    if not_run:
        return write_scores(out, [{"measure": name, "not_run": not_run} for name in measures], **labels)

    rows: list[dict[str, Any]] = []
    if not top and (count := systems[0].parameters):
        rows.append({"measure": "Parameters (M)", "value": round(count / 1e6)})
    for name in measures:
        result = measured(name, systems, top)
        if rivals:
            result -= measured(name, [*map(Answers.read, rivals)], rival_top)
        # Resamples that all agree, as they do without a hit, say nothing of the uncertainty.
        low, high = interval if (interval := result.interval) and interval[0] < interval[1] else (None, None)
        reason = "too few rows to score" * (result.value is None)
        rows.append({"measure": name, "value": result.value, "low": low, "high": high, "not_run": reason})
    signed = [
        {"lang": task.lang, "split": task.split, "cap": task.cap or "none", **system.signature}
        | {key: labels[key] for key in ("encoder", "top", "only", "versus")}
        | {"corrections": None if top else len(corrections) or None}
        for task, system in zip(tasks, systems, strict=True)
    ]
    # Kept answers may come from a machine with another precision than this one's.
    used = dict.fromkeys(filter(None, (system.signature.get("precision") for system in systems)))
    return write_scores(
        out,
        rows,
        **labels | ({"precision": "+".join(used)} if used else {}),
        types=len({target.expression for task in tasks for target in task.sentences}),
        signature=signature(*signed),
        coverage="\n".join(
            _describe(task, system.coverage) for task, system in zip(tasks, systems, strict=True)
        ),
    )
