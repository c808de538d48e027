"""A saying keeps its tense and its auxiliaries: "the penny has dropped" is "it has become clear"."""

from collections.abc import Iterator
from itertools import pairwise

from unidiom.rewrite.uses import Use
from unidiom.rewrite.wording.english import words as w
from unidiom.rewrite.wording.english.slots import follows_its_owner, pronoun_for
from unidiom.rewrite.wording.english.verbs import inflected, tags_here
from unidiom.rewrite.wording.grammar import Wording
from unidiom.text.english import agreeing, is_plural


def clauses(use: Use, paraphrase: str) -> Iterator[Wording]:
    words, nodes, inserted = paraphrase.split(), use.phrase.words, w.modifiers(use)
    at = _finite_verb(words)
    pronoun = pronoun_for(" ".join(words[:at]))
    changed = [index for index in use.inflected if not follows_its_owner(use, index)]
    if not (changed or inserted or use.phrase.dependents("aux")):
        words[at] = agreeing(words[at], pronoun) if pronoun and use.fillers else words[at]
        yield Wording(" ".join(words))
        return
    index = [*changed, *(index for index, node in enumerate(nodes) if node.tag in ("VERB", "AUX")), 0][0]
    verb, lemma = nodes[index], w.verb_lemma(words[at])
    main = verb.head if verb.tag == "AUX" else verb
    helpers = [node.text for node in main.auxiliaries if node.span < verb.span]
    between = [word for _, text in inserted for word in text.lower().split()]
    is_simple = all(word in (*helpers, "to") or w.is_adverb(word) for word in between)
    agrees = all(word in between or agreeing(word, pronoun) == word for word in helpers[:1])
    if at and is_simple and agrees and all(place - index in (0, 1) for place, _ in inserted):
        between = [agreeing(word, pronoun) if word in helpers[:1] else word for word in between]
        for tag in tags_here(use, index):
            tag = ("VBZ" if pronoun in ("he", "she", "it") else "VBP") if tag in ("VBP", "VBZ") else tag
            if lemma != "be" or not (tag == "VBG" or w.DO & set(helpers)):
                rests = inflected([lemma, *words[at + 1 :]], tag, between, pronoun)
                yield from (Wording(" ".join([*words[:at], rest])) for rest in rests)


def _finite_verb(words: list[str]) -> int:
    """The index of a wording's verb in the present tense; 0 if none is seen."""
    for at, (subject, word) in enumerate(pairwise(word.lower() for word in words), 1):
        is_subject = subject in w.PRONOUNS or (w.is_noun(subject) and not w.is_adjective(subject))
        is_verb = w.verb_lemma(word) and word not in w.CLOSED and word.endswith("s") != is_plural(subject)
        if word in ("is", "are", "has", "have") or (is_subject and is_verb):
            return at
    return 0
