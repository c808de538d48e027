"""A project's standing choices for `rewrite`, `check` and `lsp`, in unidiom.toml or pyproject.toml."""

import glob
import re
import tomllib
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any

import tomlkit
from pydantic import AfterValidator, BaseModel, ConfigDict, field_validator

from unidiom.errors import UnidiomError
from unidiom.rewrite.documents.files import replace_file
from unidiom.rewrite.documents.folders import project_of
from unidiom.rewrite.documents.formats import FORMATS
from unidiom.rewrite.judging.threshold import THRESHOLD, checked_threshold
from unidiom.store.atomic import write_text
from unidiom.text.reading import TextFile, read_text
from unidiom.text.validation import one_of, validated


class Choices(BaseModel):
    model_config = ConfigDict(extra="forbid")

    add: list[Path] = []
    ignore: list[str] = []
    exclude: list[Path] = []
    lang: str = "en"
    format: Annotated[str, AfterValidator(lambda name: one_of(name, FORMATS))] | None = None
    lexicon: Path | None = None
    baseline: Path | None = None
    threshold: Annotated[float, AfterValidator(checked_threshold)] = THRESHOLD
    encoding: str | None = None
    device: str = "auto"

    @field_validator("add", "ignore", "exclude", mode="before")
    @classmethod
    def _one_needs_no_list(cls, value: Any) -> Any:
        return [value] if isinstance(value, str) else value


def choices(flags: Mapping[str, Any], folder: Path | None = None) -> Choices:
    """The nearest config file's choices. A flag replaces a value, and adds to a list."""
    values = dict(_nearest(folder or Path.cwd())[1])
    given = {name: flag for name, flag in flags.items() if name in values and flag not in (None, ())}
    for name, flag in _anchored(validated(Choices, given, ""), Path()):
        if name in given:
            values[name] = values[name] + flag if isinstance(flag, list) else flag
    return Choices(**values)


def ignore_always(headword: str, folder: Path) -> Path:
    """Add it to the nearest config file, which keeps its comments and layout, or to a new one."""
    path, chosen = _nearest(folder)
    if headword in chosen.ignore:
        return path
    if not path.exists():
        write_text(path, tomlkit.dumps({"ignore": [headword]}))
        return path
    old, file = path.read_bytes(), TextFile(path)
    lines = list(file)
    top = tomlkit.parse("".join(f"{line.text}\n" for line in lines))
    tables = _our_tables(top) or [top]
    table = next((each for each in tables if "ignore" in each), tables[0])
    if isinstance(table.get("ignore"), str):
        table["ignore"] = tomlkit.item([table["ignore"].unwrap()])
    table.setdefault("ignore", []).append(headword)
    ending = next((line.ending for line in lines), "") or "\n"
    replace_file(str(path), old, file.encoded(top.as_string().replace("\n", ending)))
    return path


def _nearest(start: Path) -> tuple[Path, Choices]:
    """Without a config file, the place for one."""
    for folder in (start, *start.parents):
        for path in (folder / "unidiom.toml", folder / "pyproject.toml"):
            if path.is_file() and (chosen := _read(path)):
                return path, _anchored(chosen, folder)
    return project_of(start) / "unidiom.toml", Choices()


def _our_tables(top: dict[str, Any]) -> list[Any]:
    parents = (parent for parent in (top, top.get("tool"), top.get("tools")) if isinstance(parent, dict))
    return [table for parent in parents for name, table in parent.items() if name.lower() == "unidiom"]


def _read(path: Path) -> Choices | None:
    is_shared = path.name == "pyproject.toml"
    if is_shared and b"unidiom" not in path.read_bytes().replace(b"\0", b"").lower():
        return None  # its faults are then none of our business
    try:
        top = tomllib.loads(text := read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise UnidiomError(f"{path} is not valid TOML: {error}") from None
    tables = _our_tables(top)
    if not is_shared:  # beside our table, keys that are nothing like ours may be another tool's
        tables.insert(0, {key: value for key, value in top.items() if not tables or _is_like_ours(key)})
    merged: dict[str, Any] = {}
    for table in tables:
        for key, value in table.items() if isinstance(table, dict) else [("unidiom", table)]:
            try:
                value = getattr(validated(Choices, {key: value}, ""), key)
                if merged.get(key, value) != value and not isinstance(value, list):
                    raise UnidiomError(f"{key} has two values; delete one")
            except UnidiomError as error:
                raise UnidiomError(f"{path}: {error}{_place(key, text)}") from None
            merged[key] = merged.get(key, []) + value if isinstance(value, list) else value
    return Choices(**merged) if tables else None


def _is_like_ours(key: str) -> bool:
    return bool(get_close_matches(key.lower(), Choices.model_fields, cutoff=0.8))


def _place(key: str, text: str) -> str:
    """In the words of tomllib, which keeps no line numbers. Other tools' tables may have the same key."""
    table = re.search(r"(?im)^\s*\[.*unidiom", text)
    found = list(re.finditer(rf"(?m)^[ \t\[\"']*{re.escape(key)}\b", text))
    found = [each for each in found if table and each.start() > table.start()] or found
    return f" (at line {len(text[: found[0].end()].splitlines())})" if found else ""


def _anchored(chosen: Choices, folder: Path) -> Choices:
    """With its paths taken from `folder`."""
    chosen.add = [folder / path.expanduser() for path in chosen.add]
    chosen.lexicon = chosen.lexicon and folder / chosen.lexicon.expanduser()
    chosen.baseline = chosen.baseline and folder / chosen.baseline.expanduser()
    chosen.exclude = [Path(glob.escape(str(folder.resolve()))) / each for each in chosen.exclude]
    return chosen
