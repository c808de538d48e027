"""The prose of a Markdown document, and a guard that no edit changes how the document is parsed."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from unidiom.rewrite.documents import LINE_ENDING, Document
from unidiom.rewrite.edits import Edit, applied
from unidiom.rewrite.passages import Mark, Passage
from unidiom.text.spans import Span

OBJECT = "\ufffc"  # stands in the prose for anything that is not prose
_SWITCH = re.compile(r"<!--\s*unidiom[\s:]+(on|off)\s*-->", re.IGNORECASE)
_TOML_FRONT_MATTER = re.compile(r"\A\+\+\+(?=[ \t]*[\r\n])(.*?[\r\n])\+\+\+", re.DOTALL)
_TAG = re.compile(r"<(/?)(\w+)")
_CODE_TAGS = ("code", "kbd", "pre", "samp", "script", "style", "tt", "var")
_PROSE_TAGS = ("a", "abbr", "b", "del", "em", "i", "ins", "mark", "s", "small", "span", "strong", "u")
# Text to CommonMark, but not to site generators: addresses, templates, attributes, wiki and cross-page links.
_NOT_PROSE = re.compile(
    r"\b(?:https?://|www\.)\S*[\w/]|\{\{[^{}]*\}\}|\{[%#:.][^{}]*\}|\[\[[^][]*\]\]|(?<=\])\[[^][]*\]"
)


@cache
def _parser(locating: bool = False) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    parser.use(front_matter_plugin).use(admon_plugin).use(footnote_plugin, inline=False, move_to_end=False)
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False)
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


class Markdown(Document):
    """Each paragraph, heading and table cell is a passage."""

    escapes = (_escape_pipes, _escape_all)

    def __init__(self, source: str, first_line: int = 1) -> None:
        super().__init__(source, first_line)
        self._definitions: dict[str, Any] = {}  # of links and footnotes
        self._is_on = True

    @cached_property
    def passages(self) -> list[Passage]:
        source = _TOML_FRONT_MATTER.sub(r"---\1---", self.source.removeprefix("\ufeff"))
        passages, in_cell, position = [], False, 0
        for token in _parser(True).parse(source, self._definitions):
            if token.type == "html_block":
                self._obey_switches(token.content)
            elif token.type == "inline" and (lines := self._locate(token, position if in_cell else None)):
                passages.append(self._prose(lines))
                position = lines[-1][1]
            in_cell = token.type in ("th_open", "td_open")
        return [passage for passage in passages if passage.text.strip(OBJECT)]

    def _obey_switches(self, html: str) -> None:
        for state in _SWITCH.findall(html):
            self._is_on = state.lower() == "on"

    def _locate(self, token: Token, cell_after: int | None) -> list[Span]:
        """Each line of a block's content in the source. A cell follows the last; all else ends its line."""
        spans = []
        for number, line in enumerate(token.content.split("\n"), token.map[0] if token.map else 0):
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
        places = [place for start, end in lines for place in range(start, end + 1)]
        characters: list[tuple[str, int, int]] = []
        marks, hidden_until = [], None
        for token, start, end in self._inline_tokens(content):
            tag = _TAG.match(token.content) if token.type == "html_inline" else None
            closes, name = (bool(tag[1]), tag[2].lower()) if tag else (token.nesting < 0, "")
            if token.type == "html_inline":
                self._obey_switches(token.content)
            if name in _CODE_TAGS or token.markup == "autolink":
                hidden_until = None if closes else name
            if hidden_until is not None or not self._is_on or token.markup == "autolink":
                characters.append((OBJECT, places[start], places[end]))
            elif token.nesting or name in _PROSE_TAGS:
                marks.append(Mark(places[start], places[end], not closes))
            elif token.type == "text":
                characters += [(content[at], places[at], places[at + 1]) for at in range(start, end)]
            else:
                read = {"softbreak": "\n", "hardbreak": "\n", "text_special": token.content}.get(
                    token.type, ""
                )
                is_plain = len(read) == 1 and (read != "\n" or token.type != "text_special")
                characters.append((read if is_plain else OBJECT, places[start], places[end]))
        text = _NOT_PROSE.sub(lambda found: OBJECT * len(found[0]), "".join(each[0] for each in characters))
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
        return self._structure(old) == self._structure(new)

    def _structure(self, written: str) -> list[tuple]:
        """All that the parser finds in a passage but its words, and where its lines break."""
        content = "\n".join(line.lstrip(" \t>") for line in LINE_ENDING.split(written))
        blocks = [token.type for token in _parser(True).parse(content)]
        inline = _parser().parseInline(content, self._definitions)[0].children or []
        markup = (token for token in inline if token.type not in ("text", "softbreak"))
        return [*zip(blocks), *((token.type, token.attrs, token.content) for token in markup)]
