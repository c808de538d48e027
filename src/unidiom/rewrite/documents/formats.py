"""Which files are documents, and in which format each is read."""

import os
import re
from pathlib import Path

from identify.identify import parse_shebang_from_file, tags_from_filename

from unidiom.errors import UnidiomError, unknown
from unidiom.rewrite.documents.document import Document

FORMATS = {
    "text": (".txt", ".text"),
    "markdown": (".md", ".markdown", ".mdown", ".mkd"),
    "myst": (".myst",),  # read as Markdown is, since its files are mostly named alike
    "mdx": (".mdx",),
    "quarto": (".qmd", ".rmd"),
    "rst": (".rst", ".rest"),
}
SUFFIXES = {suffix: name for name, suffixes in FORMATS.items() for suffix in suffixes}
# Markup that has no parser here, but is plain enough to be read as text on request.
UNPARSED = {
    ".adoc": "AsciiDoc",
    ".asciidoc": "AsciiDoc",
    ".org": "Org",
    ".pod": "Pod",
    ".rdoc": "RDoc",
    ".rnw": "Sweave",
    ".tex": "TeX",
    ".texi": "Texinfo",
    ".textile": "Textile",
    ".typ": "Typst",
    ".wiki": "wiki markup",
}
OTHER_DOCUMENTS = (*UNPARSED, ".html", ".htm", ".ipynb", ".dita", ".docx", ".odt", ".rtf")
_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
_BOILERPLATE = re.compile(
    r"""
    (?:.+[-_.])? (?:LICEN[CS]ES?|COPYING|COPYRIGHT|NOTICES?|PATENTS|UNLICENSE|OFL) (?:[-_.].*)?
    | (?i: (?:licen[cs]e|thirdpartynotices)(?:\.\w+)?
         | (?:cmake(?:lists|cache)|meson_options|conanfile|robots)\.txt
         | (?:(?:dev|test|docs?|build)[-_])?(?:requirements|constraints)(?:[-_].+)?\.txt )
    """,
    re.VERBOSE,
)


def is_boilerplate(path: str | Path) -> bool:
    """A licence, or a file for a program, whatever its suffix says."""
    return bool(_BOILERPLATE.fullmatch(Path(path).name))


def format_of(path: str) -> str:
    """By its name. What may be code is refused."""
    file = Path(path).with_suffix("") if Path(path).suffix.lower() in _COMPRESSED else Path(path)
    format = SUFFIXES.get(file.suffix.lower()) if file.suffix else "text"
    if not os.path.isfile(path):  # noqa: PTH113 (pathlib raises in a folder that may not be entered)
        return format or "text"  # a pipe, or a fault for the reader to name
    if name := UNPARSED.get(file.suffix.lower()):
        raise UnidiomError(
            f"{path} is {name}, which cannot be parsed; --format text reads it, markup and all"
        )
    if not format or is_boilerplate(file) or (not file.suffix and _is_code(file)):
        raise UnidiomError(
            f"{path} does not look like prose of your own; to read it anyway, pass --format text"
        )
    return format


def needs_its_parser(path: str | Path) -> bool:
    """Whether to keep to its suffix, unless it was named, though a project's files are given one format."""
    return SUFFIXES.get(Path(path).suffix.lower()) in ("mdx", "rst")


def _is_code(file: Path) -> bool:
    is_script = file.exists() and parse_shebang_from_file(str(file))
    return bool(is_script or tags_from_filename(file.name) - {"text", "plain-text"})


def parsed(source: str, format: str) -> Document:
    if format not in FORMATS:
        raise UnidiomError(unknown("format", format, FORMATS))
    if format == "text":
        return Document(source)
    if format == "rst":
        from unidiom.rewrite.documents.rst import ReStructuredText

        return ReStructuredText(source)
    from unidiom.rewrite.documents import markdown, mdx, quarto

    return {"mdx": mdx.Mdx, "quarto": quarto.Quarto}.get(format, markdown.Markdown)(source)
