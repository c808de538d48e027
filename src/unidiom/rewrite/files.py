"""Documents in files: read as they arrive, compared with their revisions, and replaced in place."""

import difflib
import io
import os
import select
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from unidiom.errors import UnidiomError
from unidiom.rewrite.documents import Document
from unidiom.rewrite.formats import parsed
from unidiom.store.atomic import atomic_path
from unidiom.text.reading import TextFile


def documents(file: TextFile, format: str) -> Iterator[Document]:
    """Markdown whole, as a link may be defined at its end; text in runs of lines, to keep memory flat."""
    blocks = (block.decode() for block in file.blocks())
    if format != "text":
        yield parsed("".join(blocks), format)
        return
    held, number = "", 1
    for block in blocks:
        document, held = Document(held + block, number), ""
        if document.passages and _has_more_at_hand(file):
            document, held = document.without_last_passage()  # it may go on in the next block
        number += len(document.lines)
        yield document
    yield Document(held, number)


def _has_more_at_hand(file: TextFile) -> bool:
    """False when reading on might wait for a writer, who may be waiting for us."""
    if str(file.path) != "-":
        return Path(file.path).is_file()
    try:
        return bool(select.select([sys.stdin], [], [], 0)[0])
    except (OSError, ValueError):  # Windows cannot ask this of a pipe
        return False


def patch(path: str, old: bytes, new: bytes) -> bytes:
    """A unified diff that `git apply` and `patch -p1` take in the working directory."""
    name = os.fsencode(Path(os.path.relpath(Path(path).resolve())).as_posix())  # neither follows a link
    name += b"\t" if b" " in name else b""
    versions = io.BytesIO(old).readlines(), io.BytesIO(new).readlines()
    lines = difflib.diff_bytes(difflib.unified_diff, *versions, b"a/" + name, b"b/" + name)
    return b"".join(
        line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in lines
    )


def replace_file(path: str, old: bytes, new: bytes) -> None:
    """Keep the file's permissions, its owner where that is allowed, and any symbolic link to it."""
    target = Path(path).resolve()
    if not os.access(target, os.W_OK):
        raise UnidiomError(f"cannot write {path}: it is read-only")
    with atomic_path(target) as temporary:
        temporary.touch(0o600)
        temporary.write_bytes(new)
        with suppress(PermissionError, AttributeError):  # Windows has no owners
            os.chown(temporary, target.stat().st_uid, target.stat().st_gid)
        shutil.copymode(target, temporary)
        if target.read_bytes() != old:
            raise UnidiomError(
                f"{path} was changed while it was being rewritten, so it was left alone; try again"
            )
