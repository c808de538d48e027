"""English: word a paraphrase for the place that a use has in its sentence's tree."""

from collections.abc import Iterator
from dataclasses import replace

from unidiom.rewrite.documents.edits import Edit
from unidiom.rewrite.syntax.tree import SUBJECTS
from unidiom.rewrite.uses import Use
from unidiom.rewrite.wording.english import nouns, slots, verbs
from unidiom.rewrite.wording.english import words as w
from unidiom.rewrite.wording.english.clauses import clauses
from unidiom.rewrite.wording.grammar import Wording
from unidiom.rewrite.wording.parsed import ParsedGrammar, respelt
from unidiom.text.english import article_for


class English(ParsedGrammar):
    closed = w.CLOSED

    def roles_of(self, paraphrase: str) -> set[str]:
        words = paraphrase.lower().split()
        is_noun = w.is_noun(words[w.head_of(words)]) and words[0] not in w.PREPOSITIONS
        tests = {"verb": verbs.may_be_verb(words), "noun": is_noun, "adverb": w.is_adverb(words[-1])}
        return {role for role, passes in tests.items() if passes}

    def may_be(self, use: Use, role: str) -> bool:
        inserted = {text for _, text in w.modifiers(use) if not use.is_reordered}
        if role != "clause" and any(w.CLOSED & set(text.split()) for text in inserted - w.EMPHASES):
            return False
        is_chance = inserted and len(use.words) == 2 and role not in ("verb", "noun")  # "old high school"
        if is_chance or not slots.are_well_filled(use):
            return False
        if role == "verb":
            return verbs.is_verb_use(use)
        if use.is_reordered or not all(filler for _, filler in use.fillers):
            return False
        if role == "noun":
            return nouns.is_noun_use(use)
        is_opening = use.phrase.words[0].relation == "case" and not use.phrase.is_determined
        if is_opening and use.phrase.runs_on and role != "adjective":  # "in the dark" clouds
            return False
        changed = [use.phrase.words[at] for at in use.inflected if not slots.follows_its_owner(use, at)]
        is_clause = role == "clause" or any(node.relation in SUBJECTS for node in use.phrase.words)
        return all(is_clause and node.tag in ("VERB", "AUX") for node in changed)

    def forms(self, use: Use, role: str, paraphrase: str) -> Iterator[Wording]:
        link, last = use.phrase.link, paraphrase.split()[-1]
        if link and (link.text, link.relation, link.head.verbform) == ("to", "mark", "Inf") and last != "to":
            return  # "turned a blind eye to avoid trouble"
        repeated = [node for node in use.phrase.repeated_links if link and node.text == link.text != last]
        links = tuple(respelt(use, node, last if last in w.PREPOSITIONS else "") for node in repeated)
        for each in verbs.verb_phrases(use, paraphrase) if role == "verb" else _others(use, role, paraphrase):
            yield replace(each, edits=each.edits + links + _leading_words(use, each))


def _others(use: Use, role: str, paraphrase: str) -> Iterator[Wording]:
    if not (text := slots.filled(paraphrase, use, is_passive=False)):
        return
    if role == "noun":
        yield from nouns.noun_phrases(use, text)
    elif role == "clause":
        yield from clauses(use, text) if use.phrase.place != "attribute" else ()
    elif not w.modifiers(use) and _can_modify(use, role, text.split()):
        yield next(clauses(use, text), Wording(text)) if use.inflected else Wording(text)


def _can_modify(use: Use, role: str, words: list[str]) -> bool:
    """Whether an adjective, a predicate or an adverb can stand in the use's place."""
    phrase, place = use.phrase, use.phrase.place
    if phrase.previous and phrase.previous.text in w.DEGREES and not w.is_adjective(words[0]):
        return False
    if place == "attribute":
        is_adjectival = role == "adjective" or (role == "predicate" and w.is_adjective(words[-1]))
        return is_adjectival and (w.CLOSED - {"and"}).isdisjoint(words)
    if role == "adverb":
        is_complement = phrase.dependents("cop") and words[-1].endswith("ly")
        return not (is_complement or phrase.previous in phrase.dependents("det", "nmod:poss"))
    if place in ("complement", "alone") or w.verb_lemma(phrase.top.first_conjunct.head.text) in w.LINKING:
        return place != "nominal"
    # "An election likely soon" is English, and "put him jailed" is not.
    is_led = use.words[0].given in w.PREPOSITIONS - {"as"}
    is_alike = phrase.top.tag == "ADJ" or (role == "predicate" and not is_led)
    is_free = is_alike or not w.PREPOSITIONS.isdisjoint(words) or (place == "postmodifier" and len(words) > 1)
    return is_free and place != "nominal"


def _leading_words(use: Use, wording: Wording) -> tuple[Edit, ...]:
    """A flourish goes, and so does the first "as" of "as plain as day". "A" or "an" suits what follows it."""
    before, edits = [node for node in use.phrase.sentence if node.span[1] <= use.span[0]], []
    going = w.FLOURISHES | {word.given for word in use.words[1:2] if word.given == "as"}
    while before and before[-1].text in going:
        edits.append(respelt(use, before.pop(), ""))
    for node in before[-1:]:
        if node.text in ("a", "an") and node.tag == "DET" and respelt(use, node, "") not in wording.edits:
            edits.append(respelt(use, node, article_for(wording.phrase)))
    return tuple(edits)
