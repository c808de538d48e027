"""The method `best` beside the paper's and the controls, and without each of its parts."""

from unidiom.experiments.paraphrasing.grid import SPLITS, Grid, Scope, System
from unidiom.experiments.paraphrasing.layout import (
    HEAD_CONTROL,
    STS_CONTROLS,
    models_note,
    plan_scores,
    precision_row,
)
from unidiom.experiments.paraphrasing.measures import HEAD_WORD, Place
from unidiom.paraphrase.best.parts import PARTS

_SYSTEMS = {"paper": System(), "best": System("best")}
_NARROWED = {"new": "gold not a word of it", "unseen": "not in dev or eval"}


def best_table(grid: Grid) -> None:
    places: list[Place] = []
    languages = grid.languages("test")
    for lang in languages:
        cap = "best" if lang == "en" else "ablation"
        pairs, test = Scope(lang, SPLITS[lang][0], cap), Scope(lang, "test", cap)
        ablations = {f"best without {part}": System("best", without=part) for part in PARTS}
        for name, system in {
            HEAD_CONTROL: System(HEAD_WORD),
            **STS_CONTROLS,
            **_SYSTEMS,
            **ablations,
        }.items():
            row = [lang.upper(), "all", name]
            if name not in STS_CONTROLS:
                places += precision_row(grid, row, system, pairs)
            if name in STS_CONTROLS or name in _SYSTEMS:
                places.append({"row": row, "column": "STS MWE", "measure": grid.sts(system, [test], "MWE")})
        for only, label in _NARROWED.items() if lang == "en" else ():
            for name, system in _SYSTEMS.items():
                places += precision_row(grid, [lang.upper(), label, name], system, pairs, only=only)
    notes = [
        "best has a few supervised weights, fitted on English dev and eval. P@k is on the train split "
        "(GL has only test); STS is ρ × 100 on test, by ave3.",
        models_note(grid, languages, with_encoders=True),
    ]
    plan_scores(
        grid,
        "table-best",
        "The method best, beside the paper's",
        ["Language", "Pairs", "System"],
        places=places,
        notes=notes,
        figures={"figure-best": "intervals"},
    )
