"""Portuguese prepositions, which merge with the word after them, and the lemmas that the lemmatiser lacks."""

from collections.abc import Iterator

from unidiom.text.inflection import possible_lemmas

ARTICLES = ("o", "a", "os", "as")
PRONOUNS = ("ele", "ela", "eles", "elas")
_DISTANT = ("aquele", "aquela", "aqueles", "aquelas", "aquilo")
_NEAR = ("este", "esta", "estes", "estas", "isto", "esse", "essa", "esses", "essas", "isso")
DETERMINERS = (*ARTICLES, "um", "uma", "uns", "umas", *_NEAR, *_DISTANT)

# Each contraction's preposition and other word: `pelo` is `por o`.
CONTRACTIONS = {
    **{"d" + word: ("de", word) for word in (*DETERMINERS, *PRONOUNS)},
    **{"n" + word: ("em", word) for word in (*DETERMINERS, *PRONOUNS)},
    **{"pel" + word: ("por", word) for word in ARTICLES},
    **{"ao" + word[1:] if word[0] == "o" else "à" + word[1:]: ("a", word) for word in (*ARTICLES, *_DISTANT)},
}
_CONTRACTED = {parts: contraction for contraction, parts in CONTRACTIONS.items()}


def contracted(first: str, second: str) -> str:
    return _CONTRACTED.get((first, second), f"{first} {second}")


def more_lemmas(word: str) -> Iterator[str]:
    """`vira` is filed as a noun, and `foi` only under `ser`."""
    if word in CONTRACTIONS:
        yield CONTRACTIONS[word][0]
    yield from possible_lemmas(word, "verb", "pt")
