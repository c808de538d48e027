"""MDX: Markdown with imports, exports, `{expressions}` and `<Components>`, and without indented code."""

import re
from collections.abc import Callable

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, lheading, paragraph
from markdown_it.rules_inline import StateInline

from unidiom.errors import UnidiomError
from unidiom.rewrite.documents.markdown import Markdown

_MODULE = re.compile(r"(?:import|export)[ {*]")
_JSX = re.compile(r"[ \t]*(?:\{|<(?:/|>|[^\W\d]|[$]))")
_ADDRESS = re.compile(r"<[^\s<>]+(?:://|@)[^\s<>]+>")  # no tag, though MDX takes it for a faulty one
_IN_TAG = re.compile(r""""[^"]*"|'[^']*'|[{>]""")
_IN_TEMPLATE = re.compile(r"\\.|`|\$\{", re.DOTALL)
# An apostrophe after a letter is in the text of an element, and `//` after a colon is in an address.
_IN_SCRIPT = re.compile(
    r"""/\*.*?\*/ | (?<![:\\])//[^\n]* | \\. | (?<![\w>])(["'])(?:\\.|(?!\1)[^\\\n])*\1 | [`{}()\[\]]
    | \n[ \t]*(?=\n)""",
    re.VERBOSE | re.DOTALL,
)


def _script_end(text: str, position: int, is_module: bool = False) -> int | None:
    """Past the `}` that closes an expression, or at the blank line that ends a module's statements."""
    opened = [] if is_module else ["{"]
    while found := (_IN_TEMPLATE if opened[-1:] == ["`"] else _IN_SCRIPT).search(text, position):
        token, position = found[0].removeprefix("$"), found.end()
        if opened and opened[-1] + token in ("{}", "()", "[]", "``"):
            opened.pop()
        elif token in ("{", "`") or (is_module and token in ("(", "[")):
            opened.append(token)
        if not opened and (not is_module or token.isspace()):
            return found.start() if is_module else position
    return None if opened else len(text)


def _jsx_end(text: str, start: int) -> int | None:
    """Past the tag or expression that starts here, if it is ever closed."""
    position: int | None = start + 1
    if text[start] == "{":
        return _script_end(text, start + 1)
    while position and (found := _IN_TAG.search(text, position)):
        if found[0] == ">":
            return found.end()
        position = _script_end(text, found.end()) if found[0] == "{" else found.end()
    return None


def _block_end(text: str) -> int | None:
    """Past the tags and expressions that fill these first lines; 0 if words follow them."""
    position: int | None = 0
    while position is not None and (found := _JSX.match(text, position)):
        position = _jsx_end(text, found.end() - len(found[0].lstrip()))
    return position and (0 if text[position:].partition("\n")[0].strip() else position)


def _script_block(state: StateBlock, line: int, last_line: int, silent: bool) -> bool:
    text = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]
    is_module = not (silent or state.level or state.tShift[line]) and bool(_MODULE.match(text))
    if not (is_module or _JSX.match(text)) or _ADDRESS.match(text):
        return False
    if is_module or (end := _block_end(text)) is None:
        text = state.getLines(line, last_line, state.blkIndent, False)
        end = _script_end(text, 0, is_module) if is_module else _block_end(text)
    if end is None:
        raise UnidiomError(f"line {line + 1}: this JavaScript is never closed; if it is text, escape it")
    if end and not silent:
        state.line = line + text.count("\n", 0, end) + 1
        token = state.push("module" if is_module else "html_block", "", 0)
        token.content, token.map = text[:end], [line, state.line]
    return bool(end)


def _script_inline(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] not in "<{" or not _JSX.match(state.src, state.pos):
        return False
    end = min(_jsx_end(state.src, state.pos) or state.posMax, state.posMax)
    if not silent:
        state.push("html_inline", "", 0).content = state.src[state.pos : end]
    state.pos = end
    return True


def _whatever_the_indent(rule: Callable[..., bool]) -> Callable[..., bool]:
    """The parser lets no line that is indented like code end a paragraph, even with such code turned off."""

    def wrapped(state: StateBlock, line: int, last_line: int, silent: bool) -> bool:
        end = next(filter(state.isEmpty, range(line, last_line)), last_line)
        indents = state.sCount[line:end]
        state.sCount[line:end] = [min(indent, state.blkIndent) for indent in indents]
        matched = rule(state, line, last_line, silent)
        state.sCount[line:end] = indents
        return matched

    return wrapped


class Mdx(Markdown):
    @staticmethod
    def dialect(parser: MarkdownIt) -> None:
        parser.disable(["code", "html_block"])
        parser.block.ruler.before("table", "script", _script_block, {"alt": ["paragraph", "blockquote"]})
        parser.inline.ruler.after("autolink", "script", _script_inline)
        for rule in (lheading, paragraph):
            parser.block.ruler.at(rule.__name__, _whatever_the_indent(rule))
