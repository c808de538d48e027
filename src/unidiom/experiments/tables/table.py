"""A table of results, before it is written in any format."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd


@dataclass(frozen=True)
class Table:
    """`scores` is long: the columns in `rows` name a row, and `measure` a column, in the order first met.

    Figures that share the `contest` columns are on the same items, and a significant lead among them is
    bold. `figure` draws the table's picture. `caveats` are the notes that must stay with it wherever it goes.
    """

    title: str
    scores: pd.DataFrame
    rows: list[str]
    notes: Sequence[str] = ()
    digits: int = 1
    contest: Sequence[str] = ("measure",)
    columns: Sequence[str] = ()  # those that stand first
    figure: Callable[["Table"], Any] | None = None
    caveats: Sequence[str] = ()

    @property
    def computed(self) -> pd.DataFrame:
        return computed(self.scores)

    @property
    def published(self) -> pd.DataFrame:
        return self.scores[self.scores.source == "published"]

    def measures(self, scores: pd.DataFrame) -> list[str]:
        """Those that begin with the same word, such as a language, stand together."""
        found = distinct(scores.measure)
        first_words = [name.split()[0] for name in found]
        found.sort(key=lambda name: first_words.index(name.split()[0]))
        return [name for name in dict.fromkeys([*self.columns, *found]) if name in found]


def computed(scores: pd.DataFrame) -> pd.DataFrame:
    return scores[scores.source == "computed"]


def distinct(texts: pd.Series, separator: str = "\n") -> list[str]:
    """Each part of the texts once, in the order first met."""
    return list(dict.fromkeys(part for text in texts for part in str(text).split(separator) if part))


def with_rows(scores: pd.DataFrame, rows: Sequence[dict[str, Any]]) -> pd.DataFrame:
    """Add figures or texts that are derived for one table. Their source is "computed" by default."""
    added = pd.DataFrame([{"source": "computed", **row} for row in rows], dtype=object)
    joined = pd.concat([scores.astype(object), added], ignore_index=True)
    return joined.fillna(dict.fromkeys(joined.columns.difference(["value", "low", "high"]), ""))
