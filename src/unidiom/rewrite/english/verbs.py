"""Verb phrases and clauses: their tense, their voice, and the adverbs inside them."""

from collections.abc import Iterator

from unidiom.rewrite.english.nouns import is_plural_phrase, plural_verb
from unidiom.rewrite.english.words import (
    AUXILIARIES,
    BE,
    CLOSED,
    DETERMINERS,
    DO,
    PREPOSITIONS,
    RELATIVES,
    governor,
    is_adverb,
    is_noun,
    tokens,
    word_after,
    word_before,
)
from unidiom.rewrite.uses import Use
from unidiom.text.english import is_base_verb, is_plural, lemmas, spellings, verb_tags

_BE = {"VB": ("be", "are", "am"), "VBZ": ("is",), "VBD": ("was", "were"), "VBG": ("being",), "VBN": ("been",)}
_STATIVE = (
    "be",
    "become",
    "have",
    "feel",
    "seem",
    "get",
    "remain",
    "stay",
    "die",
    "happen",
)  # have no passive
_SINGULAR_VERBS = {"are": "is", "were": "was", "have": "has"}
_GET = ("get", "gets", "got", "getting", "gotten")


def _forms(verb: str, tag: str) -> tuple[str, ...]:
    if verb == "be":
        return _BE[tag]
    prefix, hyphen, stem = verb.rpartition("-")
    return tuple(prefix + hyphen + form for form in spellings(stem, tag, guess=True)[:1])


def _tags(given: str, found: str) -> list[str]:
    if given == "be":
        return [tag for tag, forms in _BE.items() if found in forms]
    return verb_tags(given, found) or [tag for tag in _BE if found in _forms(given, tag)]


def _verb_places(words: list[str]) -> list[int]:
    """The first word that is no adverb, and any verb that is joined to it: "stop and think"."""
    first = next((at for at, word in enumerate(words) if not (is_adverb(word) or word == "either")), 0)
    joined = [at for at in range(first + 2, len(words)) if words[at - 1] in ("and", "or")]
    return [
        first,
        *(at for at in joined if is_base_verb(words[at]) and (at == first + 2 or not is_noun(words[at]))),
    ]


def is_passive(use: Use) -> bool:
    verb = use.words[0]
    return "VBN" in _tags(verb.given, verb.found) and governor(use) in BE.union(_GET)


def is_verb_use(use: Use) -> bool:
    """Only verbs change, and what several owners have: "kept their heads", but not "kicked the buckets"."""
    verb, given = use.words[0], [word.given for word in use.words]
    is_owned = any(slot.endswith("'s") for slot, _ in use.fillers)
    for index in use.inflected:
        is_verb = not index or given[index - 1] in ("and", "or")
        if not (is_verb or given[index] == "oneself" or (is_owned and is_plural(use.words[index].found))):
            return False
    if use.is_reordered:
        between = tokens(dict(use.inserted).get(0, ""))
        return between == ["to"] or not BE.isdisjoint(between)
    tags, previous = _tags(verb.given, verb.found), word_before(use)
    is_nominal = previous in DETERMINERS or previous in PREPOSITIONS - {"to", "as", "than"}
    return bool(tags) and not (is_nominal and "VBG" not in tags)


def verb_phrases(use: Use, paraphrase: str) -> Iterator[str]:
    words, verb = paraphrase.split(), use.words[0]
    places = _verb_places(words)
    head, before = words[places[0]], tokens(use.before)
    if not (is_base_verb(head) or head == "be" or not lemmas(head)) or word_before(use) in DETERMINERS:
        return
    if use.is_reordered:
        yield from _passives(use, words)
        return
    adverbs = [text for index, text in use.inserted if index == 1 and text.endswith("ly") and is_adverb(text)]
    if len(adverbs) < len(use.inserted) or (is_passive(use) and head in _STATIVE):
        return
    if head == "be" and not DO.isdisjoint(before[-4:]):
        return
    for tag in ["VBN"] if is_passive(use) else _tags(verb.given, verb.found):
        if head == "be" and tag == "VBG" and governor(use) in BE | {"'s"}:
            yield " ".join(adverbs + words[1:])  # "is sitting on the fence" is "is undecided"
            continue
        for form in _forms(head, tag):
            new = ["".join(_forms(word, tag)[:1]) if at in places else word for at, word in enumerate(words)]
            new[places[0]] = form
            place = int(head == "be")
            yield " ".join(new[:place] + adverbs + new[place:])


def _passives(use: Use, words: list[str]) -> Iterator[str]:
    """Where both are a verb and its object: "the beans were spilled" is "the secret was revealed"."""
    own = [word.given for word in use.words[1:]]
    head, *subject = words
    between = tokens(use.inserted[0][1]) if [index for index, _ in use.inserted] == [0] else []
    is_simple = (PREPOSITIONS | RELATIVES).isdisjoint(own + subject) and not use.fillers
    if not (is_simple and subject and is_noun(subject[-1]) and between) or head in _STATIVE:
        return
    if not all(word in AUXILIARIES or is_adverb(word) for word in between) or word_after(use) in DETERMINERS:
        return
    if (
        own[0] not in DETERMINERS
        and word_before(use).isalpha()
        and word_before(use) not in CLOSED - DETERMINERS
    ):
        return  # it has a determiner or a modifier of its own: "a few strings were pulled"
    agreeing = plural_verb if is_plural_phrase(subject) else lambda word: _SINGULAR_VERBS.get(word, word)
    auxiliaries = use.inserted[0][1].lower().split()
    at = next(at for at, word in enumerate(auxiliaries) if not is_adverb(word))
    auxiliaries[at] = agreeing(auxiliaries[at])
    yield " ".join([*subject, *auxiliaries, *_forms(head, "VBN")])


def is_clause_use(use: Use) -> bool:
    changed = [use.words[index] for index in use.inflected]
    return not use.is_reordered and all("VERB" in lemmas(w.given) or w.given in BE for w in changed)


def clauses(use: Use, paraphrase: str) -> Iterator[str]:
    """A saying may be in the past: "the penny dropped" is "it became clear". Its slots are already filled."""
    words, changed = paraphrase.split(), [use.words[index] for index in use.inflected]
    lemma = [(lemmas(word).get("VERB") or lemmas(word).get("AUX") or ("",))[0] for word in words]
    finite = [at for at, word in enumerate(words) if at and lemma[at] and word in _forms(lemma[at], "VBZ")]
    finite = [at for at, word in enumerate(words) if word in ("is", "are", "has")][:1] or finite
    is_past = [
        word.found in ("was", "were") or "VBD" in _tags(lemmas(word.given).get("VERB", ("",))[0], word.found)
        for word in changed
        if word.found != "s"
    ]
    if use.inserted or not all(is_past) or (is_past and not finite):
        return
    if finite:
        at, subject = finite[0], words[0].lower()
        is_many = words[at] == "are" or (at == 1 and subject in ("you", "we", "they"))
        if is_past:
            words[at] = _forms(lemma[at], "VBD")[-1 if is_many else 0]
        elif is_many or (at == 1 and subject == "i"):
            words[at] = "am" if (subject, words[at]) == ("i", "is") else plural_verb(words[at])
    yield " ".join(words)
