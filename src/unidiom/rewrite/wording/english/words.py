"""English closed classes, and the words around a use."""

import re

from unidiom.rewrite.uses import Use
from unidiom.text.english import lemmas


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = _words("a an the")
DETERMINERS = ARTICLES | _words("another any each every its my no our their your his whose")
DEMONSTRATIVES = _words("this that these those some such her")  # also pronouns
PREPOSITIONS = _words(
    """about above across after against along among around as at before behind below beneath beside between
    beyond by despite down during for from in inside into like near of off on onto out outside over past since
    than through throughout to toward towards under until up upon with within without"""
)
RELATIVES = _words("that which who whom whose when where")
CONJUNCTIONS = _words("although and because but if nor or so though unless whereas whether while")
BE = _words("am is are was were be been being 'm 're isn't aren't wasn't weren't")
DO = _words("do does did don't doesn't didn't")
HAVE = _words("have has had having 've haven't hasn't hadn't")
MODALS = _words("can cannot could may might must shall should will would 'll can't won't couldn't wouldn't")
AUXILIARIES = BE | DO | HAVE | MODALS
DEGREES = _words("very really quite so too more most less least pretty fairly rather somewhat highly")
PRONOUNS = _words("i me you he him she it we us they them someone something everyone anyone there")
CLOSED = DETERMINERS | DEMONSTRATIVES | PREPOSITIONS | RELATIVES | CONJUNCTIONS | AUXILIARIES | PRONOUNS

_COPULAS = _words("seem feel look appear sound remain stay become get keep leave find prove make go come")
_ADVERBS = DEGREES | _words(
    "not never also still just now then always often already all even ever again well"
)
_TIMES = _words("today tomorrow tonight yesterday last next")
_TOKEN = re.compile(r"\w+n't|'(?:s|m|re|ve|ll|d)\b|\w+|[^\w\s]")


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.lower().replace("’", "'"))


def word_before(use: Use) -> str:
    """A word or a punctuation mark; empty at the start of the sentence."""
    return "".join(tokens(use.before)[-1:])


def word_after(use: Use) -> str:
    return "".join(tokens(use.after)[:1])


def governor(use: Use, past: frozenset[str] = frozenset()) -> str:
    """The last word before the use that is neither an adverb nor one to look `past`."""
    return next((word for word in reversed(tokens(use.before)) if not (is_adverb(word) or word in past)), "")


def is_graded(use: Use) -> bool:
    """Whether a word of degree stands before it: "very", or "least" but not "at least"."""
    return word_before(use) in DEGREES - {"really", "so"} and tokens(use.before)[-2:-1] != ["at"]


def is_adverb(word: str) -> bool:
    return word in _ADVERBS or (word.endswith("ly") and lemmas(word).keys() <= {"ADV"})


def is_adjective(word: str) -> bool:
    """Participles count, as in "hidden flaw", and so does a word that the dictionary lacks."""
    classes = lemmas(word)
    return word not in CLOSED and (
        "ADJ" in classes
        or (word[:1].isalpha() and not classes)
        or ("VERB" in classes and word.endswith(("ed", "ing", "en")))
    )


def is_noun(word: str) -> bool:
    """A word that the dictionary lacks is taken for one."""
    is_open = word.isalpha() and word not in CLOSED | _TIMES and not is_adverb(word)
    return is_open and ("NOUN" in lemmas(word) or not lemmas(word))


def is_copula(word: str) -> bool:
    return word in BE or word == "'s" or not _COPULAS.isdisjoint(lemmas(word).get("VERB", ()))
