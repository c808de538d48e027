"""The little that the finder knows of a language beyond its lemmas. It works without any of it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


@dataclass(frozen=True)
class Language:
    slots: frozenset[str] = frozenset()  # in a seed, these stand for any words
    possessive_slots: frozenset[str] = frozenset()
    possessives: frozenset[str] = frozenset()  # what fills a possessive slot holds one of these
    function_words: frozenset[str] = frozenset()  # too common to identify an expression
    conjunctions: frozenset[str] = frozenset()  # they start another clause, so no gap holds one
    more_lemmas: Callable[[str], Iterable[str]] | None = None  # those that the dictionary lacks
    capitalizes_nouns: bool = False  # so "Bäume" has another lemma than "bäume"
    # If given, only a seed's first word moves, and only if this accepts it and the words before it.
    is_moved_verb: Callable[[str, str, Sequence[str]], bool] | None = None


# The dictionary has one lemma a word, and these have another.
_ENGLISH_LEMMAS = dict(
    pair.split(":")
    for pair in """
    bade:bid bent:bend bit:bite bore:bear born:bear bound:bind broke:break dove:dive drunk:drink felt:feel
    gone:go ground:grind left:leave rose:rise rung:ring shook:shake shot:shoot slew:slay smelt:smell
    spelt:spell swore:swear thought:think trod:tread won:win wound:wind calves:calf halves:half leaves:leaf
    lives:life shelves:shelf s:be re:be m:be ve:have myself:oneself yourself:oneself himself:oneself
    herself:oneself itself:oneself ourselves:oneself yourselves:oneself themselves:oneself
    """.split()  # noqa: SIM905
)
_AUXILIARIES = _words("am is are was were be been being s re get gets got gotten getting")
_SAME_PARTICIPLE = _words("beat bet burst cast cost cut hit hurt let put read run set shed shut split spread")


def _more_english_lemmas(word: str) -> Iterator[str]:
    if word in _ENGLISH_LEMMAS:
        yield _ENGLISH_LEMMAS[word]
    if not word.endswith(("ing", "ed")):
        return
    # "hanging" and "tied" are their own lemmas there, as a noun and an adjective.
    stem = word.removesuffix("ing") if word.endswith("ing") else word.removesuffix("ed")
    if len(stem) > 2 and not set(stem).isdisjoint("aeiouy") and not word.endswith("eed"):
        is_short = (
            len(stem) < 5 and stem[-1] not in "aeiouwxy" and stem[-2] in "aeiou" and stem[-3] not in "aeiou"
        )
        yield stem + "e" if is_short else stem  # "hoping" is not "hop"
        if stem[-1] == stem[-2] and stem[-1] not in "lsfz":
            yield stem[:-1]


def _is_moved_english_verb(seed_word: str, word: str, before: Sequence[str]) -> bool:
    """Tell "strings were pulled" and "strings to pull" from "the turkey was cold"."""
    if word != seed_word:
        return not word.endswith(("s", "er", "est", "ing")) or (
            word.endswith("ing") and not _AUXILIARIES.isdisjoint(before)
        )
    return list(before) == ["to"] or (word in _SAME_PARTICIPLE and not _AUXILIARIES.isdisjoint(before))


_ENGLISH = Language(
    slots=_words("someone somebody something sb sth"),
    possessive_slots=_words("one's someone's somebody's something's sb's"),
    possessives=_words("my your his her its our their whose s"),
    function_words=_words(
        """a all an and any are as at be but by do for from had has have he her him his i if in into is it its
        me my no not of off on one or our out over s she so some that the their them there they this to up us
        was we were what with you your"""
    ),
    conjunctions=_words("although and because but if or unless until when whereas whether while"),
    more_lemmas=_more_english_lemmas,
    is_moved_verb=_is_moved_english_verb,
)

LANGUAGES = {
    "en": _ENGLISH,
    "de": Language(slots=_words("jemand jemanden jemandem etwas"), capitalizes_nouns=True),
    "es": Language(slots=_words("alguien algo")),
    "fr": Language(slots=_words("quelqu'un qqn qqch")),
    "gl": Language(slots=_words("alguén algo")),
    "it": Language(slots=_words("qualcuno qualcosa")),
    "pt": Language(slots=_words("alguém algo")),
}
