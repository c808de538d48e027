"""Noun phrases: their number, their modifiers, and the places where they can stand."""

import re
from collections.abc import Iterator

from unidiom.rewrite.english.words import (
    AUXILIARIES,
    DEGREES,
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
from unidiom.rewrite.uses import Use
from unidiom.text.english import is_plural, lemmas, with_number

_PLURAL_VERBS = {"is": "are", "was": "were", "has": "have", "does": "do"}
_COUNTING = frozenset(
    {"a", "an", "another", "each", "every", "one", "this", "that", "these", "those", "many"}
)


def head_of(words: list[str]) -> int:
    """The index of the last word before any preposition, relative pronoun or trailing participle."""
    for index, word in enumerate(words[1:], 1):
        previous = words[index - 1]
        is_participle = word.endswith(("ed", "ing")) and index < len(words) - 1 and is_adjective(word)
        if word in PREPOSITIONS | RELATIVES | DETERMINERS or (is_participle and not is_adjective(previous)):
            return index - 1
    return len(words) - 1


def is_plural_phrase(words: list[str]) -> bool:
    return is_plural(words[head_of(words)])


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
    """Only the head may change, and only to its plural. An object after it shows a verb: "green light it"."""
    given = [word.given for word in use.words]
    heads = head_of(given), len(given) - 1
    return all(
        index in heads
        and not is_plural(given[index])
        and use.words[index].found.endswith(("s", "men", "ren"))
        for index in use.inflected
    ) and not (word_before(use) == "to" and word_after(use) in DETERMINERS)


def noun_phrases(use: Use, paraphrase: str) -> Iterator[str]:
    words, previous, following = paraphrase.split(), word_before(use), word_after(use)
    own = [word.found for word in use.words]
    if use.inflected:
        words = _in_plural(words)
    head = head_of(words)
    for index, modifier in use.inserted:  # "a hot political potato"
        if len(use.inserted) > 1 or index != head_of(own) or is_adverb(tokens(modifier)[-1]):
            return
        words.insert(head, modifier)
        head += 1
    if (
        words[0] in DETERMINERS
        and own[0] not in DETERMINERS
        and (previous in DETERMINERS or is_adjective(previous))
    ):
        return
    is_graded = previous in DEGREES or is_adverb(previous)
    if is_graded and set(tokens(use.before)[-2:-1]) & DETERMINERS and not (head and is_adjective(words[0])):
        return  # "a really hot potato" needs an adjective
    is_modifier = is_noun(following) and not following.endswith(("s", "ed", "ing")) and use.after[0].isspace()
    if head < len(words) - 1 and (is_modifier or following in ("'s", "'")):
        return
    if is_plural(words[head]) != is_plural_phrase(own):
        has_verb = following in AUXILIARIES or "VERB" in lemmas(following)
        is_counted = not _COUNTING.isdisjoint(tokens(use.before)[-3:])
        if has_verb or (is_counted and not (previous in ("a", "an") and re.match(r"[.,;!?]|$", use.after))):
            return
    if is_modifier and is_plural(words[head]):
        return  # "small fry pan"
    yield " ".join(words)
