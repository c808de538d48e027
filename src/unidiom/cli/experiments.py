"""`tables` and `score sts`."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from typer import Argument, Context

from unidiom.cli.options import Encoding, Json, print_json
from unidiom.errors import UnidiomError


def tables(context: Context) -> None:
    """Regenerate the papers' tables into ./results. All arguments go to Snakemake.

    For example: unidiom tables --configfile config/semeval.yaml
    """
    from unidiom.experiments.launching import snakemake_arguments, unlock_if_dead

    if not find_spec("snakemake"):
        raise UnidiomError("the tables need Snakemake; in unidiom's folder, run: pip install '.[workflow]'")
    unlock_if_dead()
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", *snakemake_arguments(context.args)])


def score_sts(
    gold: Annotated[Path, Argument(help="SemEval gold, such as dev.gold.csv.")],
    system: Annotated[Path, Argument(help="A submission, with columns ID, Setting and Sim.")],
    as_json: Json = False,
    encoding: Encoding = None,
) -> None:
    """Score a SemEval-2022 Task 2B submission: Spearman's correlation × 100, with 95% intervals."""
    from unidiom.evaluate.sts import read_gold, read_submission, score_submission

    scores = score_submission(read_gold(gold, encoding), read_submission(system, encoding))
    for (setting, language, subset), score in scores.items():
        low, high = score.interval or (None, None)
        if as_json:
            place = {"setting": setting, "language": language, "subset": subset}
            print_json({**place, "spearman": score.value, "low": low, "high": high})
        else:
            shown = "undefined" if score.value is None else f"{score.value:6.2f}  [{low:.2f}, {high:.2f}]"
            print(f"{setting:10} {language:4} {subset:8} {shown}")
