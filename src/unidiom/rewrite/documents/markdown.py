"""The prose of a Markdown document, with what MyST, MkDocs and other site generators add to it."""

import re
from array import array
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import chain
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from unidiom.errors import UnidiomError
from unidiom.rewrite.documents.dialects import ALERT, DRAWN_TABLE, NOT_PROSE, OWN_ID, VERBATIM, as_commonmark
from unidiom.rewrite.documents.directives import Holds, held_by, is_titled
from unidiom.rewrite.documents.document import OBJECT
from unidiom.rewrite.documents.markup import ANCHOR, DRAWN, UNKNOWN, Markup, Piece, Pieces
from unidiom.rewrite.documents.passages import Passage
from unidiom.text.spans import Span

_MAX_NESTING = 220  # the parser recurses, and drops what lies deeper; a list takes two levels
_OPENER = re.compile(r"[<{$\\]")
_COMPONENT = re.compile(r"\s*</?[A-Z][a-z](?:(?!```|~~~)[^{])*")  # of JSX, with no code in it
_DIRECTIVE = re.compile(r"\s*\{(\w[\w:-]*)\}(.*)")
_PROSE_TAG = re.compile(r"<(/?)(?:a|abbr|b|del|em|i|ins|mark|s|small|span|strong|u)[\s>]", re.IGNORECASE)


@cache
def _parser(dialect: Callable[[MarkdownIt], None], locating: bool = False) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": _MAX_NESTING}).enable(["table", "strikethrough"])
    parser.use(front_matter_plugin).use(admon_plugin).use(footnote_plugin, inline=False, move_to_end=False)
    parser.use(deflist_plugin).use(dollarmath_plugin, allow_space=False, allow_digits=False)
    parser.disable("math_block")  # it misses a `$$` that does not end its line
    parser.use(container_plugin, "directive", validate=lambda info, *_: bool(_DIRECTIVE.match(info)))
    parser.use(dialect)
    if locating:
        parser.disable("inline").inline.ruler.before("text", "place", _note_place)
    return parser


def _note_place(state: StateInline, silent: bool) -> bool:
    """The parser keeps no offsets within a block. This rule runs first, and leaves them as tokens."""
    if not silent:
        state.push("place", "", 0).meta["at"] = state.pos
    return False


def _escape_pipes(text: str) -> str:
    return text.replace("|", r"\|")


def _escape_all(text: str) -> str:
    return re.sub(r"[][\\`*_<>|&~$#!{}@]|^[-+]|(?<=\d)[.)]", r"\\\g<0>", text)


def _titles(written: str) -> list[str]:
    """The texts of links that repeat their target's name, as in a table of contents."""
    links = re.findall(r"\[([^][]+)\]\(([^\s()]+)", written.lower())
    return [text for text, target in links if "-".join(re.findall(r"\w+", text)) in target]


def _read_as(token: Token) -> Piece | str:
    if token.type == "text" or (token.type == "text_special" and token.content == token.markup):
        return Piece.TEXT
    if token.type in ("softbreak", "hardbreak"):
        return "\n"
    is_plain = token.type == "text_special" and len(token.content) == 1 and token.content != "\n"
    return token.content if is_plain else OBJECT


class Markdown(Markup):
    """Each paragraph, heading and table cell is a passage."""

    escapes = (_escape_pipes, _escape_all)
    not_prose = NOT_PROSE

    def __init__(self, source: str) -> None:
        super().__init__(source)
        self._definitions: dict[str, Any] = {}  # of links and footnotes
        self._hidden_until = 0

    @staticmethod
    def dialect(parser: MarkdownIt) -> None:
        """Where a dialect changes the parser's rules."""

    @cached_property
    def passages(self) -> list[Passage]:
        passages, position = [], 0
        around: list[Holds] = []  # for each open container
        tables = [table.span() for table in DRAWN_TABLE.finditer(self._unix)]
        blocks = list(self._blocks(as_commonmark(self._unix.removeprefix("\ufeff")), 0))
        tokens = [token for token, _ in blocks]
        for index, (token, line) in enumerate(blocks):
            parent = tokens[index - 1]
            if token.nesting > 0:
                around.append(self._held_by(token, tokens[index : index + 3]))
            elif token.nesting < 0:
                around.pop()
            elif Holds.CODE in around:
                continue
            elif token.type == "html_block":  # it is not read, but what it opens may reach past its end
                for span in self.lines[line : line + token.content.rstrip("\n").count("\n") + 1]:
                    for opener in _OPENER.finditer(self._unix, *span):
                        self._is_hidden(opener.start())
            elif token.type == "inline" and (
                lines := self._locate(token, line, position if parent.tag in ("th", "td") else None)
            ):
                position = lines[-1][1]
                reasons = {
                    DRAWN: any(start < position and lines[0][0] < end for start, end in tables),
                    ANCHOR: parent.type == "heading_open" and not OWN_ID.search(token.content),
                    UNKNOWN: Holds.UNKNOWN in around,
                }
                is_quoted, reason = Holds.QUOTATION in around, next(filter(reasons.get, reasons), "")
                passages.append(replace(self._passage_on(lines), is_quoted=is_quoted, kept_because=reason))
        return [passage for passage in passages if passage.text.strip(OBJECT)]

    def _blocks(self, source: str, offset: int) -> Iterator[tuple[Token, int]]:
        """Each token with its line. A directive is a container, whichever fence it has."""
        for token in _parser(self.dialect, True).parse(source, self._definitions):
            line = offset + token.map[0] if token.map else offset
            if token.level + token.nesting >= _MAX_NESTING:
                raise UnidiomError(f"line {line + 1}: nested over 100 levels deep; flatten it")
            if token.type == "html_block" and _COMPONENT.fullmatch(token.content):
                token = Token("inline", "", 0, content=token.content.strip())
            if not (directive := self._directive(token)):
                yield token, line
                continue
            yield Token("directive_open", "", 1, info=token.info), line
            if is_titled(directive[1]):
                yield Token("inline", "", 0, content=directive[2]), line
            if token.type == "fence":
                if held_by(directive[1]) is not Holds.CODE:
                    yield from self._blocks(token.content, line + 1)
                yield Token("directive_close", "", -1), line

    def _directive(self, token: Token) -> re.Match[str] | None:
        """Its name, and what follows."""
        return _DIRECTIVE.match(token.info)

    def _held_by(self, token: Token, onwards: Sequence[Token]) -> Holds:
        if directive := self._directive(token):
            return held_by(directive[1])
        if token.type == "blockquote_open" and not any(ALERT.match(each.content) for each in onwards):
            return Holds.QUOTATION
        return Holds.QUOTATION if token.meta.get("tag") in ("quote", "cite") else Holds.PROSE  # an admonition

    def _is_hidden(self, position: int) -> bool:
        """Whether something verbatim covers this place or starts at it. Ask in the order of the source."""
        if position >= self._hidden_until and (verbatim := VERBATIM.match(self._unix, position)):
            self._hidden_until = verbatim.end()
        return position < self._hidden_until

    def _locate(self, token: Token, first_line: int, cell_after: int | None) -> list[Span]:
        """Each line of a block's content in the source. A cell follows the last; all else ends its line."""
        spans = []
        for number, line in enumerate(token.content.split("\n"), first_line):
            start, end = self.lines[number]
            written, line = self.source[start:end].replace("\0", "\ufffd"), line.strip(" \t")
            if cell_after is None:
                place = written.rfind(line)
            else:
                place = written.find(line := _escape_pipes(line), max(0, cell_after - start))
            if place < 0 or not line:  # such as the title that an admonition is given when it has none
                return []
            spans.append((start + place, start + place + len(line)))
        return spans

    def _passage_on(self, lines: Sequence[Span]) -> Passage:
        content = "\n".join(self.source[start:end] for start, end in lines)
        places = array("L", chain.from_iterable(range(start, end + 1) for start, end in lines))
        return self._prose(content, places, self._pieces(content, places))

    def _pieces(self, content: str, places: Sequence[int]) -> Pieces:
        for token, start, end in self._inline_tokens(content):
            tag = _PROSE_TAG.match(token.content) if token.type == "html_inline" else None
            if self._is_hidden(places[start]):
                yield OBJECT, start, end
            elif token.nesting or tag:
                opens = not tag[1] if tag else token.nesting > 0
                yield Piece.OPENING if opens else Piece.CLOSING, start, end
            else:
                yield _read_as(token), start, end

    def _inline_tokens(self, content: str) -> Iterator[tuple[Token, int, int]]:
        """Each token with its span. Text and delimiters have known lengths; others reach the next place."""
        parser = _parser(self.dialect, True)
        tokens = parser.inline.parse(content, parser, self._definitions, [])
        limits = iter([*(token.meta["at"] for token in tokens if token.type == "place"), len(content)])
        start, limit = 0, next(limits)
        for token in tokens:
            if token.type == "place":
                start, limit = limit, next(limits)
                continue
            if token.markup == "autolink":
                end = start
            elif token.type in ("text", "html_inline"):
                end = min(start + len(token.content), limit)
            elif token.type == "text_special" or token.tag in ("em", "strong", "s"):
                end = start + len(token.markup)
            else:
                end = limit
            yield token, start, end
            start = end

    def _structure(self, written: str) -> list:
        content = "\n".join(line.lstrip(" \t>") for line in re.split(r"\r\n|\r|\n", written))
        blocks = [token.type for token in _parser(self.dialect, True).parse(content)]
        inline = _parser(self.dialect).parseInline(content, self._definitions)[0].children or []
        markup = [(t.type, t.attrs, t.content) for t in inline if t.type not in ("text", "softbreak")]
        return [blocks, markup, _titles(written), len(NOT_PROSE.findall(content))]
