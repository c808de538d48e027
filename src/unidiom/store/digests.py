"""Short stable names for settings, texts, files and this package's own code."""

import ast
import hashlib
import json
from functools import cache
from importlib.util import resolve_name
from pathlib import Path
from typing import Any

_SOURCES = Path(__file__).parents[2]
_NO_EFFECT_ON_RESULTS = ("unidiom.errors", "unidiom.progress")


def digest(*values: Any) -> str:
    """Name JSON-like values. The order of a mapping's keys does not matter."""
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:16]


def stable_hash(*values: str | int) -> int:
    """A 63-bit hash that, unlike `hash`, is the same in every process."""
    data = "\0".join(map(str, values)).encode(errors="surrogatepass")
    return int.from_bytes(hashlib.blake2b(data, digest_size=8).digest()) >> 1


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def file_stamp(path: Path) -> tuple[str, int, int]:
    """Identify a file too large to hash: by path, size and time."""
    status = path.stat()
    return str(path.resolve()), status.st_size, status.st_mtime_ns


@cache
def source_digest(*modules: str, without: tuple[str, ...] = ()) -> str:
    """Name the code of some modules, of all that they import from unidiom, and of the data files they name.

    Comments, docstrings and formatting do not count. Imports are not followed into `without`.
    """
    reached = imported_by(*modules, without=without)
    return digest({name: _read_module(name)[0] for name in reached if name.startswith("unidiom")})


@cache
def imported_by(*modules: str, without: tuple[str, ...] = ()) -> frozenset[str]:
    """Some modules, all that they import from unidiom in turn, and the other packages that those import."""
    skipped = tuple(f"{name}." for name in (*without, *_NO_EFFECT_ON_RESULTS))
    found, waiting = set(), set(modules)
    while waiting:
        found.add(module := waiting.pop())
        if module.startswith("unidiom"):
            waiting |= {
                name for name in _read_module(module)[1] - found if not f"{name}.".startswith(skipped)
            }
    return frozenset(found)


def _source_file(module: str) -> Path | None:
    path = _SOURCES.joinpath(*module.split("."))
    return next((file for file in (path / "__init__.py", path.with_suffix(".py")) if file.is_file()), None)


@cache
def _read_module(module: str) -> tuple[str, set[str]]:
    """A digest of one module with its data, and what it imports anywhere."""
    if not (path := _source_file(module)):
        raise ModuleNotFoundError(f"no module named {module!r}")
    package = ".".join(path.parent.relative_to(_SOURCES).parts)
    tree, imported, constants = ast.parse(path.read_bytes()), set(), set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node):
            del node.body[0]
        elif isinstance(node, ast.Constant):
            constants.add(node.value)
        elif isinstance(node, ast.Import):
            imported |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            parent = resolve_name("." * node.level + (node.module or ""), package)
            children = [f"{parent}.{alias.name}" for alias in node.names]
            imported |= {child if child.islower() and _source_file(child) else parent for child in children}
    data = {
        file.relative_to(path.parent).as_posix(): file_digest(file)
        for named in path.parent.iterdir()
        if named.name in constants and not (named / "__init__.py").exists()
        for file in (named, *named.rglob("*"))
        if file.is_file()
    }
    return digest(ast.dump(tree), data), imported
