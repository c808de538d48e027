"""Portuguese: give a paraphrase the tense, person and number of the words that it replaces."""

import re
from collections.abc import Iterator

from unidiom.rewrite.documents.edits import Edit
from unidiom.rewrite.uses import Use, Word
from unidiom.rewrite.wording.grammar import Wording
from unidiom.rewrite.wording.parsed import ParsedGrammar, respelt
from unidiom.text.inflection import cells_of, is_known, paradigm, possible_lemmas
from unidiom.text.portuguese import ARTICLES, CONTRACTIONS, DETERMINERS, PRONOUNS, contracted

_LANG = "pt"
_SLOTS = ("alguém", "algo")
_PREPOSITIONS = {"a", "até", "com", "contra", "de", "em", "entre", "para", "por", "sem", "sob", "sobre"}
_LINKS = _PREPOSITIONS | CONTRACTIONS.keys()
_DEGREES = ("mais", "menos", "muito", "pouco", "tão", "bem", "bastante", "meio")
_CLITIC = re.compile(r"-(?:[ln]?[oa]s?|[mts]e|lhes?|[nv]os)\b")
_SUBORDINATING = {"conforme", "enquanto", "quando", "quem", "se"}  # the future subjunctive follows only these
_STRESSED_PRONOUNS = (*PRONOUNS, "mim", "ti", "si", "nós")


class Portuguese(ParsedGrammar):
    closed = frozenset({*_LINKS, *DETERMINERS, *_DEGREES, "e", "não", "que", "se"})

    def roles_of(self, paraphrase: str) -> set[str]:
        first = paraphrase.split()[0]
        if first in _LINKS or first.endswith("mente"):
            return {"adverb"}
        return {"verb"} if "gerund" in paradigm(first, "verb", _LANG) else {"noun"}

    def may_be(self, use: Use, role: str) -> bool:
        if use.is_reordered or (use.inserted and role not in ("verb", "clause")):
            return False
        changed = [use.words[index] for index in use.inflected]
        if _merged_word(use):
            changed.pop()
        if role == "verb":
            return changed in ([], [use.words[0]]) and _is_verb_use(use)
        if role == "clause":
            return len(changed) < 2 and all(_clause_cells(word) for word in changed)
        if role == "noun":
            return not changed or (changed[0] == use.words[0] and all(map(_is_plural, changed)))
        if use.words[0].given in _LINKS:
            return not changed
        return all(cells_of(word.found, word.given, "adjective", _LANG) for word in changed)

    def forms(self, use: Use, role: str, paraphrase: str) -> Iterator[Wording]:
        words = paraphrase.split()
        if (edits := _links(use, words[-1])) is not None:
            for form in [words] if role == "adverb" else _FORMS[role](use, words):
                if merged := _with_merged_word(use, _filled(use, form)):
                    yield Wording(" ".join(merged).replace(" -", "-"), edits)


def _next_word(use: Use) -> str:
    return use.phrase.next.text if use.phrase.next else ""


# Slots, and the object of a final preposition


def _filled(use: Use, words: list[str]) -> list[str]:
    """Nothing if the paraphrase has no place for a filler."""
    fillers = dict(use.fillers)
    for slot, text in fillers.items():
        if slot not in words or ((not text or _CLITIC.match(text)) and words.index(slot) != 1):
            return []
    filled: list[str] = []
    for word in words:
        first, _, rest = fillers.get(word, word).partition(" ")
        if word in _SLOTS and filled and filled[-1] in _PREPOSITIONS:
            first = contracted(filled.pop(), first)
        filled += filter(None, (first, rest))
    return filled


def _merged_word(use: Use) -> str | None:
    """What a headword's final preposition has taken in: the `o` of "abriu mão do cargo"."""
    last = use.words[-1]
    preposition, word = CONTRACTIONS.get(last.found, (None, None))
    return word if preposition == last.given else None


def _with_merged_word(use: Use, words: list[str]) -> list[str]:
    """Nothing if a pronoun would lose its preposition, or a new preposition would have to merge."""
    if not words or use.words[-1].given not in _PREPOSITIONS:
        return words
    merged = _merged_word(use)
    following = merged or _next_word(use)
    if words[-1] not in _PREPOSITIONS:
        return [] if following in _STRESSED_PRONOUNS else [*words, *filter(None, [merged])]
    if merged:
        return [*words[:-1], contracted(words[-1], merged)]
    return words if words[-1] == use.words[-1].given or " " in contracted(words[-1], following) else []


def _links(use: Use, last: str) -> tuple[Edit, ...] | None:
    """A final preposition changes wherever it is repeated: "abriu mão do cargo e do salário"."""
    edits = []
    for node in use.phrase.repeated_links:
        old, word = CONTRACTIONS.get(node.text, (node.text, ""))
        if old == use.words[-1].given != last:
            if word in PRONOUNS or (not word and node.head.dependents("det")):
                return None
            edits.append(
                respelt(use, node, contracted(last, word).strip() if last in _PREPOSITIONS else word)
            )
    return tuple(edits)


# Verbs


def _is_verb_use(use: Use) -> bool:
    """Nouns share some forms, as in "o jogo limpo" and "uma volta à carga"."""
    cells = cells_of(use.words[0].found, use.words[0].given, "verb", _LANG)
    if {"present 1s", "present 2s", "present 3s"}.isdisjoint(cells):
        return bool(cells)
    is_noun = use.phrase.words[0].tag in ("NOUN", "PROPN", "ADP") and use.phrase.place != "alone"
    return not is_noun or (use.phrase.previous is not None and use.phrase.previous.text in PRONOUNS)


def _verb_cells(use: Use, words: list[str]) -> list[str]:
    """The cells that the written verb could be in, and that the paraphrase could be put in."""
    verb, node = use.words[0], use.phrase.words[0].first_conjunct
    cells = cells_of(verb.found, verb.given, "verb", _LANG)
    helpers = [each.text for each in (*node.auxiliaries, *[node.head] * (node.relation == "xcomp"))]
    if helpers or _SUBORDINATING.isdisjoint(each.text for each in node.below if each.span < node.span):
        cells = [cell for cell in cells if not cell.startswith("future subjunctive")] or cells
    if "infinitive before lo" in cells and not use.context.text.startswith("-l", verb.span[1]):
        cells.remove("infinitive before lo")
    if any({"ter", "haver"} & set(possible_lemmas(word, "verb", _LANG)) for word in helpers[-1:]):
        return cells
    # A passive needs verbs whose object is still open: "foi levado a cabo" is "foi realizado".
    is_open = (
        all(word.given in _LINKS for word in use.words[1:2]) and use.words[-1].given not in _PREPOSITIONS
    )
    can_be_passive = is_open and (len(words) == 1 or words[1] in _SLOTS or words[1] in _LINKS - {"a"})
    return [cell for cell in cells if can_be_passive or not cell.startswith("participle")]


def _verb_phrases(use: Use, words: list[str]) -> Iterator[list[str]]:
    inserted = [text for _, text in use.inserted]
    clitic = _CLITIC.match(use.context.text, use.words[0].span[1])
    if any(at != 1 or not (clitic or use.phrase.inside[1].tag == "ADV") for at, _ in use.inserted):
        return
    if inserted and clitic and words[0] != use.words[0].given and len(words) > 1:
        return
    # In "deixou o livro na mão do professor", "do professor" would be left with no noun to belong to.
    is_owned = CONTRACTIONS.get(_next_word(use), ("",))[0] == "de" and not _merged_word(use)
    if is_owned and (len(words) == 1 or use.fillers or _LINKS & set(words[1:]) - {"a"}):
        return
    forms = paradigm(words[0], "verb", _LANG)
    for cell in _verb_cells(use, words):
        # A pronoun changes with the sound before it: "pô-lo", but "pressionou-o".
        if (form := forms.get(cell)) and not (clitic and form[-1] in "rsz" and form != use.words[0].found):
            rest = words[1:]
            if words[0] == "ser" and cell.endswith("p"):  # "são evidentes"
                rest[:1] = [paradigm(word, "noun", _LANG).get("plural", word) for word in rest[:1]]
            yield [form, *inserted, *rest]


def _clause_cells(word: Word) -> list[str]:
    """The cells of a verb that a headword has in the present tense."""
    verbs = _verbs_with_present(word.given)
    cells = (cell for verb in verbs for cell in cells_of(word.found, verb, "verb", _LANG))
    return [cell for cell in cells if cell.endswith((" 3s", " s"))]


def _verbs_with_present(form: str) -> list[str]:
    verbs = (verb for verb in possible_lemmas(form, "verb", _LANG) if is_known(verb, _LANG))
    return sorted(verb for verb in verbs if "present 3s" in cells_of(form, verb, "verb", _LANG))


def _clauses(use: Use, words: list[str]) -> Iterator[list[str]]:
    """Adverbs stay before the verb: "a ficha ainda não caiu" is "tudo ainda não ficou claro"."""
    adverbs = [text for at, text in use.inserted if use.phrase.words[at].tag == "VERB"]
    if not (use.inflected or use.inserted):
        yield words
        return
    for place, word in enumerate(words[1:], 1) if len(adverbs) == len(use.inserted) else ():
        if words[place - 1] not in ARTICLES and (verbs := _verbs_with_present(word)):
            forms, subject = paradigm(verbs[0], "verb", _LANG), words[:place] + adverbs
            cells = _clause_cells(use.words[use.inflected[0]]) if use.inflected else ["present 3s"]
            yield from ([*subject, forms[cell], *words[place + 1 :]] for cell in cells if cell in forms)
            return


# Nouns and adjectives


def _is_plural(word: Word) -> bool:
    return "plural" in cells_of(word.found, word.given, "noun", _LANG)


def _agreeing(words: list[str]) -> range:
    """The words before the first preposition, which agree with one another."""
    return range(next((place for place, word in enumerate(words) if word in _LINKS), len(words)))


def _noun_phrases(use: Use, words: list[str]) -> Iterator[list[str]]:
    if 0 not in use.inflected:
        yield words
    elif "que" not in words:  # a relative clause would have to agree too
        plural = list(words)
        for place in _agreeing(words):
            if words[place] not in (*_DEGREES, "e", "não"):
                plural[place] = paradigm(words[place], "noun", _LANG).get("plural", "")
        if all(plural):
            yield plural


def _modifiers(use: Use, words: list[str]) -> Iterator[list[str]]:
    """An adjective in each gender and number that the idiom's own form leaves open."""
    previous, first = use.phrase.previous, use.words[0]
    if previous and previous.text in _DEGREES and (words[0] in _DEGREES or words[0] in _LINKS):
        return
    if (
        first.given in _LINKS
        and use.phrase.top.head is use.phrase.previous
        and use.phrase.top.head.tag == "ADJ"
    ):
        return  # the "de" of "capaz de" is not the idiom's
    heads = (at for at in _agreeing(words) if words[at] not in _DEGREES and not words[at].endswith("mente"))
    place = next(heads, None)
    forms = paradigm(words[place], "adjective", _LANG) if place is not None else {}
    if place is None or len(forms) < 4:
        yield words
        return
    is_adjectival = first.given not in _LINKS and "-" not in use.headword
    cells = (is_adjectival and cells_of(first.found, first.given, "adjective", _LANG)) or forms
    cells = [cell for cell in cells if _agrees(use, cell)] or cells
    yield from ([*words[:place], forms[cell], *words[place + 1 :]] for cell in cells)


def _agrees(use: Use, cell: str) -> bool:
    """With what it describes, and with its copula. Left alone, the masked LM favours the shortest form."""
    top, is_plural = use.phrase.top.first_conjunct, cell.endswith("plural")
    is_after_noun = use.phrase.place == "postmodifier" and top.head.tag == "NOUN"
    owner = (
        top.head
        if is_after_noun
        else next(iter(use.phrase.dependents("det")), top.subject or top.head.subject)
    )
    if owner and owner.is_sure and owner.tag != "PROPN" and (owner.tag != "PRON" or owner.text in PRONOUNS):
        is_feminine = owner.gender == "Fem" and all(each.gender == "Fem" for each in owner.dependents("conj"))
        return (is_plural, cell.startswith("feminine")) == (owner.is_plural, is_feminine)
    verb = next(iter(top.auxiliaries), top.head)
    return verb.tag not in ("AUX", "VERB") or verb.verbform != "Fin" or is_plural == (verb.number == "Plur")


_FORMS = {
    "verb": _verb_phrases,
    "clause": _clauses,
    "noun": _noun_phrases,
    "adjective": _modifiers,
    "predicate": _modifiers,
}
