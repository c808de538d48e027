"""Plan every table of a config, and name the targets that publish them."""

from collections.abc import Callable

from unidiom.errors import UnidiomError, unknown
from unidiom.experiments.asmr.planning import plan_asmr
from unidiom.experiments.config import Config
from unidiom.experiments.paraphrasing.planning import plan_paraphrasing
from unidiom.experiments.plan import Plan

PLANNERS: list[Callable[[Plan], None]] = [plan_paraphrasing, plan_asmr]

# The folders under tables/ that each target publishes.
TARGETS = {
    "all_tables": ("", "asmr"),
    "paraphrase_tables": ("",),
    "asmr_tables": ("asmr",),
    "tune": ("tuning",),
}


def make_plan(config: Config) -> Plan:
    plan = Plan(config)
    for planner in PLANNERS:
        planner(plan)
    for name in config.tables or ():
        if name not in plan.table_names:
            raise UnidiomError(f"config: tables: {unknown('table', name, plan.table_names)}")
    return plan
