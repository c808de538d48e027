"""Give a paraphrase the capitals of the words that it replaces."""

import re

from unidiom.rewrite.uses import Use
from unidiom.text.tokens import words

_WORD = re.compile(r"(?<![\w'’])\w+")
_SMALL = 3  # letters; title case leaves a function word of this length alone


def with_capitals(phrase: str, use: Use, function_words: frozenset[str]) -> str:
    """Words that are carried over from the text, such as `eBay`, stay as they were."""
    carried = {word for _, text in (*use.fillers, *use.inserted) for word in words(text)}
    own = use.context.expression
    is_shouted = own.isupper() and not use.is_acronym
    is_title = use.is_in_headline and words(own)[-1].istitle()
    opens = not re.search(r"\w[\s,;]*\Z", use.before) or use.is_in_headline

    def cased(word: re.Match[str]) -> str:
        is_first = not word.start() and use.written[0].isupper() and opens
        if is_shouted:
            return word[0] if word[0] in carried else word[0].upper()
        if word[0] in carried and not (is_first and word[0].islower()):
            return word[0]
        is_small = word[0] in function_words and len(word[0]) <= _SMALL
        return word[0][0].upper() + word[0][1:] if is_first or (is_title and not is_small) else word[0]

    return re.sub(
        r"(?<=\w['’])\w+", lambda end: end[0].upper() if is_shouted else end[0], _WORD.sub(cased, phrase)
    )
