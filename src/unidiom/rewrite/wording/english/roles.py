"""The role of an entry that gives none, as in a user's dictionary or a lexicon."""

from functools import lru_cache

from unidiom.rewrite.dictionaries.dictionary import Sense
from unidiom.rewrite.wording.english.nouns import head_of
from unidiom.rewrite.wording.english.words import (
    AUXILIARIES,
    CLOSED,
    PREPOSITIONS,
    is_adverb,
    is_noun,
    tokens,
)
from unidiom.text.english import is_base_verb, lemmas
from unidiom.text.expressions import HYPHENS

_AFTER_VERBS = CLOSED - {"of", "and", "for", "to"} | {"one", "oneself", "back", "away", "forward", "ahead"}
_LIGHT_VERBS = ("be", "do", "get", "give", "go", "have", "make", "put", "take")
_SUBJECTS = ("it", "there", "that", "i", "you", "we", "things", "everything", "nothing")


@lru_cache(maxsize=4096)
def role_of(sense: Sense) -> str:
    """A phrase such as "track record" could be a verb, so the first paraphrase has a say."""
    if sense.role:
        return sense.role
    first, *rest = own = [token for token in tokens(sense.expression) if token not in HYPHENS]
    plain = tokens(sense.paraphrases[0]) if sense.paraphrases else own
    verb = plain[1:] if len(plain) > 1 and plain[0].endswith("ly") else plain
    is_sure = _is_verbal(verb) or (lemmas(first) and _is_verbal(own))
    if (lemmas(first) or not rest) and is_sure and _may_be_verbal(own) and _may_be_verbal(verb):
        return "verb"
    if plain[0] in _SUBJECTS or (len(rest) > 1 and not AUXILIARIES.isdisjoint(rest)):
        return "clause"
    if is_adverb(plain[-1]):
        return "adverb"
    if first in PREPOSITIONS or plain[0] in PREPOSITIONS:
        return "predicate"
    is_nominal = is_noun(plain[head_of(plain)]) and "ADJ" not in lemmas(plain[-1])
    looks_nominal = is_noun(own[head_of(own)]) and (PREPOSITIONS - {"of"}).isdisjoint(own)
    return "noun" if is_nominal or looks_nominal else "adjective"


def _may_be_verbal(words: list[str]) -> bool:
    is_unknown = words[0] not in CLOSED and not lemmas(words[0])
    return is_unknown or words[0] == "be" or (is_base_verb(words[0]) and words[0] not in PREPOSITIONS)


def _is_verbal(words: list[str]) -> bool:
    """Whether it could not be a noun phrase as well."""
    has_object = not _AFTER_VERBS.isdisjoint(words[1:2]) or not is_noun(words[-1])
    return has_object or words[0] in _LIGHT_VERBS or lemmas(words[0]).keys() == {"VERB"}
