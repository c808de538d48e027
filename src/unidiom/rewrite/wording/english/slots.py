"""Carry what fills a headword's slots over to a paraphrase: "pulled my leg" is "teased me"."""

import re
from itertools import pairwise
from typing import NamedTuple

from unidiom.rewrite.uses import Use, Word
from unidiom.rewrite.wording.english.words import (
    AUXILIARIES,
    CONJUNCTIONS,
    DETERMINERS,
    PREPOSITIONS,
    RELATIVES,
    governor,
    tokens,
)
from unidiom.text.english import is_base_verb, is_plural


class Person(NamedTuple):
    subject: str
    object: str
    possessive: str
    reflexive: str = ""


_PERSONS = [
    Person(*forms.split())
    for forms in (
        "I me my myself",
        "you you your yourself",
        "he him his himself",
        "she her her herself",
        "it it its itself",
        "we us our ourselves",
        "they them their themselves",
        "you you your yourselves",
        "one one one's oneself",
    )
]
_BY_FORM = {form.lower(): person for person in reversed(_PERSONS) for form in person}
_SUBJECTS = ("i", "you", "he", "she", "we", "they")
_SLOT = re.compile(
    r"\b(?:(?:some(?:one|body|thing)|sb|sth)(?:['’]s)?|one['’]s|oneself)(?![\w'’])", re.IGNORECASE
)
_OWNER = re.compile(r"(.+)['’]s|(.+s)['’]", re.IGNORECASE)
_OWN = "one's"


def are_well_filled(use: Use) -> bool:
    """The finder lets any few words fill a slot. Here they must be a noun phrase of the right kind."""
    for slot, filler in use.fillers:
        found = tokens(filler)
        if slot == _OWN and not (found and found[0] in _BY_FORM and _may_be_subject(use, _BY_FORM[found[0]])):
            return False
        if filler.lower() in (("me", "you", "him", "her", "us") if "thing" in slot else ("this", "that")):
            return False
        if found and not _is_noun_phrase(found, is_possessive=slot.endswith("'s")):
            return False
    return True


def _is_noun_phrase(found: list[str], is_possessive: bool) -> bool:
    links = ("of", "and")
    return not (
        set(found) & (PREPOSITIONS | AUXILIARIES | CONJUNCTIONS | RELATIVES) - {*links, "that"}
        or found[0] in links
        or (found[0] in ("it", "me", "him", "us", "them") and found[1:] not in ([], ["all"], ["both"]))
        or (found[-1] in DETERMINERS | {*links, "'s", ","} and not is_possessive)
        or any(word in DETERMINERS and left not in (*links, "all") for left, word in pairwise(found))
    )


def _may_be_subject(use: Use, owner: Person) -> bool:
    """False for "I fancy their chances" and "my family keeps my feet on the ground"."""
    verb, subject = use.words[0], governor(use, past=AUXILIARIES)
    if not is_base_verb(verb.given) or verb.given in PREPOSITIONS:
        return True
    if subject in _SUBJECTS:
        return subject == owner.subject.lower()
    return not (verb.found.endswith("s") and verb.found != verb.given and owner.subject in ("I", "you", "we"))


def follows_its_owner(use: Use, word: Word) -> bool:
    """Whether a word differs from the headword's only to suit a person: "themselves", "their heads"."""
    is_owned = any(slot.endswith("'s") for slot, _ in use.fillers)
    return word.given == "oneself" or (is_owned and is_plural(word.found))


def _person(slot: str, filler: str) -> Person | None:
    """None for a possessive that is followed by a modifier: "his political teeth"."""
    key = re.sub(r"\s+own$", "", filler.lower().replace("’", "'"))
    if (person := _BY_FORM.get(key)) and key != person.reflexive:
        return person
    if not slot.endswith("'s"):
        return Person(
            "", filler, person.possessive if person else filler + ("'" if key.endswith("s") else "'s")
        )
    return Person("", owner[1] or owner[2], filler) if (owner := _OWNER.fullmatch(filler)) else None


def _subject(use: Use) -> Person | None:
    """Whom "one's" and "oneself" stand for: as in the use, or else as the pronoun before it."""
    own = [tokens(filler)[0] for slot, filler in use.fillers if slot == _OWN]
    own += [word.found for word in use.words if word.given == "oneself"]
    own += [word for word in reversed(tokens(use.before)[-4:]) if word in _SUBJECTS]
    return _BY_FORM.get(own[0]) if own else None


def filled(paraphrase: str, use: Use, is_passive: bool) -> str | None:
    """None if a filler would be lost, or a slot left open."""
    persons = [(slot, filler, _person(slot, filler)) for slot, filler in use.fillers]
    if not all(person for *_, person in persons):
        return None
    others = [(slot, filler, person) for slot, filler, person in persons if slot != _OWN and person]
    text, position = "", 0
    for slot in _SLOT.finditer(paraphrase):
        name, rest = slot[0].lower().replace("’", "'"), paraphrase[slot.end() :]
        text, position = text + paraphrase[position : slot.start()], slot.end()
        if name in (_OWN, "oneself"):
            if not (subject := _subject(use)):
                return None
            text += subject.possessive if name == _OWN else subject.reflexive
        elif not others:
            text += slot[0]  # an ordinary word, as in "do something"
        else:
            taken = next((each for each in others if ("thing" in each[0]) == ("thing" in name)), others[0])
            others.remove(taken)
            _, filler, person = taken
            if not filler:  # the object has moved: "was thrown under the bus", "bear in mind that"
                if name.endswith("'s") or (rest and not (is_passive and len(text.split()) == 1)):
                    return None
                text = text.rstrip()
            elif name.endswith("'s"):
                text += person.possessive
            elif text and AUXILIARIES.isdisjoint(rest.split()[:1]):
                text += person.object
            elif person.subject and not text:
                text += person.subject
            else:
                return None
    return None if any(filler for _, filler, _ in others) else text + paraphrase[position:]
