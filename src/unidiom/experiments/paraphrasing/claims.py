"""The paper's claims, each put to a paired bootstrap test."""

from unidiom.experiments.paraphrasing.grid import Grid, Scope, System
from unidiom.experiments.paraphrasing.measures import (
    Measure,
    coverage_notes,
    measure_signature,
    not_run,
    score,
)
from unidiom.experiments.paraphrasing.tasks import read_task
from unidiom.experiments.table import Cell, Table

Claim = tuple[str, str, Measure, Measure]  # what is claimed, on which measure, the winner, the loser

_FEWEST_TYPES = 10  # a bootstrap over fewer gives intervals that are far too narrow


def plan_claims(grid: Grid) -> None:
    train = [Scope(lang, "train", "ablation") for lang in grid.languages("train")]
    ablated, test = (
        [Scope(lang, "test", cap) for lang in grid.languages("test")] for cap in ("ablation", "headline")
    )
    paper, config = System(), grid.config
    claims: list[Claim] = []
    if train and "none" in config.clustering:
        for metric in ("P@1", "P@5"):
            sides = [grid.matching(system, train, metric) for system in (paper, System(clustering="none"))]
            claims.append(("DBSCAN beats no clustering", f"{metric}, train", sides[0], sides[1]))
    for mode in (mode for mode in ("random", "none") if mode in config.rerank):
        sides = [grid.sts(system, ablated, "All") for system in (paper, System(rerank=mode))]
        claims.append((f"Attention reranking beats {mode}", "STS All, test", sides[0], sides[1]))
    claims.append(
        ("ave3 beats top-1", "STS All, test", grid.sts(paper, test, "All"), grid.sts(paper, test, "All", 1))
    )
    sides = [grid.sts(system, test, "MWE") for system in (paper, System("deleted"))]
    claims.append(("Paraphrasing beats deleting", "STS MWE, test", sides[0], sides[1]))
    grid.plan.table("", "table-claims", claims_table, claims=claims, seed=config.seed)


def verdict(interval: tuple[float, float] | None, types: int) -> str:
    if not interval or types < _FEWEST_TYPES or interval[0] <= 0 <= interval[1]:
        return "undecided"
    return "supported" if interval[0] > 0 else "contradicted"


def claims_table(claims: list[Claim], seed: int) -> Table:
    cells = []
    for claim, measured_on, winner, loser in claims:
        row = (claim, measured_on)
        if reason := not_run(winner) or not_run(loser):
            cells.append(Cell(row, "Difference", not_run=reason))
            continue
        gain = score(winner, seed) - score(loser, seed)
        cells.append(Cell(row, "Difference", gain.value, gain.interval, signature=measure_signature(winner)))
        types = {target.expression for run in winner["runs"] for target in read_task(run["task"]).sentences}
        cells.append(Cell(row, "Verdict", verdict(gain.interval, len(types))))
    notes = [
        "Languages are pooled. Both sides are scored on the same draws of expression types; a claim is "
        f"undecided when the interval of the difference holds zero, or rests on under {_FEWEST_TYPES} types.",
        *coverage_notes([measure for claim in claims for measure in claim[2:]]),
    ]
    return Table("The paper's claims, tested", ("Claim", "Measure"), cells, notes, digits=2)
