"""A score as a row of the long table."""

from typing import Any

from unidiom.evaluate.bootstrap import Score
from unidiom.experiments.scores import signature


def row_of(method: str, measure: str, score: Score, **settings: Any) -> dict[str, Any]:
    low, high = score.interval or (None, None)
    figures = {"value": score.value, "low": low, "high": high}
    return {"method": method, "measure": measure, **figures, "signature": signature(settings)}
