"""Progress bars and notices. Both go to standard error; bars show only on a terminal."""

import logging
import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

log = logging.getLogger("unidiom")


def report_to_stderr(level: int) -> None:
    """For programs: the library itself leaves logging to its caller."""
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("unidiom: %(message)s"))
    handler.setLevel(level)
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    log.propagate = False


def track(items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    if not sys.stderr.isatty():
        return iter(items)
    from rich import progress
    from rich.console import Console
    from rich.markup import escape

    def shown() -> Iterator[T]:
        columns = (*progress.Progress.get_default_columns(), progress.MofNCompleteColumn())
        console = Console(stderr=True)
        with progress.Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
            yield from bar.track(items, total=total, description=escape(description))

    return shown()
