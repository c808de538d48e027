"""Noun phrases: their number, their modifiers, and the places where they can stand."""

import re
from collections.abc import Iterator

from unidiom.rewrite.uses import Use
from unidiom.rewrite.wording.english.words import (
    AUXILIARIES,
    BE,
    CLOSED,
    DEMONSTRATIVES,
    DETERMINERS,
    PREPOSITIONS,
    RELATIVES,
    is_adjective,
    is_adverb,
    is_noun,
    tokens,
    word_after,
    word_before,
)
from unidiom.text.english import is_plural, lemmas, spellings, with_number

_PLURAL_VERBS = {"is": "are", "was": "were", "has": "have", "does": "do"}
_PLURAL = re.compile(r"(?:s|men|ren)\Z")
_SINGULAR = frozenset({"a", "an", "another", "each", "every", "one", "this", "that"})
_COUNTING = _SINGULAR | {"these", "those", "many"}
_OWN_PLURALS = ("fish", "sheep", "deer")


def head_of(words: list[str]) -> int:
    """The index of the last word before any preposition, relative pronoun or trailing participle."""
    for index, word in enumerate(words[1:], 1):
        is_after_noun = not (is_adjective(words[index - 1]) or words[index - 1] in CLOSED)
        is_participle = word.endswith(("ed", "ing")) and index < len(words) - 1 and is_adjective(word)
        if word in PREPOSITIONS | RELATIVES | DETERMINERS or (is_participle and is_after_noun):
            return index - 1
    return len(words) - 1


def is_plural_phrase(words: list[str]) -> bool:
    head = words[head_of(words)]
    return is_plural(head) or head.endswith("ings")  # "savings" is its own lemma


def plural_verb(word: str) -> str:
    return _PLURAL_VERBS.get(word) or (lemmas(word).get("VERB", (word,))[0] if word.endswith("s") else word)


def _in_plural(words: list[str]) -> list[str]:
    """The verb of a relative clause agrees: "people who waste time"."""
    head = head_of(words)
    words = [*words[:head], with_number(words[head], plural=True), *words[head + 1 :]]
    if words[head + 1 : head + 2] in (["who"], ["that"], ["which"]):
        verb = next((at for at in range(head + 2, len(words)) if not is_adverb(words[at])), head)
        words[verb] = plural_verb(words[verb]) if verb > head else words[verb]
    return words


def is_noun_use(use: Use) -> bool:
    """Only a plural may differ from the headword. Some nouns are spelt like verbs: "has been", "rip off"."""
    given, previous = [word.given for word in use.words], word_before(use)
    plurals = (head_of(given), len(given) - 1)
    for index in use.inflected:
        if index not in plurals or is_plural(given[index]) or not _PLURAL.search(use.words[index].found):
            return False
    if previous == "to" and word_after(use) in DETERMINERS:  # "to green light the plan"
        return False
    if given[0] in AUXILIARIES or (
        len(given) == 2 and given[1] in PREPOSITIONS and "VERB" in lemmas(given[0])
    ):
        return use.is_hyphenated or previous in DETERMINERS
    return True


def noun_phrases(use: Use, paraphrase: str) -> Iterator[str]:
    words, own = paraphrase.split(), [word.found for word in use.words]
    if use.inflected and (head_of(own) in use.inflected or not use.fillers):
        words = _in_plural(words)
    for index, modifier in use.inserted:  # "a hot political potato"
        if len(use.inserted) > 1 or index != head_of(own) or not is_adjective(modifier.lower()):
            return
        words.insert(head_of(words), modifier)
    if not (_suits_what_precedes(use, words) and _suits_what_follows(use, words)):
        return
    if _agrees(use, words):
        yield " ".join(words)
    if own[-1] in _OWN_PLURALS and _SINGULAR.isdisjoint(tokens(use.before)[-3:]):
        yield " ".join(_in_plural(words))


def _suits_what_precedes(use: Use, words: list[str]) -> bool:
    """No second determiner; and "a really hot potato" needs an adjective for its adverb."""
    previous = word_before(use)
    if words[0] in DETERMINERS and not (use.words[0].given in DETERMINERS or use.span[0] < use.context.start):
        return not (previous in (DETERMINERS | DEMONSTRATIVES) - {"that"} or is_adjective(previous))
    if is_adverb(previous) and not DETERMINERS.isdisjoint(tokens(use.before)[-2:-1]):
        return head_of(words) > 0 and is_adjective(words[0])
    return True


def _suits_what_follows(use: Use, words: list[str]) -> bool:
    """Before another noun, a paraphrase is seldom English: "a big shot lawyer", "a small fry pan"."""
    following, last = word_after(use), use.words[-1].found
    if following in ("'s", "'"):
        return head_of(words) == len(words) - 1 and not is_plural(words[-1])
    if last in PREPOSITIONS or not is_noun(following):
        return True
    if use.after.lstrip()[0].isupper() and not use.is_in_headline:  # "the private eye Mike Hammer"
        return head_of(words) == len(words) - 1
    may_be_its_verb = "VERB" in lemmas(following) and (
        is_plural(last) or following.endswith(("s", "ed", "ing"))
    )
    return may_be_its_verb or (following.endswith(("s", "ed")) and not lemmas(following))


def _agrees(use: Use, words: list[str]) -> bool:
    """The number may change only where no verb or determiner shows it. A lone `a` can go."""
    if is_plural_phrase(words) == is_plural_phrase([word.found for word in use.words]):
        return True
    if word_before(use) in ("a", "an"):
        return not word_after(use).isalnum()
    verb = word_after(use)
    is_present = any(verb in (lemma, *spellings(lemma, "VBZ")) for lemma in lemmas(verb).get("VERB", ()))
    shows_number = verb in BE or (is_present and verb not in PREPOSITIONS)
    return not shows_number and _COUNTING.isdisjoint(tokens(use.before)[-2:])
