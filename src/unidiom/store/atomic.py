"""Writes that finish or leave no trace: a file under its final name is always whole."""

import json
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from unidiom.errors import UnidiomError


@contextmanager
def atomic_path(path: str | Path) -> Iterator[Path]:
    """Yield a temporary name for a file or a new folder, and rename it to `path` on success."""
    path = Path(path)
    temporary = path.parent / f".{uuid.uuid4().hex[:12]}.tmp{path.suffix}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield temporary
        if temporary.is_file():
            with temporary.open("rb+") as file:
                os.fsync(file.fileno())
        temporary.replace(path)
    except OSError as error:
        raise UnidiomError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        if os.path.isdir(temporary):  # noqa: PTH112 (pathlib raises in a folder that may not be entered)
            shutil.rmtree(temporary)
        elif os.path.lexists(temporary):
            temporary.unlink()


def write_text(path: str | Path, text: str) -> None:
    with atomic_path(path) as temporary:
        temporary.write_bytes(text.encode())


def write_json(path: str | Path, value: Any) -> None:
    write_text(path, json.dumps(value, ensure_ascii=False))


def read_json(path: str | Path) -> Any:
    """Read back what `write_json` wrote. Users' own files go through `unidiom.text`."""
    return json.loads(Path(path).read_bytes())


def write_figure(path: str | Path, figure: Any) -> None:
    """Save a matplotlib figure, in the format that the name's ending asks for."""
    formats = figure.canvas.get_supported_filetypes()
    if Path(path).suffix[1:].lower() not in formats:
        raise UnidiomError(f"cannot draw to {path}; end the name in .png, .svg or .pdf")
    with atomic_path(path) as temporary:
        figure.savefig(temporary, dpi=130)
