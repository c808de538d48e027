"""Tables 5 and 8: what the senses and the paraphrases look like. A fixed rule picks the examples."""

from collections.abc import Sequence

import pandas as pd

from unidiom.experiments.paraphrasing.answers import Answers
from unidiom.experiments.paraphrasing.predicting import SHOWN_ENTRIES, most_senses
from unidiom.experiments.paraphrasing.tasks import read_task
from unidiom.experiments.tables.table import Table, with_rows
from unidiom.paraphrase.lexicon import entry_from_json
from unidiom.paraphrase.sense_map import draw_senses
from unidiom.store.digests import stable_hash

_MODES = {"none": "No reranking", "attention": "Attention"}


def table5(scores: pd.DataFrame, predictions: str) -> Table:
    answers, rows = Answers.read(predictions), []
    entries = most_senses([*map(entry_from_json, answers.entries.values())])
    for entry in entries:
        senses = {"outlier": ("", entry.outliers[0])} if entry.outliers else {}
        senses |= {
            str(number): (sense.meaning(1), sense.examples[0]) for number, sense in enumerate(entry.senses, 1)
        }
        rows += [
            {"Expression": entry.form, "Sense": name, "measure": column, "value": text or None}
            for name, texts in senses.items()
            for column, text in zip(("Top paraphrase", "Sentence"), texts, strict=True)
        ]
    return Table(
        "Table 5. The senses that DBSCAN finds",
        with_rows(scores.assign(Expression="", Sense=""), rows),
        ["Expression", "Sense"],
        [f"{answers.signature['model']}. The forms with the most senses, and their central sentences."],
        figure=(lambda _table: draw_senses(entries[0])) if entries else None,
    )


def table8(scores: pd.DataFrame, gold: str, predictions: Sequence[str]) -> Table:
    systems = dict(zip(_MODES.values(), map(Answers.read, predictions), strict=True))
    targets = sorted(read_task(gold).targets, key=lambda target: stable_hash(target.key))
    by_type, rows = {target.expression: target for target in targets if target.gold}, []
    for name in sorted(by_type, key=lambda name: (name not in set(scores.measure), stable_hash(name)))[
        :SHOWN_ENTRIES
    ]:
        tops = {column: ", ".join(own.runs[0][by_type[name].key][:3]) for column, own in systems.items()}
        rows += [
            {"Expression": name, "measure": k, "value": v}
            for k, v in {"Gold": by_type[name].gold, **tops}.items()
        ]
    theirs = scores[scores.measure.isin(by_type)]
    return Table(
        "Table 8. The top three, without and with reranking",
        with_rows(theirs.assign(Expression=theirs.measure, measure=theirs.rerank.map(_MODES)), rows),
        ["Expression"],
        [
            f"{systems['Attention'].signature['model']}. The paper's own examples where the task has them, "
            "then a seeded choice; one sentence each."
        ],
    )
