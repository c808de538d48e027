"""A use as the models are given it: the words near it, on one line, and not in a headline's capitals."""

import re
from itertools import accumulate, pairwise

from unidiom.text.spans import Context
from unidiom.text.tokens import words

GLOSS = re.compile(r" \[[^\W\d_][^\[\]]{0,200}\](?![(\[])")
_LONGEST_WORD = 20  # characters; with it, a window is bounded whatever the text


def is_headline(sentence: str) -> bool:
    """Whether a sentence is in capitals or in title case."""
    long = [word for word in words(sentence)[1:] if len(word) > 3]
    return sum(not word.islower() for word in long) > max(1, 0.75 * len(long))


def window(sentence: Context, reach: int) -> Context:
    """At most `reach` words on each side of the spans. Glosses are left out, so that they sway nothing."""
    cuts = [0, *(edge for span in sentence.spans for edge in span), len(sentence.text)]
    pieces = [re.sub(r"\s+", " ", GLOSS.sub("", sentence.text[start:end])) for start, end in pairwise(cuts)]
    pieces[0] = " ".join(pieces[0][-reach * _LONGEST_WORD :].split(" ")[-reach - 1 :]).lstrip()
    pieces[-1] = " ".join(pieces[-1][: reach * _LONGEST_WORD].split(" ")[: reach + 1]).rstrip()
    if is_headline("".join(pieces)):
        pieces = [piece.lower() for piece in pieces]
    spans = list(pairwise(accumulate(map(len, pieces), initial=0)))
    return Context("".join(pieces), tuple(spans[1::2]))
