"""Turn a planned table, whose cells say what to measure, into one that holds the scores."""

from collections.abc import Sequence
from functools import partial
from statistics import median
from typing import Any, TypedDict

from unidiom.evaluate.bootstrap import Score
from unidiom.evaluate.matching import gold_is_new_word, head_word, precision_at
from unidiom.evaluate.sts import sts_score, submission
from unidiom.experiments.figures import draw_curves, draw_intervals
from unidiom.experiments.paraphrasing.predicting import read_result
from unidiom.experiments.paraphrasing.tasks import Task, read_task
from unidiom.experiments.table import Cell, Table, distinct, signature

HEAD_WORD = "head word"

_FIGURES = {"intervals": draw_intervals, "curves": draw_curves}


class Run(TypedDict, total=False):
    """One system's result files for one task. A score is the mean over its `variants`."""

    task: str
    results: Sequence[str]
    variants: list[str]
    not_run: str


class Measure(TypedDict, total=False):
    """A metric over the pooled rows of `runs`, one run a language."""

    metric: str
    runs: list[Run]
    top: int
    only: str


class Place(TypedDict, total=False):
    """A planned cell."""

    row: Sequence[str]
    column: str
    measure: Measure
    published: float | str | None
    not_run: str


def _pooled_score(measure: Measure, index: int, seed: int) -> Score:
    targets, gold, answers = [], [], {}
    for run in measure["runs"]:
        task, variant = read_task(run["task"]), run["variants"][index]
        gold += task.gold
        targets += [
            target
            for target in task.targets
            if (measure.get("only") != "new" or gold_is_new_word(target))
            and (measure.get("only") != "unseen" or target.expression not in task.tuning_types)
        ]
        if variant == HEAD_WORD:
            answers.update({target.key: head_word(target, task.lang) for target in task.targets})
        else:
            own = read_result(run["results"]).answers[variant]
            answers.update(own[str(measure["top"])] if "top" in measure else own)
    if "top" in measure:
        return sts_score(gold, answers, measure["metric"], seed)  # type: ignore[arg-type]
    return precision_at(int(measure["metric"].removeprefix("P@")), targets, answers, seed)


def score(measure: Measure, seed: int) -> Score:
    variants = range(len(measure["runs"][0]["variants"]))
    return Score.mean([_pooled_score(measure, index, seed) for index in variants])


def not_run(measure: Measure) -> str:
    return next((run["not_run"] for run in measure["runs"] if "not_run" in run), "")


def measure_signature(measure: Measure) -> str:
    """Where languages differ in a setting, it lists each one's value."""
    settings = []
    for run in measure["runs"]:
        task = read_task(run["task"])
        own = read_result(run["results"]).signature if run["results"] else {}
        scope = {"lang": task.lang, "split": task.split, "cap": task.cap.replace(" ", "-") or "none"}
        settings.append({**scope, **own, "variant": ",".join(run["variants"]).replace(" ", "-") or "none"})
    merged = {name: distinct(own[name] for own in settings) for name in settings[0]}
    joined = {name: ",".join(map(str, values)) for name, values in merged.items() if values != [None]}
    return signature(**joined, top=measure.get("top"), only=measure.get("only") or None)


def _cell(place: Place, seed: int) -> Cell:
    cell = partial(Cell, tuple(place["row"]), place["column"], published=place.get("published"))
    measure = place.get("measure")
    reason = place.get("not_run") or (not_run(measure) if measure else "")
    if reason or not measure:
        return cell(not_run=reason)
    if measure["metric"] == "parameters":
        count = read_result(measure["runs"][0]["results"]).parameters
        return cell(round(count / 1e6) if count else None)
    measured = score(measure, seed)
    if measured.value is None:
        return cell(not_run="too few rows to score")
    return cell(measured.value, measured.interval, signature=measure_signature(measure))


def _describe(task: Task, coverage: dict[str, Any]) -> str:
    types = len({target.expression for target in task.sentences})
    unaligned = sum(target.gold is None for target in task.targets)
    size = f"{len(task.gold):,} STS rows" if task.gold else f"{len(task.targets):,} gold pairs"
    size += ", reconstructed gold" * task.is_reconstructed
    size += f" ({unaligned} unaligned, counted as wrong)" * bool(unaligned and not task.gold)
    cap = f", capped at {task.cap}" if task.cap else ""
    text = f"{task.lang.upper()} {task.split}{cap}: {types} expressions, {size}."
    if not coverage:
        return text
    found = [count for count, _ in coverage.values() if count]
    alone = sum(not coverage[target.form][0] for target in task.sentences if target.form)
    return (
        f"{text} The corpus has {len(found)} of its {len(coverage)} forms (median {median(found or [0]):g} "
        f"sentences, filters relaxed for {sum(relaxed for _, relaxed in coverage.values())}); "
        f"{alone:,} of {len(task.sentences):,} sentences were their own only context."
    )


def coverage_notes(measures: Sequence[Measure]) -> list[str]:
    """What each task holds, and how much of it the corpus covers."""
    coverage: dict[str, dict[str, Any]] = {}
    for run in (run for measure in measures for run in measure["runs"] if "not_run" not in run):
        own = read_result(run["results"]).coverage if run["results"] else {}
        coverage[run["task"]] = own or coverage.get(run["task"], {})
    return distinct(_describe(read_task(task), own) for task, own in coverage.items())


def _submission(measure: Measure) -> str:
    rows = []
    for run in measure["runs"]:
        answers = read_result(run["results"]).answers[run["variants"][0]][str(measure["top"])]
        rows += [(pair, answers[pair.id]) for pair in read_task(run["task"]).pairs]
    return submission(rows)


def score_table(
    title: str,
    row_names: list[str],
    places: list[Place],
    notes: list[str],
    seed: int,
    digits: int = 1,
    figures: dict[str, str] | None = None,
    submit: Measure | None = None,
) -> Table:
    """`figures` maps a file's name to a kind of figure. `submit` becomes the official submission file."""
    return Table(
        title,
        tuple(row_names),
        [_cell(place, seed) for place in places],
        [*notes, *coverage_notes([place["measure"] for place in places if "measure" in place])],
        digits,
        {name: _FIGURES[kind] for name, kind in (figures or {}).items()},
        {"submission.csv": _submission(submit)} if submit and not not_run(submit) else {},
    )
