"""Noun phrases: their number and their modifiers, and the words that agree with them."""

import re
from collections.abc import Iterator

from unidiom.rewrite.documents.edits import Edit
from unidiom.rewrite.syntax.tree import DETERMINING, SUBJECTS
from unidiom.rewrite.uses import Use
from unidiom.rewrite.wording.english import words as w
from unidiom.rewrite.wording.grammar import Wording
from unidiom.rewrite.wording.parsed import respelt
from unidiom.text.english import agreeing, is_base_verb, is_plural, with_number
from unidiom.text.tokens import words as words_of

_PLURAL = re.compile(r"(?:s|men|ren)\Z")
_OF_ANY_NUMBER = w.DETERMINERS - {"a", "an", "another", "each", "every"} | {
    "her",
    "some",
    "all",
    "such",
    "what",
}
_COUNTING = ("many", "several", "few", "numerous", "various", "much", "single")
_PRONOUNS = {True: {"they", "them", "their", "themselves"}, False: {"its", "itself"}}  # by being plural
_OWN_PLURALS = ("fish", "sheep", "deer")


def is_noun_use(use: Use) -> bool:
    """Only a plural may differ from the headword. Some nouns are spelt like verbs: "has been", "rip off"."""
    given = [word.given for word in use.words]
    for index in (index for index in use.inflected if given[index] != "oneself"):
        is_head = index in (w.head_of(given), len(given) - 1)
        if not is_head or is_plural(given[index]) or not _PLURAL.search(use.words[index].found):
            return False
    first, may_be_verb = use.phrase.words[0], is_base_verb(given[0]) or given[0] in w.AUXILIARIES
    has_clause = use.phrase.dependents(*SUBJECTS, "aux", "mark", "obj") and not use.phrase.dependents("det")
    is_verb = has_clause if first.tag == "VERB" else first.tag == "AUX" and not use.is_hyphenated
    return not (may_be_verb and is_verb)


def noun_phrases(use: Use, paraphrase: str) -> Iterator[Wording]:
    phrase, words, own = use.phrase, paraphrase.split(), [word.found for word in use.words]
    determiners, head = phrase.dependents("det", "nmod:poss"), w.head_of(own)
    if words[0] in ("a", "an") and words[1:] and determiners:  # "our north star" is not "our a main goal"
        words = words[1:]
    if not w.is_noun(words[w.head_of(words)].lower()) and w.is_adjective(words[-1]):  # "was a piece of cake"
        if phrase.top.dependents("cop") and not (use.inflected or use.inserted or phrase.dependents("amod")):
            yield Wording(paraphrase, tuple(respelt(use, node, "") for node in determiners))
        return
    if use.inflected and head not in use.inflected and not use.fillers and is_plural(own[-1]):
        head = len(own) - 1  # "pain in the necks"
    is_many = w.is_plural_phrase([own[head]])
    if is_many and head in use.inflected:
        words = _in_plural(words)
    for index, modifier in w.modifiers(use):  # "a hot political potato"
        if index != head or not w.is_adjective(modifier.lower()):
            return
        words.insert(w.head_of(words), modifier)
    keeps_number = "and" in words or (w.is_plural_phrase(words) == is_many and "and" not in own)
    edits = () if keeps_number else _agreement(use, is_many, w.is_plural_phrase(words))
    if edits is not None and _suits_its_dependents(use, words):
        yield Wording(" ".join(words), edits)
        if own[head] in _OWN_PLURALS and all(node.text in _OF_ANY_NUMBER for node in determiners):
            yield Wording(" ".join(_in_plural(words)))


def _in_plural(words: list[str]) -> list[str]:
    """The verb of a relative clause agrees: "people who waste time"."""
    head = w.head_of(words)
    words = [*words[:head], with_number(words[head], plural=True), *words[head + 1 :]]
    if words[head + 1 : head + 2] in (["who"], ["that"], ["which"]):
        verb = next((at for at in range(head + 2, len(words)) if not w.is_adverb(words[at])), head)
        words[verb] = agreeing(words[verb], "they") if verb > head else words[verb]
    return words


def _suits_its_dependents(use: Use, words: list[str]) -> bool:
    """No second determiner, no adverb without an adjective, and nothing between a noun and its 's."""
    phrase, head = use.phrase, w.head_of(words)
    before = [node for node in phrase.dependents(*DETERMINING, "amod", "compound") if node.span < use.span]
    had_determiner = use.words[0].given in w.DETERMINERS or use.span[0] < use.context.start
    if words[0] in w.DETERMINERS and not had_determiner and before:
        return False
    is_after_noun = any(node is phrase.previous and node.tag == "NOUN" for node in before)
    if is_after_noun and head and not w.is_noun(words[0]):  # not "a fashion embarrassing mistake"
        return False
    is_graded = any(node.head is not phrase.top for node in phrase.dependents("advmod"))
    if is_graded and not (head and w.is_adjective(words[0])):
        return False
    if use.after.startswith(("'", "’")) and phrase.top.relation == "nmod:poss":
        return head == len(words) - 1 and not (is_plural(words[-1]) or use.words[-1].found.endswith("s"))
    is_title = phrase.next is not None and phrase.next.tag == "PROPN" and not use.is_in_headline
    return head == len(words) - 1 if is_title else phrase.place != "attribute"


def _agreement(use: Use, was_many: bool, is_many: bool) -> tuple[Edit, ...] | None:
    """The edits that the wording's number needs; None if they cannot be told or made."""
    top, changed = use.phrase.top, {}
    for node in use.phrase.dependents("det", "nummod", "amod") if was_many != is_many else ():
        if node.text in ("a", "an") and is_many:
            changed[node] = ""
        elif node.text in _COUNTING or (node.relation != "amod" and node.text not in _OF_ANY_NUMBER):
            return None
    if top.relation in SUBJECTS and not (
        top.is_sure and _PRONOUNS[not is_many].isdisjoint(words_of(use.after))
    ):
        return None
    is_joined = top.relation == "conj" or use.phrase.dependents("conj")
    for clause in () if is_joined else (node for node in use.phrase.sentence if node.subject is top):
        verb = (clause.auxiliaries or [clause])[0]
        is_claimed = verb.text in w.DO and clause.span[0] >= use.room[1]  # the next use may turn it into "be"
        if verb.tag not in ("VERB", "AUX") or verb.text.startswith("'") or is_claimed:
            return None
        changed[verb] = agreeing(verb.text, "they" if is_many else "it")
    return tuple(respelt(use, node, new) for node, new in changed.items() if new != node.text)
