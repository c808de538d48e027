"""Documents in files: read as they arrive, compared with their revisions, and replaced in place."""

import difflib
import io
import os
import select
import shutil
import sys
import uuid
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from unidiom.errors import UnidiomError
from unidiom.rewrite.documents.document import Document
from unidiom.rewrite.documents.folders import repository_of
from unidiom.rewrite.documents.formats import parsed
from unidiom.store.atomic import atomic_path
from unidiom.text.reading import MAX_LINE_BYTES, TextFile

_MAX_MARKUP_LINE = 20_000_000  # bytes; an inline image is one line


def opened(path: str, format: str, encoding: str | None) -> TextFile:
    return TextFile(path, encoding, max_line_bytes=MAX_LINE_BYTES if format == "text" else _MAX_MARKUP_LINE)


def whole_document(file: TextFile, format: str) -> Document:
    document = parsed(b"".join(file.blocks()).decode(), format)
    try:
        document.prose()
    except UnidiomError as error:
        raise UnidiomError(f"{file.name}, {error}") from None
    return document


def documents(file: TextFile, format: str) -> Iterator[Document]:
    """Markup whole, as a link may be defined at its end; text in runs of lines, to keep memory flat."""
    if format != "text":
        yield whole_document(file, format)
        return
    held, number, fence = "", 1, ""
    for block in file.blocks():
        document, held = Document(held + block.decode(), number, fence), ""
        if document.passages and _has_more_at_hand(file):
            document, held = document.without_last_passage()  # it may go on in the next block
        number, fence = number + len(document.lines), document.fences[-1]
        yield document
    yield Document(held, number, fence)


def _has_more_at_hand(file: TextFile) -> bool:
    """False when reading on might wait for a writer, who may be waiting for us."""
    if file.path != "-":
        return Path(file.path).is_file()
    try:
        return bool(select.select([sys.stdin], [], [], 0)[0])
    except (OSError, ValueError):  # Windows cannot ask this of a pipe
        return False


def patch_root(paths: Sequence[str]) -> Path:
    """The working directory if it holds all the files, as no patch may climb out of its folder.

    Otherwise their repository, or else the nearest folder above both.
    """
    common = Path(os.path.commonpath([Path(path).resolve().parent for path in paths] or [Path.cwd()]))
    if common.is_relative_to(Path.cwd()):
        return Path.cwd()
    return repository_of(common) or Path(os.path.commonpath([common, Path.cwd()]))


def patch(path: str, root: Path, old: bytes, new: bytes) -> bytes:
    """A unified diff that `git apply` and `patch -p1` take in `root`."""
    name = os.fsencode(Path(path).resolve().relative_to(root).as_posix())  # neither follows a link
    name += b"\t" if b" " in name else b""
    versions = io.BytesIO(old).readlines(), io.BytesIO(new).readlines()
    lines = difflib.diff_bytes(difflib.unified_diff, *versions, b"a/" + name, b"b/" + name)
    return b"".join(
        line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in lines
    )


def replace_file(path: str, old: bytes, new: bytes) -> None:
    """Keep the file's permissions, its owner where that is allowed, and every link to it."""
    target = Path(path).resolve()
    if not os.access(target, os.W_OK):
        raise UnidiomError(f"cannot write {path}: it is read-only")
    if target.stat().st_nlink == 1:
        _write_like(target, old, target, new)
        return
    # Hard links survive only a write in place, which a kill can cut short.
    backup = target.with_name(f"{target.name}.{uuid.uuid4().hex[:6]}.bak")
    _write_like(target, old, backup, old)
    try:
        with target.open("rb+") as file:
            file.write(new)
            file.truncate()
            os.fsync(file.fileno())
    except OSError as error:
        raise UnidiomError(f"cannot write {path}: {error.strerror}; its old text is in {backup}") from error
    backup.unlink()


def _write_like(original: Path, expected: bytes, path: Path, content: bytes) -> None:
    with atomic_path(path) as temporary:
        temporary.touch(0o600)
        temporary.write_bytes(content)
        with suppress(PermissionError, AttributeError):  # Windows has no owners
            os.chown(temporary, original.stat().st_uid, original.stat().st_gid)
        shutil.copystat(original, temporary)  # with access lists and other extended attributes
        temporary.touch()
        if original.read_bytes() != expected:
            raise UnidiomError(
                f"{original} was changed while it was being rewritten, so it was left alone; try again"
            )
