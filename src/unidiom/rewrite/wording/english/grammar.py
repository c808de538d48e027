"""English: tell a use's role from the words around it, and word a paraphrase for that role."""

import re
from collections.abc import Iterator

from unidiom.rewrite.dictionaries.dictionary import Sense
from unidiom.rewrite.uses import Use
from unidiom.rewrite.wording.english import nouns, slots, verbs
from unidiom.rewrite.wording.english.roles import role_of
from unidiom.rewrite.wording.english.words import (
    ARTICLES,
    BE,
    CLOSED,
    DETERMINERS,
    PREPOSITIONS,
    governor,
    is_adjective,
    is_adverb,
    is_copula,
    is_graded,
    is_noun,
    tokens,
    word_after,
    word_before,
)
from unidiom.rewrite.wording.grammar import Grammar, Wording
from unidiom.text.english import article_before, article_for, lemmas

_BEFORE_COMPLEMENTS = ("", ",", "and", "but", "or", "as")
_PLACING = frozenset({"put", "puts", "putting", "set", "sets", "setting"})
_MODIFIER_WORDS = 2  # more than this between a headword's words, and the match is chance


class English(Grammar):
    def allows(self, use: Use, sense: Sense) -> bool:
        role = role_of(sense)
        if use.is_name or not slots.are_well_filled(use):
            return False
        if not all(_is_modifier(use, index, text) for index, text in use.inserted if index):
            return False
        if role == "verb":
            return verbs.is_verb_use(use)
        if len(use.words) == 2 and not all(role == "noun" and text.isalpha() for _, text in use.inserted):
            return False  # two words meet by chance: "his old high school"
        if not all(filler for _, filler in use.fillers):
            return False
        if role == "clause":
            return verbs.is_clause_use(use)
        if use.is_reordered:
            return False
        if role == "noun":
            return nouns.is_noun_use(use)
        return all(slots.follows_its_owner(use, use.words[index]) for index in use.inflected)

    def wordings(self, use: Use, sense: Sense, paraphrase: str) -> Iterator[Wording]:
        role = role_of(sense)
        if role == "verb":
            wordings = _verb_wordings(use, paraphrase)
        elif text := slots.filled(paraphrase, use, is_passive=False):
            wordings = _other_wordings(use, role, text, is_role_sure=bool(sense.role))
        else:
            return
        yield from (wording for wording in dict.fromkeys(wordings) if not _repeats(use, wording.phrase))


def _verb_wordings(use: Use, paraphrase: str) -> Iterator[Wording]:
    for phrase in verbs.verb_phrases(use, paraphrase):
        if text := slots.filled(phrase, use, verbs.is_passive(use)):
            verb, _, last = phrase.rpartition(" ")
            yield Wording(
                text, without_object=verb if use.fillers and last in ("someone", "something") else ""
            )


def _other_wordings(use: Use, role: str, text: str, is_role_sure: bool) -> Iterator[Wording]:
    words = text.split()
    has_two_determiners = words[0] in ARTICLES and len(words) > 1 and word_before(use) in DETERMINERS
    if role == "noun" and has_two_determiners and not is_role_sure:
        text, words = text.split(None, 1)[1], words[1:]  # "our north star" is not "our a main goal"
    if role == "clause":
        yield from map(Wording, verbs.clauses(use, text))
    elif role != "noun":
        if _can_modify(use, role, words):
            yield Wording(text, _with_article(use, text) or _without_as(use))
    elif is_role_sure or is_noun(words[nouns.head_of(words)].lower()):
        yield from (Wording(each, _with_article(use, each)) for each in nouns.noun_phrases(use, text))
    elif (article := _article(use)) and _is_bare_predicate(use):  # "was a piece of cake" is "was easy"
        yield Wording(text, use.before[: article.start()])


def _is_bare_predicate(use: Use) -> bool:
    is_bare = not (use.inflected or use.inserted or is_noun(word_after(use)))
    return is_bare and any(map(is_copula, tokens(use.before)[-3:-1]))


def _is_modifier(use: Use, index: int, text: str) -> bool:
    """Of the word at `index`. No number is one, nor the noun of "get the better sense of"."""
    found = [word for word in tokens(text) if word.isalnum()]
    if any(map(str.isdigit, found)) or (use.words[index].given in CLOSED and not all(map(is_adverb, found))):
        return False
    return len(found) <= _MODIFIER_WORDS and CLOSED.isdisjoint(found) and "," not in text


def _can_modify(use: Use, role: str, words: list[str]) -> bool:
    """Whether an adjective, a predicate or an adverb can stand here."""
    following = word_after(use)
    is_plain = (CLOSED - {"and"}).isdisjoint(words)
    if use.inserted or (is_graded(use) and not is_adjective(words[0])):
        return False
    is_before_noun = is_noun(following) or is_adjective(following) or following.isdigit()
    takes_object = use.words[-1].given in PREPOSITIONS and " " in use.written  # "hell-bent on"
    is_compound = is_before_noun and use.is_hyphenated and not takes_object
    if is_compound or governor(use) in DETERMINERS - {"no"}:  # it describes a noun, or is one
        is_adjectival = role == "adjective" or (role == "predicate" and is_adjective(words[-1]))
        return is_plain and is_adjectival and (is_before_noun or following in (",", "and"))
    if role == "adjective":
        is_complement = governor(use) in _BEFORE_COMPLEMENTS or any(map(is_copula, tokens(use.before)[-5:]))
        return (is_plain or not is_noun(following)) if is_complement else is_plain and is_before_noun
    if role == "adverb":
        return not (governor(use) in BE and not following.isalnum() and is_adverb(words[-1]))
    if use.words[0].given in PREPOSITIONS and PREPOSITIONS.isdisjoint((words[0], words[-1])):
        # "An election likely soon" is English, and "put him jailed" is not.
        nearby = tokens(use.before)[-4:]
        is_after_noun = len(words) > 1 and is_noun(governor(use)) and _PLACING.isdisjoint(nearby)
        return is_after_noun or any(map(is_copula, nearby))
    return True


def _without_as(use: Use) -> str | None:
    """The first `as` of "as plain as day" goes with the rest."""
    is_simile = [word.given for word in use.words[1:2]] == ["as"] and word_before(use) == "as"
    return use.before.rstrip()[:-2] if is_simile else None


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
    new = new.upper() if use.written.isupper() and not use.is_acronym else new
    return use.before[: old.start()] + new + use.before[old.end(1) :]
