"""The documents in a folder that are the user's own."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path

from pathspec import GitIgnoreSpec

from unidiom.errors import UnidiomError
from unidiom.progress import log
from unidiom.rewrite.documents.formats import SUFFIXES, is_boilerplate

Ignores = list[tuple[Path, GitIgnoreSpec]]  # each with its folder, the innermost first

_OTHERS_WORK = re.compile(r"node_modules|site-packages|_?vendor|third[-_]party|LICENSES|.*\.(egg|dist)-info")
_GENERATED_SIGNS = ("pyvenv.cfg", "conda-meta", "CMakeCache.txt")
_UNREAD_PROSE = (".rst", ".mdx", ".adoc")


def document_paths(paths: Iterable[str], exclude: Sequence[Path] = ()) -> list[str]:
    """Files as they are named, and the documents in folders. `exclude` holds absolute globs."""
    found = []
    for path in paths:
        if path == "-" or not os.path.isdir(path):  # noqa: PTH112 (pathlib raises where it may not enter)
            found.append(path)
            continue
        inside = list(_in_folder(Path(path), _ignores_above(Path(path).resolve())))
        unread = {each for each in inside if each.suffix in _UNREAD_PROSE}
        if len(unread) == len(inside):
            raise UnidiomError(f"{path} holds no Markdown or .txt files; name others, with --format")
        if suffixes := {each.suffix for each in unread if not _is_excluded(each, exclude)}:
            log.warning("%s: its %s files are not read", path, " and ".join(sorted(suffixes)))
        found += [str(each) for each in inside if each not in unread]
    return [path for path in dict.fromkeys(found) if path == "-" or not _is_excluded(Path(path), exclude)]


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
            path.suffix.lower() in (*SUFFIXES, *_UNREAD_PROSE) and path.is_file() and not is_boilerplate(path)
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


def _is_excluded(path: Path, globs: Sequence[Path]) -> bool:
    path = path.parent.resolve() / path.name
    return any(fnmatch(str(each), str(glob)) for glob in globs for each in (path, *path.parents))
