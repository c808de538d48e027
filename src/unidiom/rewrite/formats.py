"""Which files are documents, and in which format each is read."""

import os
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatch
from pathlib import Path

from unidiom.errors import UnidiomError, unknown
from unidiom.rewrite.documents import Document

FORMATS = {"text": (".txt",), "markdown": (".md", ".markdown", ".mdown", ".mkd")}
_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")


def format_of(path: str | Path) -> str | None:
    """None for a suffix that no format claims."""
    path = Path(str(path).lower())
    suffix = Path(path.stem).suffix if path.suffix in _COMPRESSED else path.suffix
    return next((name for name, suffixes in FORMATS.items() if suffix in suffixes), None)


def checked_format(name: str) -> str:
    if name not in FORMATS:
        raise UnidiomError(unknown("format", name, FORMATS))
    return name


def parsed(source: str, format: str) -> Document:
    if checked_format(format) == "text":
        return Document(source)
    from unidiom.rewrite.markdown import Markdown

    return Markdown(source)


def document_paths(paths: Iterable[str], exclude: Sequence[Path] = ()) -> list[str]:
    """Files as they are named, and the documents in folders. `exclude` holds absolute globs."""
    found = []
    for path in paths:
        if path != "-" and not Path(path).exists():
            raise UnidiomError(f"cannot read {path}: No such file or directory")
        inside = list(_in_folder(path)) if path != "-" and Path(path).is_dir() else [path]
        if not inside:
            raise UnidiomError(f"{path} holds no Markdown or .txt files; name other files one by one")
        found += inside
    return [path for path in found if path == "-" or not _is_excluded(Path(path), exclude)]


def _in_folder(top: str) -> Iterator[str]:
    def refuse(error: OSError) -> None:
        raise UnidiomError(f"cannot read {error.filename}: {error.strerror}")

    for folder, folders, names in os.walk(top, onerror=refuse):
        folders[:] = sorted(name for name in folders if not _is_others_work(Path(folder, name)))
        for path in (Path(folder, name) for name in sorted(names) if not name.startswith(".")):
            if format_of(path) and path.suffix not in _COMPRESSED and path.is_file():
                yield str(path)


def _is_others_work(folder: Path) -> bool:
    return folder.name.startswith(".") or folder.name == "node_modules" or (folder / "pyvenv.cfg").exists()


def _is_excluded(path: Path, globs: Sequence[Path]) -> bool:
    path = path.parent.resolve() / path.name
    return any(fnmatch(str(each), str(glob)) for glob in globs for each in (path, *path.parents))
