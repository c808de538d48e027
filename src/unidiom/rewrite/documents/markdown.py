"""The prose of a Markdown document, and a guard that no edit changes how the document is parsed."""

import re
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import chain
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from unidiom.errors import UnidiomError
from unidiom.rewrite.documents.dialects import (
    ALERT,
    NOT_PROSE,
    OWN_ID,
    PROSE_CONTAINER,
    VERBATIM,
    as_commonmark,
)
from unidiom.rewrite.documents.document import CODE, OBJECT, Document, masked
from unidiom.rewrite.documents.edits import Edit, applied
from unidiom.rewrite.documents.passages import Mark, Passage
from unidiom.text.spans import Span

_MAX_NESTING = 220  # the parser recurses, and drops what lies deeper; a list takes two levels
_OPENER = re.compile(r"[<{$\\]")
_PROSE_TAG = re.compile(r"<(/?)(?:a|abbr|b|del|em|i|ins|mark|s|small|span|strong|u)[\s>]", re.IGNORECASE)


@cache
def _parser(locating: bool = False) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": _MAX_NESTING}).enable(["table", "strikethrough"])
    parser.use(front_matter_plugin).use(admon_plugin).use(footnote_plugin, inline=False, move_to_end=False)
    parser.use(deflist_plugin).use(dollarmath_plugin, allow_space=False, allow_digits=False)
    parser.disable("math_block")  # it misses a `$$` that does not end its line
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
    return re.sub(r"[][\\`*_<>|&~$#!]|^[-+]|(?<=\d)[.)]", r"\\\g<0>", text)


def _titles(written: str) -> list[str]:
    """The texts of links that repeat their target's name, as in a table of contents."""
    links = re.findall(r"\[([^][]+)\]\(([^\s()]+)", written.lower())
    return [text for text, target in links if "-".join(re.findall(r"\w+", text)) in target]


def _read_as(token: Token) -> str:
    if token.type in ("softbreak", "hardbreak"):
        return "\n"
    is_plain = token.type == "text_special" and len(token.content) == 1 and token.content != "\n"
    return token.content if is_plain else OBJECT


def _opens_quotation(token: Token, onwards: Sequence[Token]) -> bool:
    if token.type == "blockquote_open":
        return not any(ALERT.match(each.content) for each in onwards)
    return token.meta.get("tag") in ("quote", "cite")  # an admonition's kind


class Markdown(Document):
    """Each paragraph, heading and table cell is a passage."""

    escapes = (_escape_pipes, _escape_all)

    def __init__(self, source: str) -> None:
        super().__init__(source)
        self._definitions: dict[str, Any] = {}  # of links and footnotes
        self._unix = source.replace("\r\n", " \n").replace("\r", "\n")  # with the same offsets
        self._hidden_until = 0

    @cached_property
    def passages(self) -> list[Passage]:
        passages, position = [], 0
        quotations: list[bool] = []  # for each open container
        blocks = list(self._blocks(as_commonmark(self._unix.removeprefix("\ufeff")), 0))
        tokens = [token for token, _ in blocks]
        for index, (token, line) in enumerate(blocks):
            parent = tokens[index - 1]
            if token.nesting > 0:
                quotations.append(_opens_quotation(token, tokens[index : index + 3]))
            elif token.nesting < 0:
                quotations.pop()
            elif token.type == "html_block":  # it is not read, but what it opens may reach past its end
                for span in self.lines[line : line + token.content.rstrip("\n").count("\n") + 1]:
                    for opener in _OPENER.finditer(self._unix, *span):
                        self._is_hidden(opener.start())
            elif token.type == "inline" and (
                lines := self._locate(token, line, position if parent.tag in ("th", "td") else None)
            ):
                is_anchor = parent.type == "heading_open" and not OWN_ID.search(token.content)
                passages.append(replace(self._prose(lines), is_quoted=any(quotations), is_anchor=is_anchor))
                position = lines[-1][1]
        return [passage for passage in passages if passage.text.strip(OBJECT)]

    def _blocks(self, source: str, offset: int) -> Iterator[tuple[Token, int]]:
        """Each token with its line. MyST's fenced admonitions are opened."""
        for token in _parser(True).parse(source, self._definitions):
            line = offset + token.map[0] if token.map else offset
            if token.level + token.nesting >= _MAX_NESTING:
                raise UnidiomError(f"line {line + 1}: nested over 100 levels deep; flatten it")
            if token.type == "fence" and re.match(rf"\s*\{{{PROSE_CONTAINER}", token.info):
                yield from self._blocks(token.content, line + 1)
            else:
                yield token, line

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

    def _prose(self, lines: Sequence[Span]) -> Passage:
        content = "\n".join(self.source[start:end] for start, end in lines)
        places = array("L", chain.from_iterable(range(start, end + 1) for start, end in lines))
        characters: list[tuple[str, int, int]] = []
        marks = []
        for token, start, end in self._inline_tokens(content):
            tag = _PROSE_TAG.match(token.content) if token.type == "html_inline" else None
            if self._is_hidden(places[start]):
                characters.append((OBJECT, places[start], places[end]))
            elif token.nesting or tag:
                marks.append(Mark(places[start], places[end], not tag[1] if tag else token.nesting > 0))
            elif token.type == "text":
                characters += [(content[at], places[at], places[at + 1]) for at in range(start, end)]
            else:
                characters.append((_read_as(token), places[start], places[end]))
        text = masked(CODE, masked(NOT_PROSE, "".join(each[0] for each in characters)))
        kept = [at for at in range(len(text)) if text[at - 1 : at + 1] != OBJECT * 2]
        return Passage(
            self.source,
            "".join(text[at] for at in kept),
            [characters[at][1] for at in kept],
            [characters[at][2] for at in kept],
            (places[0], places[-1]),
            marks,
        )

    def _inline_tokens(self, content: str) -> Iterator[tuple[Token, int, int]]:
        """Each token with its span. Text and delimiters have known lengths; others reach the next place."""
        parser = _parser(True)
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

    def _can_apply(self, passage: Passage, edits: Sequence[Edit]) -> bool:
        if not super()._can_apply(passage, edits):
            return False
        start, end = passage.span
        old = self.source[start:end]
        new = applied(old, [(first - start, last - start, text) for first, last, text in edits])
        return self._structure(old) == self._structure(new) and _titles(old) == _titles(new)

    def _structure(self, written: str) -> list[tuple]:
        """All that the parser finds in a passage but its words, and where its lines break."""
        content = "\n".join(line.lstrip(" \t>") for line in re.split(r"\r\n|\r|\n", written))
        blocks = [token.type for token in _parser(True).parse(content)]
        inline = _parser().parseInline(content, self._definitions)[0].children or []
        markup = (token for token in inline if token.type not in ("text", "softbreak"))
        return [*zip(blocks), *((token.type, token.attrs, token.content) for token in markup)]
