"""Parse the words around a use, with a small network on the states of the encoder that also judges it."""

import re
from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from unidiom.rewrite.syntax.tree import Node
from unidiom.text.expressions import HYPHENS
from unidiom.text.spans import Context, Span
from unidiom.text.windows import GLOSS, is_headline

if TYPE_CHECKING:
    from unidiom.lm.reader import Reader
    from unidiom.lm.trees import Analysis, TreeNetwork

PARSERS = Path(__file__).with_name("parsers")
LABELS = ("tag", "relation", "verbform", "number", "gender")

# As the treebanks part them: "did" "n't", "Ann" "'s", "face-to-face", "C++". Asterisks only emphasize.
_LETTERS = r"[\w\u0300-\u036f\xad]+"
_WORD = re.compile(
    rf"(?i)\w+?(?=n['’]t\b)|n['’]t\b|['’](?:s|m|re|ve|ll|d)\b|{_LETTERS}(?:[{HYPHENS}]{_LETTERS})*[+#]*|[^\s*]"
)
_REACH = 24  # words and marks on each side
_LONGEST_WORD = 30  # characters that are read


class Parser:
    """Its models load when it first parses."""

    def __init__(self, path: Path, reader_of: Callable[[str], "Reader"]) -> None:
        self._path, self._reader_of = path, reader_of
        self._analysis = lru_cache(maxsize=256)(self.analyze)

    def __call__(self, text: str, sentence: Span, use: Span) -> list[Node]:
        """The words of `sentence` that are near `use`. Glosses are left out, so that they sway nothing."""
        glosses = [
            gloss.span()
            for gloss in GLOSS.finditer(text, *sentence)
            if not gloss.start() < use[0] < gloss.end()
        ]
        spans = [word.span() for word in _WORD.finditer(text, *sentence)]
        spans = [span for span in spans if not any(start <= span[0] < end for start, end in glosses)]
        first, last = (bisect_left(spans, (edge, 0)) for edge in use)
        spans = spans[max(0, first - _REACH) : last + _REACH]
        (heads, labels), chances = self._analysis(_spelt_out(text, spans))
        nodes = [
            Node(text[slice(*span)].lower().replace("’", "'"), span, chance > 0.5, *own)
            for span, chance, *own in zip(spans, chances, *(labels[kind] for kind in LABELS), strict=True)
        ]
        for node, head in zip(nodes, heads, strict=True):
            node.head = nodes[head]
            if node.head is not node:
                node.head.below.append(node)
        return nodes

    def analyze(self, sentence: Context) -> tuple["Analysis", list[float]]:
        """For a text with a span for each word: its analysis, and the probability of each word's head."""
        (states,) = self._reader_of(self._network.model).word_states([sentence], self._network.layer)
        return self._network.analyze(states)

    @cached_property
    def _network(self) -> "TreeNetwork":
        from unidiom.lm.trees import TreeNetwork

        return TreeNetwork.load(self._path)


def _spelt_out(text: str, spans: list[Span]) -> Context:
    """The words as the treebanks have them: on one line, with straight apostrophes, and not as a headline."""
    is_lowered = is_headline(text[spans[0][0] : spans[-1][1]])
    line, own = "", []
    for (_, previous), (start, end) in pairwise([(0, spans[0][0]), *spans]):
        word = text[start:end][:_LONGEST_WORD].replace("’", "'")
        word = word.lower() if is_lowered else word
        line += " " * bool(text[previous:start].strip("*")) + word
        own.append((len(line) - len(word), len(line)))
    return Context(line, tuple(own))
