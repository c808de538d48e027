"""Tables 5 and 8: what the senses and the paraphrases look like. A fixed rule picks the examples."""

from collections.abc import Sequence

import pandas as pd

from unidiom.evaluate.semeval import Target
from unidiom.experiments.tables.table import Table, computed, with_rows
from unidiom.paraphrase.lexicon import Lexicon
from unidiom.paraphrase.sense_map import draw_senses
from unidiom.store.digests import stable_hash

_SHOWN = 6
_MODES = {"none": "No reranking", "attention": "Attention"}


def table5(scores: pd.DataFrame, lexicons: Sequence[str]) -> Table:
    shards = [*map(Lexicon.load, lexicons)]
    entries = [entry for shard in shards for entry in shard.entries.values()]
    entries.sort(key=lambda entry: (-len(entry.senses), -entry.sentences, entry.form))
    rows = []
    for entry in entries[:_SHOWN]:
        senses = {"outlier": ("", entry.outliers[0])} if entry.outliers else {}
        senses |= {str(n): (sense.meaning(1), sense.examples[0]) for n, sense in enumerate(entry.senses, 1)}
        rows += [
            {"Expression": entry.form, "Sense": name, "measure": column, "value": text or None}
            for name, texts in senses.items()
            for column, text in zip(("Top paraphrase", "Sentence"), texts, strict=True)
        ]
    return Table(
        "Table 5. The senses that DBSCAN finds",
        with_rows(scores.assign(Expression="", Sense=""), rows),
        ["Expression", "Sense"],
        [f"{shards[0].settings.model}. The forms with the most senses, and their central sentences."],
        figure=(lambda _table: draw_senses(entries[0])) if entries else None,
    )


def table8(scores: pd.DataFrame, by_item: Sequence[str]) -> Table:
    plain, reranked = (pd.read_csv(path, dtype=str, keep_default_na=False) for path in by_item)
    tops = [own.answers.str.split("; ").str[:3].str.join(", ") for own in (plain, reranked)]
    own = plain.assign(Gold=plain.gold, **dict(zip(_MODES.values(), tops, strict=True))).query("gold != ''")
    keys = [stable_hash(Target(row.expression, row.sentence).key) for row in own.itertuples()]
    own = own.assign(key=keys).sort_values("key").drop_duplicates("expression", keep="last")
    own = own.sort_values("expression", key=lambda names: names.map(stable_hash))
    own = own.sort_values("expression", key=lambda names: ~names.isin(scores.measure), kind="stable")
    rows = [
        {"Expression": row["expression"], "measure": column, "value": row[column]}
        for row in own[:_SHOWN].to_dict("records")
        for column in ("Gold", *_MODES.values())
    ]
    theirs = scores[scores.measure.isin(own.expression)]
    note = "The paper's own examples where the task has them, then a seeded choice; one sentence each."
    return Table(
        "Table 8. The top three, without and with reranking",
        with_rows(theirs.assign(Expression=theirs.measure, measure=theirs.rerank.map(_MODES)), rows),
        ["Expression"],
        [f"{computed(scores).model.iloc[0]}. {note}"],
    )
