"""Verb phrases and clauses: their tense, their voice, and the adverbs inside them."""

from collections.abc import Iterator
from itertools import pairwise

from unidiom.rewrite.uses import Use, Word
from unidiom.rewrite.wording.english.nouns import is_plural_phrase, plural_verb
from unidiom.rewrite.wording.english.slots import follows_its_owner
from unidiom.rewrite.wording.english.words import (
    ARTICLES,
    AUXILIARIES,
    BE,
    CLOSED,
    DETERMINERS,
    DO,
    HAVE,
    MODALS,
    PREPOSITIONS,
    PRONOUNS,
    RELATIVES,
    governor,
    is_adjective,
    is_adverb,
    is_noun,
    tokens,
    word_after,
    word_before,
)
from unidiom.text.english import article_for, is_base_verb, is_plural, lemmas, spellings, verb_tags

_BE = {"VB": ("be", "are", "am"), "VBZ": ("is",), "VBD": ("was", "were"), "VBG": ("being",), "VBN": ("been",)}
# These have no passive.
_STATIVE = ("be", "become", "have", "feel", "seem", "get", "remain", "stay", "die", "happen")
_SINGULAR_VERBS = {"are": "is", "were": "was", "have": "has"}
_BEFORE_NOUNS = DETERMINERS | {"at", "by", "for", "from", "of", "with"}
_GET = ("get", "gets", "got", "getting", "gotten")


def _forms(verb: str, tag: str) -> tuple[str, ...]:
    if verb == "be":
        return _BE[tag]
    if (verb, tag) == ("get", "VBN"):
        return "got", "gotten"
    prefix, hyphen, stem = verb.rpartition("-")
    return tuple(prefix + hyphen + form for form in spellings(stem, tag, guess=True)[:1])


def _tags(given: str, found: str) -> list[str]:
    known = [] if given == "be" else verb_tags(given, found)
    spelt = {found, found.replace(given + given[-1], given)}  # a guess doubles no letter: "bikeshedding"
    return [tag for tag in _BE if tag in known or not spelt.isdisjoint(_forms(given, tag))]


def _verb_places(words: list[str]) -> list[int]:
    """The first word that is no adverb, and any verb that is joined to it: "give up and leave"."""
    first = next((at for at, word in enumerate(words) if not (is_adverb(word) or word == "either")), 0)
    joined = [
        at
        for at in range(first + 2, len(words))
        if words[at - 1] in ("and", "or") and is_base_verb(words[at])
        if at == first + 2 or not (is_noun(words[at]) and is_noun(words[at - 2]))
    ]
    return [first, *joined]


def _verb_of(use: Use) -> Word:
    """The first word, but the second of "cherry-picked"."""
    is_compound = use.inflected[:1] == [1] and (use.is_hyphenated or not is_base_verb(use.words[0].given))
    return use.words[is_compound]


def _tags_of(use: Use) -> list[str]:
    verb = _verb_of(use)
    return _tags(verb.given, verb.found)


def is_passive(use: Use) -> bool:
    return "VBN" in _tags_of(use) and governor(use) in BE.union(_GET)


def _tags_here(use: Use) -> list[str]:
    """Of the tags that a verb's spelling allows, those that the words before it allow too."""
    tags, previous, earlier = _tags_of(use), governor(use), tokens(use.before)
    if is_passive(use) or (previous in HAVE and "VBN" in tags):
        return ["VBN"]
    if previous in MODALS | {"to"} and "VB" in tags:
        return ["VB"]
    has_lost_its_object = not all(filler for _, filler in use.fillers)
    if "VBD" in tags and not has_lost_its_object and (HAVE | BE | {"'s", "'d"}).isdisjoint(earlier):
        return [tag for tag in tags if tag != "VBN"]
    return tags


def is_verb_use(use: Use) -> bool:
    """Only verbs change, and what several owners have: "kept their heads", but not "kicked the buckets"."""
    for index in use.inflected:
        is_verb = use.words[index] == _verb_of(use) or use.words[index - 1].given in ("and", "or")
        if not (is_verb or follows_its_owner(use, use.words[index])):
            return False
    if use.is_reordered:
        between = tokens(dict(use.inserted).get(0, ""))
        return between == ["to"] or not BE.isdisjoint(between)
    tags, previous = _tags_of(use), word_before(use)
    is_modifier = previous in DETERMINERS and is_noun(word_after(use))  # "the fast-tracking request"
    return bool(tags) and not is_modifier and ("VBG" in tags or previous not in _BEFORE_NOUNS)


def verb_phrases(use: Use, paraphrase: str) -> Iterator[str]:
    words = paraphrase.split()
    places = _verb_places(words)
    head = words[places[0]]
    if not (is_base_verb(head) or head == "be" or not lemmas(head)) or word_before(use) in DETERMINERS:
        return
    if use.is_reordered:
        yield from _passives(use, words)
        return
    adverbs = [text for index, text in use.inserted if index == 1 and text.endswith("ly") and is_adverb(text)]
    if len(adverbs) < len(use.inserted) and not (words := _with_adjective(use, words)):
        return
    if is_passive(use) and (head in _STATIVE or words[1:2] == ["to"]):  # not "was failed to appreciate"
        return
    if head == "be" and not DO.isdisjoint(tokens(use.before)[-4:]):
        return
    for tag in _tags_here(use):
        if head == "be" and tag == "VBG" and governor(use) in BE | {"'s"}:
            yield " ".join(adverbs + words[1:])  # "is sitting on the fence" is "is undecided"
            continue
        for form in _forms(head, tag):
            new = ["".join(_forms(word, tag)[:1]) if at in places else word for at, word in enumerate(words)]
            new[places[0]] = form
            place = int(head == "be")
            yield " ".join(new[:place] + adverbs + new[place:])


def _with_adjective(use: Use, words: list[str]) -> list[str]:
    """Where both end in an article and a noun: "toe the new line" is "follow the new rules". Else empty."""
    (index, modifier), *more = use.inserted
    ends_alike = index == len(use.words) - 1 and use.words[-2].given in ARTICLES and len(words) > 2
    if more or not (ends_alike and words[-2] in ARTICLES and is_adjective(modifier.lower())):
        return []
    return [*words[:-2], "the" if words[-2] == "the" else article_for(modifier), modifier, words[-1]]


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
    agreeing = plural_verb if is_plural_phrase(subject) else lambda word: _SINGULAR_VERBS.get(word) or word
    auxiliaries = use.inserted[0][1].lower().split()
    at = next(at for at, word in enumerate(auxiliaries) if not is_adverb(word))
    auxiliaries[at] = agreeing(auxiliaries[at])
    yield " ".join([*subject, *auxiliaries, *_forms(head, "VBN")])


def is_clause_use(use: Use) -> bool:
    changed = [use.words[index] for index in use.inflected]
    return not use.is_reordered and all(_lemma(w.given) or follows_its_owner(use, w) for w in changed)


def clauses(use: Use, paraphrase: str) -> Iterator[str]:
    """A saying may be in the past: "the penny dropped" is "it became clear". Its slots are already filled."""
    words, changed = paraphrase.split(), [use.words[index] for index in use.inflected]
    tenses = {tag for word in changed if _lemma(word.given) for tag in _tags(_lemma(word.given), word.found)}
    is_past, at = "VBD" in tenses, _finite_verb(words)
    if governor(use) in MODALS | {"to"} and is_base_verb(use.words[0].found):  # "he can cry me a river"
        return
    if use.inserted or (tenses & {"VBG", "VBN"} and not is_past) or (is_past and not at):
        return
    if at:
        subject = words[at - 1].lower()
        is_many = subject in ("you", "we", "they") or words[at] == "are"
        if is_past:
            words[at] = _forms(_lemma(words[at]), "VBD")[-1 if is_many else 0]
        elif is_many or subject == "i":
            words[at] = "am" if (subject, words[at]) == ("i", "is") else plural_verb(words[at])
    yield " ".join(words)


def _lemma(word: str) -> str:
    """As a verb; empty if it is none."""
    return "be" if word in BE else "".join(lemmas(word).get("VERB", ())[:1])


def _finite_verb(words: list[str]) -> int:
    """The index of a clause's verb in the present tense; 0 if none is seen."""
    for at, (subject, word) in enumerate(pairwise(word.lower() for word in words), 1):
        if word in ("is", "are", "has", "have"):
            return at
        is_subject = subject in PRONOUNS or (is_noun(subject) and not is_adjective(subject))
        if is_subject and _lemma(word) and word not in CLOSED and word.endswith("s") != is_plural(subject):
            return at
    return 0
