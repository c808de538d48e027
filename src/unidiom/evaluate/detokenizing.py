"""Turn a benchmark's tokens back into text as people type it."""

import re
from collections.abc import Sequence

from unidiom.text.spans import Span

_CLINGS_LEFT = re.compile(r"(?i)[.,;:!?)\]%”’…-]|'(?:s|d|m|ll|re|ve)\b|n't\b")
_CLINGS_RIGHT = ("(", "[", "‘", "“", "£", "$", "-")
_QUOTES = {"``": "“", "''": "”"}


def detokenized(tokens: Sequence[str]) -> tuple[str, list[Span]]:
    """The text, and each token's place in it. Straight quotation marks open and close in turn."""
    text, spans, is_joined = "", [], True
    opened: set[str] = set()
    for token in (_QUOTES.get(token, token) for token in tokens):
        is_quote = token[:1] in ("'", '"') and not token[1:2].isalpha()
        is_possessive = token == "'" and text.endswith("s") and token not in opened
        opens = is_quote and len(token) == 1 and token not in opened and not is_possessive
        if is_quote and not is_possessive:
            opened ^= {token[0]}
        if not (is_joined or _CLINGS_LEFT.match(token) or (is_quote and not opens)):
            text += " "
        spans.append((len(text), len(text) + len(token)))
        text += token
        is_joined = opens or token.endswith(_CLINGS_RIGHT) or (token == "’" and "‘" not in text)
    return text, spans
