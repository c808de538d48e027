"""The least confidence for a change. It stands alone so that `--help` imports nothing heavy."""

from unidiom.errors import UnidiomError

THRESHOLD = 0.8


def checked_threshold(threshold: float) -> float:
    if not 0 <= threshold <= 1:
        raise UnidiomError(f"the threshold must be from 0 to 1, not {threshold}")
    return threshold
