"""Tables 5 and 8: what the senses and the paraphrases look like. A fixed rule picks the examples."""

from unidiom.experiments.paraphrasing import published
from unidiom.experiments.paraphrasing.grid import Grid, Scope, System
from unidiom.experiments.paraphrasing.measures import Run, coverage_notes
from unidiom.experiments.paraphrasing.predicting import read_result
from unidiom.experiments.paraphrasing.tasks import read_task
from unidiom.experiments.table import Cell, Table
from unidiom.paraphrase.lexicon import entry_from_json
from unidiom.paraphrase.sense_map import draw_senses
from unidiom.store.digests import stable_hash

_EXPRESSIONS = 6


def plan_examples(grid: Grid) -> None:
    if "en" not in grid.config.languages:
        return
    headline, ablation = (Scope("en", "train", cap) for cap in ("headline", "ablation"))
    if "not_run" not in (run := grid.predictions(System(), headline)):
        grid.plan.table("", "table5", table5, run=run)
        runs = [grid.predictions(System(rerank=mode), ablation) for mode in ("none", "attention")]
        grid.plan.table("", "table8", table8, runs=runs)


def _notes(rule: str, run: Run) -> list[str]:
    model = read_result(run["results"]).signature["model"]
    return [f"{model}. {rule}", *coverage_notes([{"runs": [run]}])]


def table5(run: Run) -> Table:
    entries = [entry_from_json(entry) for entry in read_result(run["results"]).entries.values()]
    entries.sort(key=lambda entry: (-len(entry.senses), -entry.sentences, entry.form))
    cells = []
    for entry in entries[:_EXPRESSIONS]:
        senses = {
            str(number): (", ".join(each.text for each in sense.paraphrases[:1]), sense.examples[0])
            for number, sense in enumerate(entry.senses, 1)
        }
        outliers = {"outlier": ("", entry.outliers[0])} if entry.outliers else {}
        for name, (paraphrase, sentence) in {**outliers, **senses}.items():
            cells += [Cell((entry.form, name), "Top paraphrase", paraphrase or None)]
            cells += [Cell((entry.form, name), "Sentence", sentence)]
    return Table(
        "Table 5. The senses that DBSCAN finds",
        ("Expression", "Sense"),
        cells,
        _notes("The forms with the most senses, each sense with its most central sentence.", run),
        figures={"figure-senses": lambda _table: draw_senses(entries[0])} if entries else {},
    )


def table8(runs: list[Run]) -> Table:
    targets = sorted(read_task(runs[0]["task"]).targets, key=lambda target: stable_hash(target.key))
    by_type = {target.expression: target for target in targets if target.gold}
    cells = []
    for name in sorted(by_type, key=lambda name: (name not in published.TABLE_8, stable_hash(name)))[
        :_EXPRESSIONS
    ]:
        target = by_type[name]
        cells.append(Cell((name,), "Gold", target.gold))
        theirs = published.TABLE_8.get(name, (None, None))
        for column, run, their_own in zip(("No reranking", "Attention"), runs, theirs, strict=True):
            top = read_result(run["results"]).answers[""][target.key][:3]
            cells.append(Cell((name,), column, ", ".join(top), published=their_own))
    rule = "The paper's own examples where the task has them, then a seeded choice; one sentence each."
    return Table(
        "Table 8. The top three, without and with reranking", ("Expression",), cells, _notes(rule, runs[0])
    )
