"""Which encoding a file has: the user's word, or else chardet's."""

import codecs
import re

from unidiom.errors import UnidiomError

BOM = "\ufeff"
# With more to choose from, short files are misread.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_THROUGH_FIRST_ACCENT = re.compile(rb"[\0-\x7f]*[^\r\n]*[\r\n]?")


def encoding_of(head: bytes, name: str, given: str | None = None) -> str:
    """The first line that is not ASCII decides, so that a stray byte further on spoils only its own."""
    import chardet

    has_nulls = head.count(0) > 2  # a stray one makes no text binary, nor UTF-16
    head = head if has_nulls else head.replace(b"\0", b" ")
    reach = len(_THROUGH_FIRST_ACCENT.findall(head)[0]) or 1
    found = chardet.detect(head, max_bytes=reach, include_encodings=_ENCODINGS)
    kind = found["mime_type"]
    if not found["encoding"] and (kind != "application/octet-stream" or (has_nulls and not given)):
        raise UnidiomError(f"{name} is not text but {kind}; unpack it, or save it as plain text")
    encoding = given or (found["encoding"] or "ascii").replace("ascii", "utf-8")
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise UnidiomError(f"unknown encoding {given!r}; try utf-8, utf-16 or cp1252") from None
    encoding = codecs.lookup(encoding).name.removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):  # to write the same byte order back
        encoding += "-be" if head.startswith(BOM.encode(f"{encoding}-be")) else "-le"
    return encoding


def is_garbled(line: bytes) -> bool:
    """Whether a line that was read as Windows-1252 had been UTF-8, as `cafÃ©` was."""
    written = line.decode(errors="surrogatepass").encode("cp1252", "surrogateescape")
    return not written.isascii() and written.decode(errors="ignore").encode() == written
