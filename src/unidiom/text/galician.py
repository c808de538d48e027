"""How Galician spells its Portuguese and Spanish cognates, which models know far better."""

import re
from collections.abc import Iterator

from rapidfuzz.distance import Levenshtein

# Regular correspondences. Any of them may or may not hold in a word, so a dictionary must have the last word.
_FROM_PORTUGUESE = (
    ("ção$", "ción cción zón"),
    ("ções$", "cións ccións zóns"),
    ("s+ão$", "sión"),
    ("s+ões$", "sións"),
    ("ão(?=s?$)", "ón án"),
    ("ões$", "óns"),
    ("agem$", "axe"),
    ("agens$", "axes"),
    ("vel$", "ble"),
    ("veis$", "bles"),
    ("m$", "n"),
    ("lh", "ll"),
    ("nh", "ñ"),
    ("ç", "z"),
    ("qu(?=a)", "c"),
    ("ss", "s"),
    ("z(?=[ei])", "c"),
    ("(?<=[aeiu])t", "ct"),
    ("(?<=[aeiou])v|(?<=r)v", "b"),
)
_FROM_SPANISH = (
    ("ad$", "ade"),
    ("ones$", "óns"),
    ("ales$", "ais"),
    ("er(?=[oa]s?$)", "eir"),
    ("ue", "o"),
    ("ie", "e"),
    ("j", "ll"),
)
_FROM_BOTH = (("j|g(?=[eiéí])", "x"),)
_ACUTE = dict(zip("aeiou", "áéíóú", strict=True))
_WITHOUT_ACUTE = str.maketrans("áéíóú", "aeiou")
_CIRCUMFLEX_TO_ACUTE = str.maketrans("âêô", "áéó")


def respellings(word: str) -> Iterator[str]:
    """The likeliest first. `energia` and `energía` both give `enerxía`, among spellings that are no words."""
    spellings = {word.translate(_CIRCUMFLEX_TO_ACUTE)}
    for pattern, changes in (*_FROM_PORTUGUESE, *_FROM_SPANISH, *_FROM_BOTH):
        spellings |= {re.sub(pattern, change, each) for each in spellings for change in changes.split()}
    yield from (nearest := sorted(spellings, key=lambda each: (Levenshtein.distance(each, word), each)))
    for bare in (each.translate(_WITHOUT_ACUTE) for each in nearest):
        yield from (bare[:at] + _ACUTE[old] + bare[at + 1 :] for at, old in enumerate(bare) if old in _ACUTE)
        yield bare
