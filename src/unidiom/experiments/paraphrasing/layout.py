"""The rows that several tables share."""

from collections.abc import Iterator, Sequence
from typing import Any

from unidiom.evaluate.sts import SUBSETS
from unidiom.experiments.config import Language
from unidiom.experiments.paraphrasing.grid import Grid, Scope, System
from unidiom.experiments.paraphrasing.measures import HEAD_WORD, Place, score_table
from unidiom.lm.hub import short_name

PRECISIONS = ("P@1", "P@5", "P@10")
NONE_PUBLISHED = (None,) * len(PRECISIONS)
STS_CONTROLS = {"Control: unchanged": System("unchanged"), "Control: deleted": System("deleted")}
HEAD_CONTROL = "Control: head word"


def plan_scores(grid: Grid, name: str, title: str, row_names: Sequence[str], **arguments: Any) -> None:
    grid.plan.table(
        "", name, score_table, title=title, row_names=row_names, seed=grid.config.seed, **arguments
    )


def precision_row(
    grid: Grid,
    row: Sequence[str],
    system: System,
    scope: Scope,
    published: Sequence[Any] = NONE_PUBLISHED,
    prefix: str = "",
    only: str = "",
) -> Iterator[Place]:
    has_one_answer = system.method in (HEAD_WORD, "few-shot")
    for index, metric in enumerate(PRECISIONS):
        place: Place = {"row": row, "column": prefix + metric, "published": published[index]}
        if not (index and has_one_answer):
            place["measure"] = grid.matching(system, [scope], metric, only)
        yield place


def subsets(languages: Sequence[Language]) -> Sequence[str]:
    """Galician has no general pairs."""
    return ["MWE"] if list(languages) == ["gl"] else SUBSETS


def models_note(grid: Grid, languages: Sequence[Language], with_encoders: bool = False) -> str:
    names = [
        f"{lang.upper()}: {short_name(grid.config.models[lang][0])}"
        + f", scored by {grid.encoder_name(lang)}" * with_encoders
        for lang in languages
    ]
    return f"{'; '.join(names)}. At most {grid.config.collection.max_sentences} contexts a form."
