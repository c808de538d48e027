"""The documents in a folder that are the user's own."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path

from pathspec import GitIgnoreSpec

from unidiom.errors import UnidiomError
from unidiom.rewrite.documents.formats import OTHER_DOCUMENTS, SUFFIXES, UNPARSED, is_boilerplate

Ignores = list[tuple[Path, GitIgnoreSpec]]  # each with its folder, the innermost first

_OTHERS_WORK = re.compile(r"node_modules|site-packages|_?vendor|third[-_]party|LICENSES|.*\.(egg|dist)-info")
_GENERATED_SIGNS = ("pyvenv.cfg", "conda-meta", "CMakeCache.txt")


def document_paths(
    paths: Iterable[str], exclude: Sequence[Path] = (), as_text: bool = False
) -> tuple[list[str], list[str]]:
    """The files as they are named and the documents in folders; then those whose format cannot be read.

    `exclude` holds absolute globs. `as_text`, markup needs no parser.
    """
    is_read: dict[str, bool] = {}
    suffixes = {*SUFFIXES, *(UNPARSED if as_text else ())}
    for path in paths:
        if path == "-" or not os.path.isdir(path):  # noqa: PTH112 (pathlib raises where it may not enter)
            is_read[path] = True
            continue
        inside = list(_in_folder(Path(path), _ignores_above(Path(path).resolve())))
        own = {str(each): each.suffix.lower() in suffixes or each.is_dir() for each in inside}
        if not any(own.values()):
            others = f", only {suffixes_of(own)}" if own else ""
            raise UnidiomError(
                f"{path} holds no files in a known format{others}; name them, with --format text"
            )
        is_read |= {name: known or is_read.get(name, False) for name, known in own.items()}
    wanted = [path for path in is_read if path == "-" or not is_excluded(Path(path), exclude)]
    return [path for path in wanted if is_read[path]], [path for path in wanted if not is_read[path]]


def suffixes_of(paths: Iterable[str]) -> str:
    return ", ".join(sorted({Path(path).suffix.lower() for path in paths}))


def project_of(folder: Path) -> Path:
    return repository_of(folder) or folder


def repository_of(folder: Path) -> Path | None:
    return next((each for each in (folder, *folder.parents) if (each / ".git").exists()), None)


def _in_folder(folder: Path, ignores: Ignores) -> Iterator[Path]:
    try:
        entries = sorted(folder.iterdir(), key=lambda path: (path.is_dir(), path.name))
    except OSError:
        yield folder  # for the reader to name
        return
    resolved = folder.resolve()
    ignores = _ignores_in(resolved) + ignores
    for path in entries:
        if path.name.startswith(".") or _is_ignored(resolved / path.name, ignores):
            continue
        if path.is_dir():
            if not path.is_symlink() and not _is_others_work(path):
                yield from _in_folder(path, ignores)
        elif (
            path.suffix.lower() in (*SUFFIXES, *OTHER_DOCUMENTS)
            and path.is_file()
            and not is_boilerplate(path)
        ):
            yield path


def _is_others_work(folder: Path) -> bool:
    is_generated = any(os.path.lexists(folder / sign) for sign in _GENERATED_SIGNS)
    return is_generated or bool(_OTHERS_WORK.fullmatch(folder.name))


def _ignores_in(folder: Path) -> Ignores:
    spec = GitIgnoreSpec([])
    for name in (".git/info/exclude", ".gitignore"):
        with suppress(OSError):
            for line in (folder / name).read_text("utf-8-sig", "surrogateescape").splitlines():
                with suppress(ValueError, re.error):  # git too passes over a malformed pattern
                    spec += GitIgnoreSpec.from_lines([line])
    return [(folder, spec)] if spec else []


def _ignores_above(folder: Path) -> Ignores:
    """None for a folder that they ignore: it was asked for by name."""
    top = repository_of(folder) or folder.anchor
    ignores = [
        each for parent in folder.parents if parent.is_relative_to(top) for each in _ignores_in(parent)
    ]
    return [] if _is_ignored(folder, ignores) else ignores


def _is_ignored(path: Path, ignores: Ignores) -> bool:
    ending = "/" if path.is_dir() else ""
    verdicts = (spec.check_file(f"{path.relative_to(folder)}{ending}").include for folder, spec in ignores)
    return next((verdict for verdict in verdicts if verdict is not None), False)


def is_excluded(path: Path, globs: Sequence[Path]) -> bool:
    path = path.parent.resolve() / path.name
    return any(fnmatch(str(each), str(glob)) for glob in globs for each in (path, *path.parents))
