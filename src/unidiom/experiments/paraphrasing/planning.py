"""Every table of the paraphrasing paper. A new one is a function of the grid, and a line here."""

from unidiom.experiments.paraphrasing import (
    appendix,
    best_table,
    claims,
    examples,
    matching_tables,
    sts_tables,
)
from unidiom.experiments.paraphrasing.grid import Grid
from unidiom.experiments.plan import Plan

TABLES = (
    sts_tables.table1,
    sts_tables.table2,
    matching_tables.table3,
    matching_tables.table4,
    matching_tables.table6,
    sts_tables.table7,
    examples.plan_examples,
    appendix.plan_appendix,
    appendix.plan_tuning,
    matching_tables.sentence_curve,
    claims.plan_claims,
    best_table.best_table,
)


def plan_paraphrasing(plan: Plan) -> None:
    grid = Grid(plan)
    for table in TABLES:
        table(grid)
