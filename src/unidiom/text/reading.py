"""The one way that users' files are read: decompressed, decoded and cut into lines, as a stream."""

import codecs
import io
import lzma
import sys
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from unidiom.errors import UnidiomError, first_line
from unidiom.progress import log

MAX_LINE_BYTES = 1_000_000
_BLOCK_BYTES = 1 << 18  # under the line limit, so only a line that spans blocks can pass it
_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


class Line(NamedTuple):
    number: int  # from 1
    text: str
    ending: str


class TextFile:
    """A text file, plain or compressed; "-" is standard input.

    The encoding is the one given, else that of the byte order mark, else UTF-8, else Windows-1252.
    A line that is undecodable or too long is refused, or, given `skipped`, counted there and read as blank.
    Once reading has begun, `bom` and `encoding` say how to write the same bytes back.
    """

    def __init__(
        self, path: str | Path, encoding: str | None = None, skipped: Counter[str] | None = None
    ) -> None:
        self.path = path
        self.name = "standard input" if str(path) == "-" else str(path)
        self.skipped = skipped
        self.bom = b""
        self._newline = b"\n"
        self._lines_read = 0
        try:
            self._encoding = codecs.lookup(encoding).name.removesuffix("-sig") if encoding else None
        except LookupError:
            raise UnidiomError(f"unknown encoding {encoding!r}; try utf-8, utf-16 or cp1252") from None

    @property
    def encoding(self) -> str:
        return self._encoding or "utf-8"

    def error(self, line: int, message: str) -> UnidiomError:
        return UnidiomError(f"{self.name}, line {line}: {message}")

    def __iter__(self) -> Iterator[Line]:
        number = 0
        for block in self.blocks():
            for raw in io.StringIO(block.decode(), newline=self._newline.decode()):
                number += 1
                text = raw.rstrip("\r\n")
                yield Line(number, text, raw[len(text) :])

    def blocks(self) -> Iterator[bytes]:
        """Yield valid UTF-8 in large runs of whole lines, for callers that scan bytes."""
        for block in self._whole_lines(self._without_wide_encoding(self._chunks())):
            yield block if block.isascii() and self.encoding == "utf-8" else self._as_utf8(block)
            self._lines_read += block.count(self._newline)

    def _open(self) -> AbstractContextManager[Any]:
        if str(self.path) == "-":
            return nullcontext(sys.stdin.buffer)
        if not Path(self.path).is_file():  # a pipe cannot be rewound after sniffing its compression
            return Path(self.path).open("rb")
        from xopen import xopen

        return xopen(self.path, "rb", threads=0)

    def _chunks(self) -> Iterator[bytes]:
        try:
            with self._open() as file:
                # From a pipe, take what has come, so that output keeps up with input.
                read = file.read if Path(self.path).is_file() else file.read1
                while chunk := read(_BLOCK_BYTES):
                    yield chunk
        except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
            raise UnidiomError(f"cannot read {self.name}: {error.strerror}") from error
        except Exception as error:
            # Each decompressor, and each of its faster stand-ins, has an error class of its own.
            named = type(error).__name__ in ("ZstdError", "IsalError", "error")
            if not (named or isinstance(error, OSError | EOFError | lzma.LZMAError | zlib.error)):
                raise
            raise UnidiomError(
                f"{self.name} is truncated or damaged ({first_line(error)}); fetch it again"
            ) from error

    def _without_wide_encoding(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        """Drop the byte order mark, and recode UTF-16 and UTF-32, whose newline is not one byte."""
        head = next(chunks, b"")
        for bom, name in _BOMS.items():
            if head.startswith(bom) and name.startswith(self._encoding or ""):
                self.bom, self._encoding, head = bom, name, head[len(bom) :]
                break
        if self._encoding is None and (nulls := head[:1024].count(0)) > len(head[:1024]) // 4:
            self._encoding = "utf-16-le" if head[1:1024:2].count(0) > nulls // 2 else "utf-16-be"
        if b"\r" in head.rstrip(b"\r\0") and b"\n" not in head:
            self._newline = b"\r"
        if not self._is_wide:
            yield from chain([head], chunks)
            return
        try:
            for text in codecs.iterdecode(chain([head], chunks), self.encoding, "surrogatepass"):
                yield text.encode(errors="surrogatepass")
        except UnicodeError as error:
            raise UnidiomError(f"{self.name} is not valid {self.encoding}; pass --encoding") from error

    @property
    def _is_wide(self) -> bool:
        return self.encoding.startswith(("utf-16", "utf-32"))

    def _whole_lines(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        pending, discarding = b"", False
        for chunk in chunks:
            end = chunk.find(self._newline)
            if not discarding and len(pending) + (len(chunk) if end < 0 else end) > MAX_LINE_BYTES:
                self._reject(1, f"longer than {MAX_LINE_BYTES:,} bytes", "break it into shorter lines")
                pending, discarding = b"", True
            if discarding:
                if end < 0:
                    continue
                chunk, discarding = chunk[end:], False
            cut = chunk.rfind(self._newline) + 1
            if cut:
                yield pending + chunk[:cut]
                pending = b""
            pending += chunk[cut:]
        if pending:
            yield pending

    def _as_utf8(self, block: bytes) -> bytes:
        self._encoding = self._encoding or self._guess_encoding(block)
        encoding = "utf-8" if self._is_wide else self.encoding
        try:
            text = block.decode(encoding)
            return block if encoding == "utf-8" else text.encode()
        except UnicodeDecodeError:
            pass
        lines = []
        for offset, line in enumerate(block.split(self._newline), 1):
            try:
                lines.append(line.decode(encoding).encode())
            except UnicodeDecodeError:
                self._reject(
                    offset, f"not valid {self.encoding}", "save the file as UTF-8, or pass --encoding"
                )
                lines.append(b"")
        return self._newline.join(lines)

    def _guess_encoding(self, block: bytes) -> str:
        """Judge by the first block that is not ASCII: UTF-8 with a stray byte is still UTF-8."""
        text = block.decode(errors="ignore")
        invalid = len(block) - len(text.encode())
        if len(text.encode()) - len(text) >= invalid:
            return "utf-8"
        log.warning("%s is not UTF-8; reading it as Windows-1252 (--encoding overrides)", self.name)
        return "cp1252"

    def _reject(self, offset: int, reason: str, remedy: str) -> None:
        if self.skipped is None:
            raise self.error(self._lines_read + offset, f"{reason}; {remedy}")
        self.skipped[reason] += 1


def read_text(path: str | Path, encoding: str | None = None) -> str:
    """A small file whole, with plain newlines."""
    return "".join(line.text + "\n" for line in TextFile(path, encoding))
