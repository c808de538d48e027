"""Tables 1, 2 and 7: the SemEval STS score."""

from collections.abc import Iterator, Mapping, Sequence

from unidiom.evaluate.sts import SUBSETS
from unidiom.experiments.config import Language
from unidiom.experiments.paraphrasing import published
from unidiom.experiments.paraphrasing.grid import Grid, Scope, System
from unidiom.experiments.paraphrasing.layout import STS_CONTROLS, models_note, plan_scores, subsets
from unidiom.experiments.paraphrasing.measures import Place

_TOPS = {"top-1": 1, "ave3": 3}


def _notes(grid: Grid) -> list[str]:
    own = models_note(grid, grid.languages("test"), with_encoders=True)
    return [f"Spearman's ρ × 100. {own}", f"{published.MODELS} {published.ENCODERS}"]


def _test_rows(
    grid: Grid, lead: Sequence[str], languages: Sequence[Language], figures: Mapping[str, published.Figures]
) -> Iterator[Place]:
    scopes = [Scope(lang, "test", "headline") for lang in languages]
    rows = {**STS_CONTROLS, **dict.fromkeys(_TOPS, System())}
    for name in {**rows, **figures}:
        theirs = dict(zip(SUBSETS, figures.get(name, ()), strict=False))
        for subset in subsets(languages):
            label = f"The paper's method, {name}" if name in _TOPS else name
            place: Place = {"row": [*lead, label], "column": subset, "published": theirs.get(subset)}
            if name in rows:
                place["measure"] = grid.sts(rows[name], scopes, subset, _TOPS.get(name, 1))
            yield place


def table1(grid: Grid) -> None:
    languages = grid.languages("test")
    plan_scores(
        grid,
        "table1",
        "Table 1. STS on the test split, all languages pooled",
        ["System"],
        places=list(_test_rows(grid, [], languages, published.TABLE_1)),
        notes=_notes(grid),
        digits=2,
        submit=grid.sts(System(), [Scope(lang, "test", "headline") for lang in languages], "All"),
    )


def table2(grid: Grid) -> None:
    places = [
        place
        for lang in grid.languages("test")
        for place in _test_rows(grid, [lang.upper()], [lang], published.TABLE_2[lang])
    ]
    title = "Table 2. STS on the test split, by language"
    plan_scores(grid, "table2", title, ["Language", "System"], places=places, notes=_notes(grid), digits=2)


def table7(grid: Grid) -> None:
    places: list[Place] = []
    systems = {**STS_CONTROLS, **{mode: System(rerank=mode) for mode in grid.config.rerank}}
    for split in ("dev", "test"):
        languages = grid.languages(split)
        groups = {"ALL": languages, **{lang.upper(): [lang] for lang in languages}} if languages else {}
        for name, system in systems.items():
            theirs = dict(
                zip(published.TABLE_7_COLUMNS, published.TABLE_7.get((split, name), ()), strict=False)
            )
            for group, own in groups.items():
                for subset in subsets(own)[:2]:
                    measure = grid.sts(system, [Scope(lang, split, "ablation") for lang in own], subset)
                    column = f"{group} {subset}"
                    places.append(
                        {
                            "row": [split, name],
                            "column": column,
                            "measure": measure,
                            "published": theirs.get(column),
                        }
                    )
    plan_scores(
        grid,
        "table7",
        "Table 7. STS (ave3) with each kind of reranking",
        ["Split", "Reranking"],
        places=places,
        notes=[*_notes(grid), f"Random is the mean over {len(grid.config.rerank_seeds)} seed(s)."],
        digits=2,
        figures={"figure-reranking-sts": "intervals"},
    )
