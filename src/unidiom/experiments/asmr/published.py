"""The ASMR paper's own figures, to show beside ours."""

from pathlib import Path

PUBLISHED = Path(__file__).with_suffix(".txt")


def read_published(path: str, table: int) -> dict[str, list[float]]:
    """A PARSEME table's rows, by language code."""
    rows = (line.split() for line in Path(path).read_text("utf-8").splitlines())
    return {row[1]: list(map(float, row[2:])) for row in rows if row[0] == str(table)}
