"""Verb phrases: their tense, their voice, their agreement, and the words inside them."""

from collections.abc import Iterator

from unidiom.rewrite.syntax.tree import DETERMINING
from unidiom.rewrite.uses import Use
from unidiom.rewrite.wording.english import words as w
from unidiom.rewrite.wording.english.slots import filled, follows_its_owner, pronoun_for
from unidiom.rewrite.wording.grammar import Wording
from unidiom.rewrite.wording.parsed import respelt
from unidiom.text.english import agreeing, is_base_verb, lemmas, verb_forms, verb_tags

_WITHOUT_PASSIVE = ("be", "become", "have", "feel", "seem", "get", "remain", "stay", "die", "happen")


def _verb_index(use: Use) -> int:
    """The first word's, but the second's in "cherry-picked"."""
    return int(use.inflected[:1] == [1] and (use.is_hyphenated or not is_base_verb(use.words[0].given)))


def tags_here(use: Use, index: int) -> list[str]:
    """Of the tags that a verb's spelling allows, those that its auxiliary or its subject allows too."""
    word, verb = use.words[index], use.phrase.words[index]
    base = word.given if is_base_verb(word.given) else w.verb_lemma(word.given) or word.given
    tags = verb_tags(base, word.found)
    helpers = [*verb.auxiliaries, *(node for node in verb.dependents("mark") if node.text == "to")]
    if helper := "".join(node.text for node in sorted(helpers, key=lambda node: node.span)[-1:]):
        wanted = ["VBN" if w.verb_lemma(helper) in ("be", "have", "get") or helper in ("'s", "'ve") else "VB"]
    elif verb.verbform == "Part" or verb.dependents("nsubj:pass"):
        wanted = ["VBN"]
    elif verb.verbform != "Fin":
        wanted = ["VB", "VBP"] if verb.subject else ["VB"]
    elif pronoun_for(verb.subject) in ("he", "she", "it"):
        wanted = ["VBD"]
    else:
        wanted = ["VBD", "VBP" if verb.subject else "VB"]
    if any(node.text in (*w.HAVE, "'d") for node in verb.first_conjunct.auxiliaries):
        wanted.append("VBN")  # "has packed and hit the road"
    return [tag for tag in tags if tag in wanted] or tags


def is_verb_use(use: Use) -> bool:
    """Only verbs change, and what several owners have: "kept their heads", but not "kicked the buckets"."""
    at = _verb_index(use)
    for index in use.inflected:
        if not (index == at or use.words[index - 1].given in ("and", "or") or follows_its_owner(use, index)):
            return False
    verb, tags = use.phrase.words[at], tags_here(use, at)
    if use.is_reordered:
        return any(node.text in (*w.BE, "to") for node in verb.below)
    is_noun = verb.tag != "VERB" and use.phrase.place == "nominal" and "VBG" not in tags
    return bool(tags) and not (use.phrase.runs_on or is_noun)


def may_be_verb(words: list[str]) -> bool:
    head = words[_verb_places(words)[0]]
    return head == "be" or (head not in w.PREPOSITIONS and (is_base_verb(head) or not lemmas(head)))


def verb_phrases(use: Use, paraphrase: str) -> Iterator[Wording]:
    phrase, at, words = use.phrase, _verb_index(use), paraphrase.split()
    verb, head, tags = phrase.words[at], words[_verb_places(words)[0]], tags_here(use, at)
    is_passive = tags == ["VBN"] and not any(n.text in (*w.HAVE, "'d", "'s") for n in verb.auxiliaries[-1:])
    is_owned = phrase.words[-1].tag == "NOUN" and phrase.next and phrase.next.text == "of"
    if not may_be_verb(words) or phrase.place == "attribute" or verb.dependents("det"):
        return
    if is_owned and not (words[1:] and w.is_noun(words[-1])):  # "kicked the bucket of water"
        return
    is_open, second = all(word.given in w.PREPOSITIONS for word in use.words[1:2]), "".join(words[1:2])
    has_object = is_open and (second in w.ARTICLES or w.is_noun(second))
    if is_passive and (head in _WITHOUT_PASSIVE or second == "to" or has_object):  # not "was raised doubts"
        return
    for each in _passives(use, words) if use.is_reordered else _actives(use, words, tags):
        if text := filled(each.phrase, use, is_passive):
            ends_in_filler = use.fillers and words[-1] in ("someone", "something")
            yield Wording(text, each.edits, each.phrase.rpartition(" ")[0] if ends_in_filler else "")


def _actives(use: Use, words: list[str], tags: list[str]) -> Iterator[Wording]:
    verb, inserted = use.phrase.words[_verb_index(use)], w.modifiers(use)
    near = (text for index, text in inserted if index == 1 or words[0] == "be")
    adverbs = [text for text in near if text.endswith("ly") and w.is_adverb(text)]
    if len(adverbs) < len(inserted) and not (words := _with_adjective(use, words)):
        return
    helper, pronoun = next(iter(verb.auxiliaries), None), pronoun_for(verb.subject)
    if words[0] != "be" or not helper or not ("VBG" in tags or (helper.text in w.DO and verb.subject)):
        yield from (Wording(text) for tag in tags for text in inflected(words, tag, adverbs, pronoun))
    elif "VBG" in tags:  # "is sitting on the fence" is "is undecided"
        yield Wording(" ".join(adverbs + words[1:]))
    elif pronoun and (helper.text, pronoun) != ("do", "I") and not verb.first_conjunct.dependents("conj"):
        be = agreeing("was" if helper.text == "did" else "is", pronoun)  # "did not sit" is "was not"
        yield Wording(" ".join(adverbs + words[1:]), (respelt(use, helper, be),))


def _verb_places(words: list[str]) -> list[int]:
    """The first word that is no adverb, and any verb that is joined to it: "give up and leave"."""
    first = next((at for at, word in enumerate(words) if not (w.is_adverb(word) or word == "either")), 0)
    joined = [
        at
        for at in range(first + 2, len(words))
        if words[at - 1] in ("and", "or") and is_base_verb(words[at])
        if at == first + 2 or not (w.is_noun(words[at]) and w.is_noun(words[at - 2]))
    ]
    return [first, *joined]


def inflected(words: list[str], tag: str, adverbs: list[str], pronoun: str) -> Iterator[str]:
    """A verb phrase under a tag. Adverbs go before its verb, but after "be"; auxiliaries go before either."""
    places = _verb_places(words)
    forms = verb_forms(words[places[0]], tag)
    new = ["".join(verb_forms(word, tag)[:1]) if at in places else word for at, word in enumerate(words)]
    place = int(words[0] == "be" and all(map(w.is_adverb, adverbs)))
    for form in [each for each in forms if not pronoun or agreeing(each, pronoun) == each] or forms[:1]:
        new[places[0]] = form
        yield " ".join(new[:place] + adverbs + new[place:])


def _with_adjective(use: Use, words: list[str]) -> list[str]:
    """Where both end in "the" and a noun, "toe the new line" is "follow the new rules". Emphasis may go."""
    (index, modifier), *more = w.modifiers(use)
    if more or modifier.lower() in w.EMPHASES:
        return [] if more else words
    ends_alike = index == len(use.words) - 1 and [use.words[-2].given, *words[-2:-1]] == ["the", "the"]
    return [*words[:-1], modifier, words[-1]] if ends_alike else []


def _passives(use: Use, words: list[str]) -> Iterator[Wording]:
    """Where both are a verb and its object: "the beans were spilled" is "the secret was revealed"."""
    (head, *subject), verb, own = words, use.phrase.words[0], [word.given for word in use.words[1:]]
    is_simple = (w.PREPOSITIONS | w.RELATIVES).isdisjoint(own + subject) and not use.fillers
    is_bare = [at for at, _ in use.inserted] == [0] and not use.phrase.dependents(*DETERMINING, "amod", "obj")
    has_object = subject and w.is_noun(subject[-1]) and verb.subject in use.phrase.words
    if is_simple and is_bare and has_object and any(node.text in w.BE for node in verb.auxiliaries):
        pronoun, first = pronoun_for(" ".join(subject)), verb.auxiliaries[0].text
        between = [agreeing(x, pronoun) if x == first else x for x in use.inserted[0][1].lower().split()]
        yield from (Wording(" ".join([*subject, *between, form])) for form in verb_forms(head, "VBN"))
