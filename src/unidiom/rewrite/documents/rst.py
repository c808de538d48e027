"""The prose of a reStructuredText document, as docutils parses it. No directive is ever run."""

import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property
from typing import Any

from docutils import nodes
from docutils.frontend import get_default_settings
from docutils.parsers.rst import Parser
from docutils.utils import new_document

from unidiom.errors import UnidiomError
from unidiom.rewrite.documents.directives import Holds, held_by, is_titled
from unidiom.rewrite.documents.document import OBJECT
from unidiom.rewrite.documents.markup import ANCHOR, DRAWN, UNKNOWN, Markup, Piece, Pieces
from unidiom.rewrite.documents.passages import Passage

_DIRECTIVE = re.compile(r"(?<![^\s|])(\.\.[ \t]+)(?:(\w[\w.:+-]*?)( ?)::(?![^\s|])|\|(?=\S))")
_NO_LINE_END = re.compile("[\0\v\f\x1c-\x1e\x85\u2028\u2029]")
_SWITCH = re.compile(r"unidiom[\s:]+(on|off)\b", re.IGNORECASE)
_TEXTS = (nodes.paragraph, nodes.title, nodes.term, nodes.line)
_MARKED = re.compile(r"(\*+)(.+?)\1|(`)([^<]+?)(?:\s+<.*>)?`__?", re.DOTALL)  # emphasis, or a link


@cache
def _settings() -> Any:
    settings = get_default_settings(Parser)
    settings.report_level = settings.halt_level = 5  # Sphinx's roles are errors to docutils
    settings.file_insertion_enabled = settings.raw_enabled = False
    settings.line_length_limit = sys.maxsize
    return settings


def _without_directives(source: str) -> str:
    """With the same offsets. `.. note::` is spelt as the citation `.. [note]`, whose body is parsed alike.

    Code and substitutions become comments.
    """

    def respelt(found: re.Match[str]) -> str:
        dots, name, space = found.groups()
        is_read = name and held_by(name) is not Holds.CODE
        return f"{dots}[{name}]{space}" if is_read else dots.ljust(len(found[0]), "x")

    return _DIRECTIVE.sub(respelt, _NO_LINE_END.sub(" ", source))


def _tree(source: str) -> nodes.document:
    tree = new_document("", _settings())
    try:
        Parser().parse(source.removeprefix("\ufeff"), tree)
    except RecursionError:
        raise UnidiomError(f"line {tree.current_line}: nested too deeply; flatten it") from None
    return tree


def _ancestors(node: nodes.Node) -> Iterator[nodes.Element]:
    while (node := node.parent) is not None:
        yield node


def _is_quotation(node: nodes.Element) -> bool:
    """Many indent a list or a table for its looks, which makes it a block quotation too."""
    return isinstance(node, nodes.block_quote) and (
        isinstance(node[0], nodes.paragraph | nodes.line_block) or isinstance(node[-1], nodes.attribution)
    )


def _is_metadata(node: nodes.Element) -> bool:
    """Fields at the top, which serve as front matter."""
    if not isinstance(node, nodes.field_list) or not isinstance(node.parent, nodes.document | nodes.section):
        return False
    return all(isinstance(each, nodes.PreBibliographic) for each in node.parent[: node.parent.index(node)])


def _pieces(node: nodes.Element, content: str) -> Pieces:
    """docutils keeps no offsets, but each node's source follows that of the one before."""
    position = 0
    for child in node.children:
        written = child.replace("\0", "\\") if isinstance(child, nodes.Text) else child.rawsource
        if isinstance(child, nodes.target) and not written.startswith("_"):
            continue  # part of the link before it
        if (start := content.find(written, position)) < 0:
            continue
        if start > position:
            yield OBJECT, position, start
        position = start + len(written)
        if isinstance(child, nodes.Text):
            yield from _text(content, start, position)
        elif not isinstance(child, nodes.problematic) and (
            marked := _MARKED.fullmatch(content, start, position)
        ):
            first, last = marked.span(2 if marked[1] else 4)
            yield Piece.OPENING, start, first
            yield from _text(content, first, last)
            yield Piece.CLOSING, last, position
        else:
            yield OBJECT, start, position


def _text(content: str, start: int, end: int) -> Pieces:
    for run in re.compile(r"[^\\]+|\\(?:([^\w\s]|_)|\w)?").finditer(content, start, end):
        yield (run[1] or OBJECT) if run[0][0] == "\\" else Piece.TEXT, *run.span()


class ReStructuredText(Markup):
    """Each paragraph, title, term and line of a line block is a passage."""

    escapes = (str, lambda text: re.sub(r"[\\`*_|]|^[^\w\s]", r"\\\g<0>", text))
    not_prose = re.compile(
        r"""^:[\w-]+:(?:[ ].*)?$ | \{\{[^{}]*\}\} | \{%[^{}]*%\}  # options and templates
        | \.\.[ ]+(?:\[\S+\]|x+)                                  # a respelt directive in mid-paragraph""",
        re.VERBOSE | re.MULTILINE,
    )

    def __init__(self, source: str) -> None:
        super().__init__(source)
        self._plain = _without_directives(self._unix)
        self._taken: set[int] = set()  # where located lines start, as the cells of a row may be alike

    @cached_property
    def passages(self) -> list[Passage]:
        passages, is_on = [], True
        for node in _tree(self._plain).findall(lambda node: isinstance(node, (*_TEXTS, nodes.comment))):
            if isinstance(node, nodes.comment):
                is_on = switch[1].lower() == "on" if (switch := _SWITCH.match(node.astext())) else is_on
            elif is_on and (passage := self._passage_of(node)) and passage.text.strip(OBJECT):
                passages.append(passage)
        return sorted(passages, key=lambda passage: passage.span)

    def _passage_of(self, node: nodes.Element) -> Passage | None:
        around = list(_ancestors(node))
        if not node.rawsource or any(isinstance(e, nodes.system_message) or _is_metadata(e) for e in around):
            return None
        line = node.line - (2 if isinstance(node, nodes.title) else 1)  # a title has its underline's number
        directives = {each: each[0].astext() for each in around if isinstance(each, nodes.citation)}
        for directive, name in directives.items():
            is_option = any(isinstance(each, nodes.field) for each in around[: around.index(directive)])
            if (is_option or not is_titled(name)) and self._is_unbroken(directive.line - 1, line):
                return None  # its arguments and options
        if not (places := self._locate(node.rawsource, line)):
            return None
        holds = set(map(held_by, directives.values()))
        is_term = isinstance(node, nodes.term) and "glossary" in directives.values()
        reasons = {
            ANCHOR: is_term or isinstance(node, nodes.title),
            DRAWN: any(isinstance(each, nodes.table) for each in around),
            UNKNOWN: Holds.UNKNOWN in holds,
        }
        return replace(
            self._prose(node.rawsource, places, _pieces(node, node.rawsource)),
            is_quoted=Holds.QUOTATION in holds or any(map(_is_quotation, around)),
            kept_because=next(filter(reasons.get, reasons), ""),
        )

    def _is_unbroken(self, first: int, last: int) -> bool:
        """Whether no blank line lies between these."""
        return all(self.source[slice(*self.lines[line])].strip() for line in range(first, last))

    def _locate(self, content: str, first_line: int) -> list[int]:
        """The offset of each character, and of each line's end. docutils has made spaces of the tabs."""
        places: list[int] = []
        for number, line in enumerate(content.split("\n"), first_line):
            start, end = self.lines[number]
            columns: list[int] = []
            for place in range(start, end + 1):
                columns += [place] * (8 - len(columns) % 8 if self._plain[place : place + 1] == "\t" else 1)
            written = self._plain[start:end].expandtabs()
            column = written.rfind(line)
            while column >= 0 and columns[column] in self._taken:
                column = written.rfind(line, 0, column)
            if column < 0:
                return []
            self._taken.add(columns[column])
            places += columns[column : column + len(line) + 1]
        return places

    def _structure(self, written: str) -> list:
        tree = _tree(_without_directives("\n".join(line.strip() for line in re.split(r"\r\n?|\n", written))))
        return [
            (node.tagname, node["names"], node.get("refname"), node.get("refuri"))
            for node in tree.findall(nodes.Element)
        ]
