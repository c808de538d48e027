"""The one way that users' files are read: decompressed, decoded and cut into lines, as a stream."""

import codecs
import io
import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from unidiom.errors import UnidiomError, first_line
from unidiom.progress import log
from unidiom.text.decoding import BOM, encoding_of, is_garbled

MAX_LINE_BYTES = 1_000_000
_BLOCK_BYTES = 1 << 18
_BLOCKS_INSPECTED = 8
_UNDECODED = re.compile(rb"\xed[\xa0-\xbf]")  # a surrogate, which the decoder leaves for a bad byte
_REMEDY = "save the file as UTF-8, or pass --encoding"


class Line(NamedTuple):
    number: int  # from 1
    text: str
    ending: str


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
        self.path, self.skipped = str(path), skipped
        self.name = "standard input" if self.path == "-" else self.path
        self.encoding = encoding or "utf-8"
        self.is_compressed = False
        self._given_encoding, self._max_line_bytes = encoding, max_line_bytes
        self._bom, self._newline = b"", b"\n"

    def error(self, line: int, message: str) -> UnidiomError:
        return UnidiomError(f"{self.name}, line {line}: {message}")

    def encoded(self, text: str) -> bytes:
        """The first text gets the byte order mark."""
        bom, self._bom = self._bom, b""
        try:
            return bom + text.encode(self.encoding)
        except UnicodeEncodeError as error:
            fault = f"{text[error.start]!r} cannot be written in {self.encoding}"
            raise UnidiomError(f"{self.name}: {fault}; save the file as UTF-8") from None

    def __iter__(self) -> Iterator[Line]:
        runs = (io.StringIO(block.decode(), newline=self._newline.decode()) for block in self.blocks())
        for number, raw in enumerate(chain.from_iterable(runs), 1):
            text = raw.rstrip("\r\n")
            yield Line(number, text, raw[len(text) :])

    def blocks(self) -> Iterator[bytes]:
        """Yield valid UTF-8 in large runs of whole lines, for callers that scan bytes."""
        lines_read = 0
        for block in self._whole_lines():
            if len(block) > self._max_line_bytes or _UNDECODED.search(block) or self.encoding == "cp1252":
                lines = enumerate(block.split(self._newline), lines_read + 1)
                block = self._newline.join(self._checked(*line) for line in lines)
            yield block
            lines_read += block.count(self._newline)

    def chunks(self) -> Iterator[bytes]:
        """Yield the bytes, only decompressed."""
        from xopen import xopen

        if self.path == "-" and sys.stdin is None:
            raise UnidiomError("standard input is closed; name a file")
        try:
            with nullcontext(sys.stdin.buffer) if self.path == "-" else Path(self.path).open("rb") as raw:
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

    def _recoded(self) -> Iterator[bytes]:
        chunks = self.chunks()
        head = b"".join(islice(chunks, _BLOCKS_INSPECTED if Path(self.path).is_file() else 1))
        self.encoding = encoding_of(head, self.name, self._given_encoding)
        if self.encoding == "cp1252" and not self._given_encoding:
            log.warning("%s is not UTF-8; reading it as Windows-1252 (--encoding overrides)", self.name)
        self._bom = bom if head.startswith(bom := BOM.encode(self.encoding, "ignore")) else b""
        self._newline = b"\r" if b"\r" in head.rstrip(b"\r\0") and b"\n" not in head else b"\n"
        chunks = chain([head.removeprefix(self._bom)], chunks)
        try:
            for text in codecs.iterdecode(chunks, self.encoding, "surrogateescape"):
                yield text.encode(errors="surrogatepass")
        except UnicodeError:
            raise UnidiomError(f"{self.name} is not valid {self.encoding}; {_REMEDY}") from None

    def _whole_lines(self) -> Iterator[bytes]:
        pending = bytearray()
        for chunk in self._recoded():
            if cut := chunk.rfind(self._newline) + 1:
                yield bytes(pending) + chunk[:cut]
                pending.clear()
            pending += chunk[cut:]
            del pending[self._max_line_bytes + 1 :]  # enough to show that the line is too long
        if pending:
            yield bytes(pending)

    def _checked(self, number: int, line: bytes) -> bytes:
        if len(line) > self._max_line_bytes:
            reason, remedy = f"longer than {self._max_line_bytes:,} bytes", "break it into shorter lines"
        elif self.encoding == "cp1252" and not self._given_encoding and is_garbled(line):
            raise self.error(number, f"this line is UTF-8 and an earlier one is not; {_REMEDY}")
        elif _UNDECODED.search(line):
            reason, remedy = f"not valid {self.encoding}", _REMEDY
        else:
            return line
        if self.skipped is None:
            raise self.error(number, f"{reason}; {remedy}")
        self.skipped[reason] += 1
        return b""


def read_text(path: str | Path) -> str:
    """A small file whole, with plain newlines."""
    return "".join(line.text + "\n" for line in TextFile(path))
