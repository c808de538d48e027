"""Carry what fills a headword's slots over to a paraphrase: "pulled my leg" is "teased me"."""

import re
from typing import NamedTuple

from unidiom.rewrite.syntax.tree import Node
from unidiom.rewrite.uses import Use
from unidiom.rewrite.wording.english.words import AUXILIARIES, is_plural_phrase
from unidiom.text.english import is_plural


class Person(NamedTuple):
    subject: str
    object: str
    possessive: str
    reflexive: str = ""


_TABLE = """I me my myself, you you your yourself, he him his himself, she her her herself, it it its itself,
    we us our ourselves, they them their themselves, you you your yourselves, one one one's oneself"""
_PERSONS = [Person(*forms.split()) for forms in _TABLE.split(",")]
_BY_FORM = {form.lower(): person for person in reversed(_PERSONS) for form in person}
_SLOT = re.compile(
    r"\b(?:(?:some(?:one|body|thing)|sb|sth)(?:['’]s)?|one['’]s|oneself)(?![\w'’])", re.IGNORECASE
)
_OWNER = re.compile(r"(.+)['’]s|(.+s)['’]", re.IGNORECASE)
_OWN = "one's"


def pronoun_for(subject: Node | str | None) -> str:
    """The personal pronoun that a verb would agree with alike; empty if the subject does not tell."""
    if not subject or (isinstance(subject, Node) and not _shows_number(subject)):
        return ""
    text = subject.lower() if isinstance(subject, str) else subject.text
    is_many = is_plural_phrase(text.split()) if isinstance(subject, str) else subject.is_plural
    return _BY_FORM[text].subject if text in _BY_FORM and text != "one" else "they" if is_many else "it"


def _shows_number(subject: Node) -> bool:
    return subject.is_sure and (subject.tag in ("NOUN", "PROPN") or subject.text in _BY_FORM)


def are_well_filled(use: Use) -> bool:
    """Each filler is of the right kind, and "one's" is the subject's: not "I fancy their chances"."""
    for slot, filler in use.fillers:
        if filler.lower() in (("me", "you", "him", "her", "us") if "thing" in slot else ("this", "that")):
            return False
        owner = _BY_FORM.get(filler.lower().replace("’", "'").partition(" ")[0])
        if slot == _OWN and not (owner and _may_own(use, owner)):
            return False
    return True


def _may_own(use: Use, owner: Person) -> bool:
    verb = use.phrase.words[0]
    if verb.tag != "VERB" or not (subject := verb.subject):
        return True
    if person := _BY_FORM.get(subject.text):
        return owner.subject in (person.subject, "one") or person.subject == "one"
    return subject.is_plural or owner.subject not in ("I", "you")


def follows_its_owner(use: Use, index: int) -> bool:
    """Whether a word differs from the headword's only to suit a person: "themselves", "their heads"."""
    is_owned = any(slot.endswith("'s") for slot, _ in use.fillers)
    return use.words[index].given == "oneself" or (is_owned and is_plural(use.words[index].found))


def _person(slot: str, filler: str) -> Person | None:
    """None for a possessive that is followed by a modifier: "his political teeth"."""
    key = re.sub(r"\s+own$", "", filler.lower().replace("’", "'"))
    if (person := _BY_FORM.get(key)) and key != person.reflexive:
        return person
    if not slot.endswith("'s"):
        return Person("", filler, filler + ("'" if key.endswith("s") else "'s"))
    return Person("", owner[1] or owner[2], filler) if (owner := _OWNER.fullmatch(filler)) else None


def _subject(use: Use) -> Person | None:
    """Whom "one's" and "oneself" stand for: as in the use, or else as its subject, if that tells."""
    own = [filler.split()[0] for slot, filler in use.fillers if slot == _OWN]
    own += [word.found for word in use.words if word.given == "oneself"]
    if not own and (subject := use.phrase.top.subject):
        own = [pronoun_for(subject) if subject.is_plural else subject.text]
    return _BY_FORM.get(own[0].lower().replace("’", "'")) if own else None


def filled(paraphrase: str, use: Use, is_passive: bool) -> str | None:
    """None if a filler would be lost, or a slot left open."""
    persons = [(slot, filler, _person(slot, filler)) for slot, filler in use.fillers]
    if not all(person for *_, person in persons):
        return None
    others = [(slot, filler, person) for slot, filler, person in persons if slot != _OWN and person]
    for word in (use.words[index] for index in use.inflected if follows_its_owner(use, index)):
        paraphrase = re.sub(rf"(?<='s ){word.given}\b", word.found, paraphrase)  # "risked their lives"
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
