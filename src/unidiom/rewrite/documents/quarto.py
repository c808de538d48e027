"""Quarto and R Markdown: Pandoc's Markdown, with chunks of code in any language."""

from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.token import Token

from unidiom.rewrite.documents.markdown import Markdown


class Quarto(Markdown):
    @staticmethod
    def dialect(parser: MarkdownIt) -> None:
        parser.disable("html_block")  # Markdown goes on inside one

    def _blocks(self, source: str, offset: int) -> Iterator[tuple[Token, int]]:
        """`[A heading]` is a link to it."""
        is_heading = False
        for token, line in super()._blocks(source, offset):
            if is_heading:
                title = normalizeReference(token.content.partition("{")[0])
                self._definitions.setdefault("references", {}).setdefault(title, {"href": "#", "title": ""})
            is_heading = token.type == "heading_open"
            yield token, line

    def _directive(self, token: Token) -> None:
        """There are none: ```{name} opens a chunk."""
