"""Copy finished tables from their digest-named folders to the readable one."""

import base64
import shutil
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from unidiom.store.atomic import atomic_path, read_json, write_json, write_text

_MANIFEST = ".published.json"
_STYLE = """<meta charset="utf-8"><style>
.prose:has(.unidiom) {max-width: none}
.unidiom {font-family: sans-serif; overflow-x: auto}
.unidiom h2 {font-size: 1.2em; font-weight: bold; margin: 2em 0 0.6em}
.unidiom table {border-collapse: collapse; font-size: 0.85em}
.unidiom td, .unidiom th {border-bottom: 1px solid #ccc; padding: 0.25em 0.7em; text-align: left}
.unidiom ul {color: #555; font-size: 0.8em; margin: 0.7em 0}
.unidiom img {max-width: 100%}
</style>"""

Folders = Mapping[str, Sequence[str]]  # the tables' own folders, by the folder that they are published in


def _files(tables: Sequence[str]) -> dict[str, Path]:
    files = (file for table in tables for file in sorted(Path(table).glob("[!.]*")))
    return {file.name: file for file in files if file.suffix != ".html"}


def is_published(out: Path, folders: Folders) -> bool:
    """Judged by the files themselves, so it stays right whatever became of Snakemake's records."""
    try:
        for folder, tables in folders.items():
            files = _files(tables)
            if not all(Path(table).is_dir() for table in tables):
                return False
            if read_json(out / folder / _MANIFEST) != sorted(files):
                return False
            if any((out / folder / name).read_bytes() != file.read_bytes() for name, file in files.items()):
                return False
    except (OSError, ValueError):
        return False
    return True


def publish(out: Path, folders: Folders, config: str) -> None:
    """Nothing is replaced until every copy is whole. Only files published earlier are ever removed."""
    outdated = []
    with ExitStack() as renames:
        for folder, tables in folders.items():
            files, manifest = _files(tables), out / folder / _MANIFEST
            earlier = read_json(manifest) if manifest.exists() else []
            outdated += [out / folder / name for name in earlier if name not in files]
            write_json(renames.enter_context(atomic_path(manifest)), sorted(files))
            for name, file in files.items():
                shutil.copyfile(file, renames.enter_context(atomic_path(out / folder / name)))
        write_text(renames.enter_context(atomic_path(out.parent / "config.yaml")), config)
        for path in outdated:
            path.unlink(missing_ok=True)


def write_page(out: Path, tables: Sequence[str]) -> None:
    """Every table and figure, on one page that needs no other file."""
    parts = []
    for table in map(Path, tables):
        parts += [file.read_text("utf-8") for file in table.glob("*.html")]
        for figure in sorted(table.glob("*.png")):
            data = base64.b64encode(figure.read_bytes()).decode()
            parts.append(f'<img alt="{figure.stem}" src="data:image/png;base64,{data}">')
    write_text(out, "\n".join([_STYLE, '<div class="unidiom">', *parts, "</div>\n"]))
