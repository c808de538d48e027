"""A table of results, before it is written in any format."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import Any


@dataclass(frozen=True)
class Cell:
    """Our figure (or text, or the reason that there is none) and the published one for the same place."""

    row: tuple[str, ...]
    column: str
    value: float | int | str | None = None
    interval: tuple[float, float] | None = None
    published: float | int | str | None = None
    signature: str = ""
    not_run: str = ""


@dataclass(frozen=True)
class Table:
    """Rows and columns stand in the order that `cells` first names them.

    `figures` draws matplotlib figures, which are saved beside the table under their keys, as are `files`.
    """

    title: str
    row_names: tuple[str, ...]
    cells: list[Cell]
    notes: list[str] = field(default_factory=list)
    digits: int = 1
    figures: dict[str, Callable[["Table"], Any]] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)

    @property
    def rows(self) -> list[tuple[str, ...]]:
        return distinct(cell.row for cell in self.cells)

    @property
    def columns(self) -> list[str]:
        return distinct(cell.column for cell in self.cells)


def distinct(items: Iterable[Any]) -> list[Any]:
    return list(dict.fromkeys(items))


def signature(**settings: Any) -> str:
    """The settings behind a score, as `name:value|...`. It names no path, so any machine gives the same."""
    named = {**settings, "unidiom": version("unidiom")}
    return "|".join(f"{name}:{value}" for name, value in named.items() if value is not None)
