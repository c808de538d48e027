"""A project's standing choices for `rewrite` and `check`, in unidiom.toml or pyproject.toml."""

import glob
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, field_validator

from unidiom.errors import UnidiomError
from unidiom.rewrite.threshold import THRESHOLD
from unidiom.text.reading import read_text
from unidiom.text.validation import validated


class Choices(BaseModel):
    model_config = ConfigDict(extra="forbid")

    add: list[Path] = []
    ignore: list[str] = []
    exclude: list[Path] = []
    lang: str = "en"
    format: Literal["text", "markdown"] | None = None
    lexicon: Path | None = None
    threshold: float = THRESHOLD
    encoding: str | None = None
    device: str = "auto"

    @field_validator("threshold")
    @classmethod
    def _is_a_probability(cls, value: float) -> float:
        if not 0 <= value <= 1:
            raise ValueError(f"it must be from 0 to 1, not {value}")
        return value


def choices(flags: Mapping[str, Any]) -> Choices:
    """The nearest config file's choices. A flag replaces a value, and adds to a list."""
    values = dict(_configured())
    given = {name: flag for name, flag in flags.items() if name in values and flag not in (None, ())}
    for name, flag in _anchored(validated(Choices, given, ""), Path()):
        if name in given:
            values[name] = values[name] + flag if isinstance(flag, list) else flag
    return Choices(**values)


def _configured() -> Choices:
    for folder in (Path.cwd(), *Path.cwd().parents):
        for path in (folder / "unidiom.toml", folder / "pyproject.toml"):
            if path.is_file() and (table := _table(path)) is not None:
                return _anchored(validated(Choices, table, str(path)), folder)
    return Choices()


def _table(path: Path) -> dict[str, Any] | None:
    is_shared = path.name == "pyproject.toml"
    if is_shared and b"unidiom" not in path.read_bytes().replace(b"\0", b""):
        return None  # its faults are then none of our business
    try:
        values = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise UnidiomError(f"{path} is not valid TOML: {error}") from None
    if isinstance(tools := values.get("tool"), dict) and "unidiom" in tools:
        return tools["unidiom"]
    return None if is_shared else values


def _anchored(chosen: Choices, folder: Path) -> Choices:
    """With its paths taken from `folder`."""
    chosen.add = [folder / path.expanduser() for path in chosen.add]
    chosen.lexicon = chosen.lexicon and folder / chosen.lexicon.expanduser()
    chosen.exclude = [Path(glob.escape(str(folder.resolve()))) / each for each in chosen.exclude]
    return chosen
