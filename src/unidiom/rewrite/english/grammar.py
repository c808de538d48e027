"""English: tell a use's role from the words around it, and word a paraphrase for that role."""

import re
from collections.abc import Iterator

from unidiom.rewrite.dictionary import Sense
from unidiom.rewrite.english import nouns, slots, verbs
from unidiom.rewrite.english.words import (
    ARTICLES,
    BE,
    CLOSED,
    DEGREES,
    DETERMINERS,
    PREPOSITIONS,
    governor,
    is_adjective,
    is_adverb,
    is_copula,
    is_noun,
    tokens,
    word_after,
    word_before,
)
from unidiom.rewrite.grammar import Grammar, Wording
from unidiom.rewrite.uses import Use
from unidiom.text.english import article_before, article_for, is_base_verb, is_plural, lemmas

_MODIFIER_WORDS = 2  # more than this between a headword's words, and the match is chance


class English(Grammar):
    def allows(self, use: Use, sense: Sense) -> bool:
        role = sense.role or inferred_role(sense)
        if use.is_name or not slots.are_well_filled(use):
            return False
        if not all(_is_modifier(text) for index, text in use.inserted if index):
            return False
        if role == "verb":
            return verbs.is_verb_use(use)
        if not all(filler for _, filler in use.fillers):
            return False
        if role == "clause":
            return verbs.is_clause_use(use)
        if use.is_reordered:
            return False
        if role == "noun":
            return nouns.is_noun_use(use)
        is_owned = any(slot.endswith("'s") for slot, _ in use.fillers)
        changed = [use.words[index] for index in use.inflected]
        return all(word.given == "oneself" or (is_owned and is_plural(word.found)) for word in changed)

    def wordings(self, use: Use, sense: Sense, paraphrase: str) -> Iterator[Wording]:
        role = sense.role or inferred_role(sense)
        is_passive = role == "verb" and verbs.is_passive(use)
        if role == "verb":
            phrases = [slots.filled(each, use, is_passive) for each in verbs.verb_phrases(use, paraphrase)]
        elif not (text := slots.filled(paraphrase, use, is_passive)):
            return
        elif role == "clause":
            phrases = list(verbs.clauses(use, text))
        elif role == "noun" and (sense.role or is_noun(text.split()[nouns.head_of(text.split())])):
            phrases = list(nouns.noun_phrases(use, text))
        elif role == "noun":  # "a piece of cake" is "easy"
            if not (use.inflected or use.inserted) and _is_predicate_noun(use):
                yield Wording(text, use.before[: _article(use).start()])
            return
        else:
            phrases = [text] if _can_modify(use, role, text) else []
        for phrase in dict.fromkeys(phrases):
            if phrase and not _repeats(use, phrase):
                yield Wording(phrase, _with_article(use, phrase))


def inferred_role(sense: Sense) -> str:
    """For an entry that gives none. "Track record" could be a verb, so the paraphrases have a say."""
    first, *rest = tokens(sense.expression)
    heads = [tokens(paraphrase)[0] for paraphrase in sense.paraphrases]
    if not BE.isdisjoint(rest):
        return "clause"
    if first in PREPOSITIONS:
        return "adverb" if heads and is_adverb(heads[0]) else "predicate"
    if (
        (is_base_verb(first) or first == "be")
        and rest
        and any(is_base_verb(head) or head == "be" for head in heads)
    ):
        has_object = not (CLOSED - {"of"} | {"one", "oneself"}).isdisjoint(rest)
        if has_object or not is_noun(first) or not all(map(is_noun, heads)):
            return "verb"
    is_adjectival = not is_noun(rest[-1] if rest else first) or all(
        not is_noun(paraphrase.split()[-1]) for paraphrase in sense.paraphrases
    )
    return "adjective" if is_adjectival and not ({"of"} & set(rest) and "the" not in rest) else "noun"


def _is_modifier(text: str) -> bool:
    found = [word for word in tokens(text) if word.isalnum()]
    return len(found) <= _MODIFIER_WORDS and CLOSED.isdisjoint(found) and "," not in text


def _is_predicate_noun(use: Use) -> bool:
    before = tokens(use.before)
    return bool(_article(use)) and any(map(is_copula, before[-3:-1])) and not is_noun(word_after(use))


def _can_modify(use: Use, role: str, phrase: str) -> bool:
    """Whether an adjective, a predicate or an adverb can stand here."""
    words, previous, following = phrase.split(), word_before(use), word_after(use)
    is_plain = CLOSED.isdisjoint(words) or words[1:2] == ["and"]
    if use.inserted or (previous in DEGREES - {"really", "so"} and not is_adjective(words[0])):
        return False
    is_hyphenated = "-" in use.written and (is_noun(following) or is_adjective(following))
    if governor(use) in DETERMINERS - {"no"} or is_hyphenated:  # it stands before a noun, or is one
        is_before_noun = is_noun(following) or is_adjective(following) or following in (",", "and")
        return is_before_noun and is_plain and is_adjective(words[-1]) and role != "adverb"
    if role == "adjective":
        return is_plain or not is_noun(following)
    if role == "adverb":
        return not (governor(use) in BE and not following.isalnum() and is_adverb(words[-1]))
    if use.words[0].given in PREPOSITIONS and words[0] not in PREPOSITIONS:
        return any(map(is_copula, tokens(use.before)[-4:]))  # "put him behind bars", but not "put him jailed"
    return True


def _repeats(use: Use, phrase: str) -> bool:
    """As in "retirement retirement savings", and "the Harbour Institute, an institute"."""

    def content(words: list[str]) -> set[str]:
        return {(lemmas(word).get("NOUN") or (word,))[0] for word in words if word.isalpha()} - CLOSED

    before, after, words = tokens(use.before), tokens(use.after), tokens(phrase)
    new = content(words) - content(tokens(use.written))
    is_doubled = before[-1:] == words[:1] or after[:1] == words[-1:]
    return is_doubled or bool(new & content(before[-2:] + after[:2]) or (new and new <= content(before[-5:])))


def _article(use: Use) -> re.Match[str] | None:
    """The `a` or `an` before a use. The A of "Plan A" is none."""
    article = article_before(use.before)
    is_label = article and article[1] == "A" and re.search(r"\w\s+\Z", use.before[: article.start()])
    return None if is_label and not use.is_in_headline else article


def _with_article(use: Use, phrase: str) -> str | None:
    if not (old := _article(use)):
        return None
    words = phrase.split()
    if words[0] in ARTICLES or (nouns.is_plural_phrase(words) and not use.after[:2].strip().isalpha()):
        return use.before[: old.start()]
    new = old[1][0] + article_for(phrase)[1:]
    new = new.upper() if use.written.isupper() else new
    return use.before[: old.start()] + new + use.before[old.end(1) :]
