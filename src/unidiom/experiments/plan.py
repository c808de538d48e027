"""The jobs of a run. Each result is named by a digest of all that it depends on, so none is ever stale."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Self

from unidiom.experiments.config import Config
from unidiom.lm.hub import model_identity, short_name
from unidiom.store.digests import digest, file_digest, file_stamp, source_digest

RESULTS = Path("results")
WORK = RESULTS / "work"  # shared by all runs


class File(str):
    """A path that a job reads, and what stands for its contents in digests."""

    identity: Any

    def __new__(cls, path: str | Path, identity: Any) -> Self:
        file = super().__new__(cls, path)
        file.identity = identity
        return file

    @classmethod
    def small(cls, path: Path) -> Self:
        return cls(path, file_digest(path))

    @classmethod
    def large(cls, path: Path) -> Self:
        return cls(path, file_stamp(path))


@dataclass(frozen=True)
class Job:
    inputs: list[str]
    arguments: str  # JSON


def _identified(value: Any, files: list[str]) -> Any:
    """Replace each file by its identity, and list it."""
    if isinstance(value, File):
        files.append(str(value))
        return value.identity
    if isinstance(value, dict):
        return {key: _identified(each, files) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_identified(each, files) for each in value]
    return value


@cache
def _table_code() -> str:
    """Tables are cheap, so any change to the code that scores or words them rebuilds them."""
    folders = (Path(__file__).parent.parent / name for name in ("experiments", "evaluate"))
    return digest([file_digest(path) for folder in folders for path in sorted(folder.rglob("*.py"))])


class Plan:
    def __init__(self, config: Config) -> None:
        self.config = config
        self.jobs: dict[str, Job] = {}
        self.tables: dict[str, list[File]] = {}  # by the folder under tables/ that they are published in
        self.table_names: list[str] = []  # with those that the config leaves out

    def add(
        self,
        rule: str,
        label: str,
        arguments: dict[str, Any],
        *,
        depends: Any = None,
        after: tuple[File, ...] = (),
        suffix: str = ".json",
    ) -> File:
        """Plan a call of the rule's function with `arguments`, whose files become the job's inputs.

        `depends` is whatever else the result depends on. `after` are further inputs, which only order jobs.
        """
        files = [str(file) for file in after]
        name = digest(
            rule, source_digest("unidiom.paraphrase.building"), _identified([arguments, depends], files)
        )
        path = WORK / rule / f"{re.sub(r'[^A-Za-z0-9.]+', '-', label)[:100]}.{name}{suffix}"
        self.jobs.setdefault(
            str(path), Job(list(dict.fromkeys(files)), json.dumps(arguments, sort_keys=True))
        )
        return File(path, name)

    def model(self, name: str) -> File:
        """Fetch a model before the jobs that need it: compute nodes are often offline."""
        return self.add("fetch_model", short_name(name), {"name": name}, depends=model_identity(name))

    def table(self, folder: str, name: str, builder: Callable[..., Any], **arguments: Any) -> None:
        """Plan `builder(**arguments)`, which returns a `Table`, to be published as <folder>/<name>.*"""
        self.table_names.append(full_name := f"{folder}/{name}".lstrip("/"))
        if self.config.tables is not None and full_name not in self.config.tables:
            return
        call = {
            "name": name,
            "builder": f"{builder.__module__}:{builder.__name__}",
            "arguments": arguments,
            "is_sample": self.config.data == "sample",
        }
        self.tables.setdefault(folder, []).append(
            self.add("table", full_name, call, depends=_table_code(), suffix="")
        )

    def tables_in(self, *folders: str) -> Iterator[File]:
        return (table for folder in folders for table in self.tables.get(folder, ()))
