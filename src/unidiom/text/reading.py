"""The one way that users' files are read: decompressed, decoded and cut into lines, as a stream."""

import codecs
import io
import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from unidiom.errors import UnidiomError, first_line
from unidiom.progress import log

MAX_LINE_BYTES = 1_000_000
_BLOCK_BYTES = 1 << 18  # under the line limit, so only a line that spans blocks can pass it
# With more to choose from, short files are misread.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_ASCII = bytes(range(128))


class Line(NamedTuple):
    number: int  # from 1
    text: str
    ending: str


def detect(sample: bytes) -> tuple[str, str]:
    """The encoding, which is blank for what is not text, and the media type."""
    import chardet

    found = chardet.detect(sample, include_encodings=_ENCODINGS)
    return _codec(found["encoding"]), found["mime_type"] or ""


def _codec(encoding: str | None) -> str:
    try:
        "a".encode(encoding or "utf-8")
    except (LookupError, ValueError):
        raise UnidiomError(f"unknown encoding {encoding!r}; try utf-8, utf-16 or cp1252") from None
    return codecs.lookup(encoding).name.removesuffix("-sig") if encoding else ""


class TextFile:
    """A text file, plain or compressed; "-" is standard input. Unless it is given, the encoding is detected.

    A line that is undecodable or too long is refused, or, given `skipped`, counted there and read as blank.
    Once reading has begun, `encoded` gives text the bytes that it would have in this file.
    """

    def __init__(
        self,
        path: str | Path,
        encoding: str | None = None,
        skipped: Counter[str] | None = None,
        max_line_bytes: int = MAX_LINE_BYTES,
    ) -> None:
        self.path = path
        self.name = "standard input" if str(path) == "-" else str(path)
        self.skipped = skipped
        self.encoding = _codec(encoding) or "utf-8"
        self.bom = b""
        self.is_compressed = False
        self._is_settled = bool(encoding)
        self._max_line_bytes = max_line_bytes
        self._newline = b"\n"
        self._lines_read = 0
        self._has_written = False

    def error(self, line: int, message: str) -> UnidiomError:
        return UnidiomError(f"{self.name}, line {line}: {message}")

    def encoded(self, text: str) -> bytes:
        """The first text gets the byte order mark."""
        bom, self._has_written = b"" if self._has_written else self.bom, True
        try:
            return bom + text.encode(self.encoding)
        except UnicodeEncodeError as error:
            raise UnidiomError(
                f"{self.name}: {text[error.start]!r} cannot be written in {self.encoding}; "
                "save the file as UTF-8"
            ) from None

    def __iter__(self) -> Iterator[Line]:
        number = 0
        for block in self.blocks():
            for raw in io.StringIO(block.decode(), newline=self._newline.decode()):
                number += 1
                text = raw.rstrip("\r\n")
                yield Line(number, text, raw[len(text) :])

    def blocks(self) -> Iterator[bytes]:
        """Yield valid UTF-8 in large runs of whole lines, for callers that scan bytes."""
        for block in self._whole_lines(self._text_chunks()):
            yield block if block.isascii() and self.encoding == "utf-8" else self._as_utf8(block)
            self._lines_read += block.count(self._newline)

    def chunks(self) -> Iterator[bytes]:
        """Yield the bytes, only decompressed."""
        from xopen import xopen

        try:
            with (
                nullcontext(sys.stdin.buffer) if str(self.path) == "-" else Path(self.path).open("rb") as raw
            ):
                file: Any = xopen(raw, "rb", threads=0)
                self.is_compressed = file is not raw
                # From a pipe, take what has come, so that output keeps up with input.
                read = file.read if self.is_compressed or Path(self.path).is_file() else file.read1
                while chunk := read(_BLOCK_BYTES):
                    yield chunk
        except Exception as error:  # each decompressor has error classes of its own
            if self.is_compressed:
                message = f"{self.name} is truncated or damaged ({first_line(error)}); fetch it again"
            else:
                message = f"cannot read {self.name}: {getattr(error, 'strerror', None) or first_line(error)}"
            raise UnidiomError(message) from error

    def _text_chunks(self) -> Iterator[bytes]:
        """Drop the byte order mark, and recode UTF-16 and UTF-32, whose newline is not one byte."""
        chunks = self.chunks()
        head = self._after_inspecting(next(chunks, b""))
        if not self._is_wide:
            yield from chain([head], chunks)
            return
        try:
            for text in codecs.iterdecode(chain([head], chunks), self.encoding, "surrogatepass"):
                yield text.encode(errors="surrogatepass")
        except UnicodeError as error:
            raise UnidiomError(f"{self.name} is not valid {self.encoding}; pass --encoding") from error

    def _after_inspecting(self, head: bytes) -> bytes:
        sample = head[:4096]
        has_nulls = sample.count(0) > 2  # a stray one makes no text binary, nor UTF-16
        encoding, kind = detect(sample if has_nulls else sample.replace(b"\0", b" "))
        if not encoding and (kind != "application/octet-stream" or (has_nulls and not self._is_wide)):
            raise UnidiomError(f"{self.name} is not text but {kind}; unpack it, or save it as plain text")
        if not self._is_settled and encoding.startswith(("utf-16", "utf-32")):
            self.encoding = encoding
        if self.encoding in ("utf-16", "utf-32"):  # to write the same byte order back
            self.encoding += "-be" if head.startswith("\ufeff".encode(f"{self.encoding}-be")) else "-le"
        if head.startswith(bom := "\ufeff".encode(self.encoding, "ignore")):
            self.bom = bom
        self._is_settled |= self._is_wide or bool(self.bom)
        if b"\r" in head.rstrip(b"\r\0") and b"\n" not in head:
            self._newline = b"\r"
        return head[len(self.bom) :]

    @property
    def _is_wide(self) -> bool:
        return self.encoding.startswith(("utf-16", "utf-32"))

    def _whole_lines(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        pending, discarding = bytearray(), False
        for chunk in chunks:
            end = chunk.find(self._newline)
            if not discarding and len(pending) + (len(chunk) if end < 0 else end) > self._max_line_bytes:
                self._reject(1, f"longer than {self._max_line_bytes:,} bytes", "break it into shorter lines")
                pending, discarding = bytearray(), True
            if discarding:
                if end < 0:
                    continue
                chunk, discarding = chunk[end:], False
            cut = chunk.rfind(self._newline) + 1
            if cut:
                yield bytes(pending) + chunk[:cut]
                pending.clear()
            pending += chunk[cut:]
        if pending:
            yield bytes(pending)

    def _as_utf8(self, block: bytes) -> bytes:
        if not self._is_settled and not block.isascii():
            self._choose_encoding(block)
        encoding = "utf-8" if self._is_wide else self.encoding
        try:
            text = block.decode(encoding)
            return block if encoding == "utf-8" else text.encode()
        except UnicodeError:
            pass
        lines = []
        for offset, line in enumerate(block.split(self._newline), 1):
            try:
                lines.append(line.decode(encoding).encode())
            except UnicodeError:
                self._reject(
                    offset, f"not valid {self.encoding}", "save the file as UTF-8, or pass --encoding"
                )
                lines.append(b"")
        return self._newline.join(lines)

    def _choose_encoding(self, block: bytes) -> None:
        """Judge by the line with the most to show, and settle on UTF-8 only: a stray byte must not decide."""
        telling = max(block.split(self._newline), key=lambda line: len(line.translate(None, _ASCII)))
        self._is_settled = detect(re.sub(rb"[\0-\x7f]+|$", b" ", telling))[0] == "utf-8"
        if not self._is_settled and self.encoding == "utf-8":
            log.warning("%s is not UTF-8; reading it as Windows-1252 (--encoding overrides)", self.name)
        self.encoding = "utf-8" if self._is_settled else "cp1252"

    def _reject(self, offset: int, reason: str, remedy: str) -> None:
        if self.skipped is None:
            raise self.error(self._lines_read + offset, f"{reason}; {remedy}")
        self.skipped[reason] += 1


class WholeText(TextFile):
    """A file's `text` at once, with its own line endings."""

    text: str

    def encoded(self, text: str) -> bytes:
        """A whole file's bytes."""
        self._has_written = False
        return super().encoded(text)


def read_whole(path: str | Path, encoding: str | None = None) -> WholeText:
    file = WholeText(path, encoding)
    file.text = b"".join(file.blocks()).decode()
    return file


def read_text(path: str | Path, encoding: str | None = None) -> str:
    """A small file whole, with plain newlines."""
    return "".join(line.text + "\n" for line in TextFile(path, encoding))
