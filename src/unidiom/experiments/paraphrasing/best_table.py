"""The method `best` beside the paper's and the controls, and without each of its parts."""

from collections.abc import Iterator

from unidiom.experiments.config import Language
from unidiom.experiments.paraphrasing.grid import SPLITS, Grid, Scope, System
from unidiom.experiments.paraphrasing.layout import (
    HEAD_CONTROL,
    STS_CONTROLS,
    models_note,
    plan_scores,
    precision_row,
)
from unidiom.experiments.paraphrasing.measures import HEAD_WORD, Place
from unidiom.lm.hub import short_name

_SYSTEMS = {"paper": System(), "best": System("best")}
_NARROWED = {"new": "gold not a word of it", "unseen": "not in dev or eval"}


def _pairs_label(grid: Grid, cap: str) -> str:
    limits = getattr(grid.config.caps, cap)
    return "capped" if limits.expressions or limits.pairs else "all"


def _compared(grid: Grid, lang: Language, cap: str) -> Iterator[Place]:
    pairs, test = Scope(lang, SPLITS[lang][0], cap), Scope(lang, "test", cap)
    for name, system in {HEAD_CONTROL: System(HEAD_WORD), **STS_CONTROLS, **_SYSTEMS}.items():
        row = [lang.upper(), _pairs_label(grid, cap), name]
        if name not in STS_CONTROLS:
            yield from precision_row(grid, row, system, pairs)
        if name != HEAD_CONTROL:
            yield {"row": row, "column": "STS MWE", "measure": grid.sts(system, [test], "MWE")}
    for only, label in _NARROWED.items() if lang == "en" else ():
        for name, system in _SYSTEMS.items():
            yield from precision_row(grid, [lang.upper(), label, name], system, pairs, only=only)


def _ablated(grid: Grid, lang: Language, cap: str) -> Iterator[Place]:
    other_definers = grid.config.definers[1:] if lang == "en" else []
    systems = {
        "best, whole": System("best", without=""),
        **{f"best without {part}": System("best", without=part) for part in grid.parts_of_best(lang)},
        **{f"best with {short_name(name)}": System("best", definer=name) for name in other_definers},
    }
    for name, system in systems.items():
        row = [lang.upper(), _pairs_label(grid, cap), name]
        yield from precision_row(grid, row, system, Scope(lang, SPLITS[lang][0], cap))


def best_table(grid: Grid) -> None:
    places: list[Place] = []
    languages = grid.languages("test")
    for lang in languages:
        places += _compared(grid, lang, "headline" if lang == "en" else "ablation")
        places += _ablated(grid, lang, "best" if lang == "en" else "ablation")
    notes = [
        "best has a few supervised weights, fitted on English dev and eval. P@k is on the train split "
        "(GL has only test); STS is ρ × 100 on test, by ave3.",
        models_note(grid, languages, with_encoders=True),
    ]
    if "en" in languages and grid.config.definers:
        notes.append(
            f"In English, best asks {short_name(grid.config.definers[0])} for definitions by default."
        )
    plan_scores(
        grid,
        "table-best",
        "The method best, beside the paper's",
        ["Language", "Pairs", "System"],
        places=places,
        notes=notes,
        figures={"figure-best": "intervals"},
    )
