"""Tables 9 and 10, and the sweep on dev that chooses DBSCAN's radius."""

from dataclasses import replace

from unidiom.experiments.config import Language
from unidiom.experiments.paraphrasing import published
from unidiom.experiments.paraphrasing.grid import Grid, Scope, System
from unidiom.experiments.paraphrasing.matching_tables import compared_systems
from unidiom.experiments.paraphrasing.measures import Place, score_table
from unidiom.experiments.paraphrasing.tasks import pairs_of
from unidiom.experiments.table import Cell, Table
from unidiom.lm.hub import short_name
from unidiom.paraphrase.settings import PUBLISHED_EPSILON


def _systems(grid: Grid, lang: Language) -> dict[str, System]:
    """Each of a language's models, with its usual reranking."""
    systems = [System(model=name) for name in grid.config.models[lang]]
    return {
        short_name(str(each.model)): each
        for each in systems + (compared_systems(grid) if lang == "en" else [])
    }


def plan_appendix(grid: Grid) -> None:
    languages = grid.languages("test")
    radii = {
        name: grid.settings(system, lang).epsilon
        for lang in languages
        for name, system in _systems(grid, lang).items()
    }
    grid.plan.table("", "table9", table9, radii=list(radii.items()))
    splits = [(split, grid.split_file(split)) for split in published.TABLE_10]
    grid.plan.table("", "table10", table10, splits=splits, languages=languages)


def table9(radii: list[tuple[str, float]]) -> Table:
    used = dict(radii)
    cells = [
        Cell((name,), "ε", used.get(name), published=PUBLISHED_EPSILON.get(name))
        for name in {**used, **PUBLISHED_EPSILON}
    ]
    notes = [
        "This run's radius: the config's, else the published one, else 0.4. The target tune sweeps it.",
        "A cluster's core point needs max(3, 0.03 N) of the N sentences within that cosine distance.",
    ]
    return Table("Table 9. DBSCAN's radius for each model", ("Model",), cells, notes, digits=2)


def table10(splits: list[tuple[str, str]], languages: list[str]) -> Table:
    cells = []
    for index, kind in enumerate(("types", "rows")):
        for split, path in splits:
            for lang in languages:
                found = [pair.expression for pair in pairs_of(path, lang) if pair.expression]
                count, theirs = (len(set(found)), len(found))[index], published.TABLE_10[split][lang][index]
                cells.append(Cell((split,), f"{lang.upper()} {kind}", count, published=theirs))
    return Table("Table 10. Expression types, and the rows that hold one", ("Split",), cells)


def plan_tuning(grid: Grid) -> None:
    places: list[Place] = [
        {
            "row": [lang.upper(), name],
            "column": f"{epsilon:g}",
            "measure": grid.sts(replace(system, epsilon=epsilon), [Scope(lang, "dev", "ablation")], "All"),
        }
        for lang in grid.languages("dev")
        for name, system in _systems(grid, lang).items()
        for epsilon in sorted(set(grid.config.tune_epsilon))
    ]
    grid.plan.table("tuning", "table-epsilon", tuning_table, places=places, seed=grid.config.seed)


def tuning_table(places: list[Place], seed: int) -> Table:
    note = (
        "ρ × 100 over all rows of dev, by ave3, at each ε. A tie goes to the smaller ε. "
        "To use a choice, put it under epsilon in the config. Galician has no dev split."
    )
    table = score_table("Choosing DBSCAN's radius on dev", ["Language", "Model"], places, [note], seed, 2)
    choices = []
    for row in table.rows:
        scores = {
            cell.column: cell.value
            for cell in table.cells
            if cell.row == row and isinstance(cell.value, float)
        }
        chosen = float(max(scores, key=scores.__getitem__)) if scores else None
        choices.append(Cell(row, "Chosen ε", chosen, published=PUBLISHED_EPSILON.get(row[1])))
    return replace(table, cells=table.cells + choices)
