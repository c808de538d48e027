"""Corpus shards: text, JSON Lines or Parquet, plain or compressed, read as blocks of lines."""

import glob
import json
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from unidiom.errors import UnidiomError, first_line
from unidiom.text.reading import TextFile

MAX_DOCUMENT_BYTES = 30_000_000

_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
_TEXT_FIELDS = ("text", "content")
_NOT_SHARDS = (".md", ".sha256", ".lock")
_BLOCK_BYTES = 1 << 18


def list_shards(corpus: Iterable[str | Path]) -> list[Path]:
    """Expand files, folders and globs. In a folder, hidden files and notes are passed over."""
    shards = []
    for name in corpus:
        path = Path(name).expanduser()
        matches = [path] if path.exists() else map(Path, glob.glob(str(path), recursive=True))  # noqa: PTH207
        found = [file for match in matches for file in _files(match)]
        if not found:
            raise UnidiomError(f"no corpus shard at {name}; give a file, a folder or a glob")
        shards += found
    return sorted({shard.resolve(): shard for shard in shards}.values())


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    kept = (
        entry for entry in path.iterdir() if entry.name[0] not in "._" and entry.suffix not in _NOT_SHARDS
    )
    return [file for entry in kept for file in _files(entry)]


def read_blocks(
    shard: Path, skipped: Counter[str], field: str | None = None, encoding: str | None = None
) -> Iterator[bytes]:
    """Yield UTF-8 in runs of whole lines. What cannot be used is counted in `skipped`."""
    kind = (shard.with_suffix("") if shard.suffix.lower() in _COMPRESSED else shard).suffix.lower()
    if kind == ".parquet":
        return _as_blocks(_parquet_documents(shard, field), skipped)
    if kind in (".jsonl", ".ndjson", ".json"):
        return _as_blocks(
            _json_documents(TextFile(shard, encoding, skipped, MAX_DOCUMENT_BYTES), field), skipped
        )
    return TextFile(shard, encoding, skipped).blocks()


def _choose_field(names: Iterable[str], field: str | None) -> str | None:
    wanted = (field.lower(),) if field else _TEXT_FIELDS
    return next((name for want in wanted for name in names if name.lower() == want), None)


def _no_field(field: str | None) -> str:
    return f"no text in a field named {field or ' or '.join(_TEXT_FIELDS)}; name it with --field"


def _json_documents(file: TextFile, field: str | None) -> Iterator[str]:
    for line in file:
        if not line.text.strip():
            continue
        try:
            record = json.loads(line.text)
        except (ValueError, RecursionError):
            raise file.error(
                line.number, "not a JSON object; a shard needs one a line, and may be truncated"
            ) from None
        name = _choose_field(record, field) if isinstance(record, dict) else None
        if name is None or not isinstance(record[name], str | None):
            raise file.error(line.number, _no_field(field))
        yield record[name] or ""


def _parquet_documents(shard: Path, field: str | None) -> Iterator[str]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        with tempfile.TemporaryFile() as unpacked:
            if is_compressed := shard.suffix.lower() in _COMPRESSED:  # Parquet needs to seek
                unpacked.writelines(TextFile(shard).chunks())
            table = pq.ParquetFile(
                unpacked if is_compressed else shard, buffer_size=1 << 20, pre_buffer=False
            )
            if (name := _choose_field(table.schema_arrow.names, field)) is None:
                raise UnidiomError(f"{shard}: {_no_field(field)}")
            for batch in table.iter_batches(batch_size=256, columns=[name]):
                for text in batch.column(0).to_pylist():
                    if not isinstance(text, str | None):
                        raise UnidiomError(f"{shard}: {_no_field(field)}")
                    yield text or ""
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise UnidiomError(
            f"{shard} is truncated or damaged ({first_line(error)}); fetch it again"
        ) from error


def _as_blocks(documents: Iterator[str], skipped: Counter[str]) -> Iterator[bytes]:
    block = bytearray()
    for document in documents:
        for line in document.split("\n"):
            try:
                block += line.encode() + b"\n"
            except UnicodeEncodeError:
                skipped["not valid Unicode"] += 1
        if len(block) > _BLOCK_BYTES:
            yield bytes(block)
            block.clear()
    yield bytes(block)
