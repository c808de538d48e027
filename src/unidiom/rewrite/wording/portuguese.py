"""Portuguese: give a paraphrase the tense, person and number of the words that it replaces."""

import re
from collections.abc import Iterator

from unidiom.rewrite.dictionaries.dictionary import Sense
from unidiom.rewrite.uses import Use, Word
from unidiom.rewrite.wording.grammar import Grammar, Wording
from unidiom.text.inflection import cells_of, is_known, paradigm, possible_lemmas
from unidiom.text.portuguese import ARTICLES, CONTRACTIONS, DETERMINERS, PRONOUNS, contracted

_LANG = "pt"
_SLOTS = ("alguém", "algo")
_PREPOSITIONS = {"a", "até", "com", "contra", "de", "em", "entre", "para", "por", "sem", "sob", "sobre"}
_LINKS = _PREPOSITIONS | CONTRACTIONS.keys()
_BEFORE_NOUNS = {*DETERMINERS, *CONTRACTIONS, "seu", "sua", "seus", "suas"} - {"aquilo", "isso", "isto"}
_ALL_ARTICLES = (*ARTICLES, "um", "uma", "uns", "umas")
_COPULAS = ("ser", "estar", "ficar", "parecer", "continuar")
_DEGREES = ("mais", "menos", "muito", "pouco", "tão", "bem", "bastante", "meio")
_ADVERB = re.compile(r"\w+mente|agora|ainda|assim|então|hoje|já|logo|mesmo|ontem|sempre|também")
_CLITIC = re.compile(r"-(?:[ln]?[oa]s?|[mts]e|lhes?|[nv]os)\b")
_SUBORDINATING = {"conforme", "enquanto", "quando", "quem", "se"}  # the future subjunctive follows only these
_STRESSED_PRONOUNS = (*PRONOUNS, "mim", "ti", "si", "nós")
_FILLER_WORDS = 4


class Portuguese(Grammar):
    def allows(self, use: Use, sense: Sense) -> bool:
        role = sense.role or _inferred_role(sense)
        if use.is_name or use.is_reordered or not all(_is_object(text) for _, text in use.fillers):
            return False
        marks = set(use.written.replace("’", "'")) & set(",'")
        if role != "clause" and not marks <= set(use.headword):
            return False
        changed = [use.words[index] for index in use.inflected]
        if _merged_word(use):
            changed.pop()
        if role == "verb":
            return _is_verb_use(use) and changed in ([], [use.words[0]])
        if use.inserted:
            return False
        if role == "clause":
            return len(changed) < 2 and all(_clause_cells(word) for word in changed)
        if role == "noun":
            return not changed or (changed[0] == use.words[0] and all(map(_is_plural, changed)))
        if use.words[0].given in _LINKS:
            return not changed
        return all(cells_of(word.found, word.given, "adjective", _LANG) for word in changed)

    def wordings(self, use: Use, sense: Sense, paraphrase: str) -> Iterator[Wording]:
        role, words = sense.role or _inferred_role(sense), paraphrase.split()
        forms = [words] if role == "adverb" else _FORMS[role](use, words)
        phrases = (_with_merged_word(use, _filled(use, form)) for form in forms)
        texts = dict.fromkeys(" ".join(each).replace(" -", "-") for each in phrases if each)
        if not any(_repeats(use, text) for text in texts):
            yield from map(Wording, texts)


def _tokens(text: str) -> list[str]:
    return re.findall(r"\w+|[^\w\s]", text.lower())


def _next_word(use: Use) -> str:
    return "".join(_tokens(use.after)[:1])


def _inferred_role(sense: Sense) -> str:
    firsts = [_tokens(text)[0] for text in (sense.expression, *sense.paraphrases[:1])]
    if all("gerund" in paradigm(word, "verb", _LANG) for word in firsts):
        return "verb"
    return "adverb" if firsts[0] in _LINKS else "noun"


def _repeats(use: Use, phrase: str) -> bool:
    """Whether the paraphrase brings in a word that already stands beside it."""
    new = {word for word in _tokens(phrase) if len(word) > 3} - set(_tokens(use.written))
    return not new.isdisjoint(_tokens(use.before)[-3:] + _tokens(use.after)[:3])


# Slots, and the object of a final preposition


def _is_object(filler: str) -> bool:
    """A pronoun or a short noun phrase; or nothing, as in "me deixou na mão"."""
    words = _tokens(filler)
    if not words or _CLITIC.fullmatch(filler):
        return True
    is_phrase = len(words) <= _FILLER_WORDS and all(map(str.isalnum, words))
    return is_phrase and words[0] not in _LINKS - {"a"} and words[-1] not in _LINKS and "que" not in words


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


# Verbs


def _is_verb_use(use: Use) -> bool:
    verb, before = use.words[0], _tokens(use.before)
    cells = cells_of(verb.found, verb.given, "verb", _LANG)
    # These are the forms that nouns share, as in "o jogo limpo" and "uma volta à carga".
    if before and before[-1] in _BEFORE_NOUNS and {"present 1s", "present 2s", "present 3s"} & set(cells):
        return False
    is_short = all(
        at == 1 and (_ADVERB.fullmatch(text) or _CLITIC.fullmatch(text)) for at, text in use.inserted
    )
    return bool(cells) and is_short


def _verb_cells(use: Use, words: list[str]) -> list[str]:
    """The cells that the written verb could be in, and that the paraphrase could be put in."""
    verb, before = use.words[0], _tokens(use.before)
    cells = cells_of(verb.found, verb.given, "verb", _LANG)
    if len(cells) > 1 and _SUBORDINATING.isdisjoint(before[-4:]):
        cells = [cell for cell in cells if not cell.startswith("future subjunctive")] or cells
    if "infinitive before lo" in cells and not use.context.text.startswith("-l", verb.span[1]):
        cells.remove("infinitive before lo")
    is_perfect = any({"ter", "haver"} & set(possible_lemmas(word, "verb", _LANG)) for word in before[-2:])
    if is_perfect and "sido" not in before[-2:]:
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
    if inserted and clitic and words[0] != use.words[0].given and len(words) > 1:
        return
    # In "deixou o livro na mão do professor", the last words would be left with no noun to belong to.
    is_owned = _next_word(use) in CONTRACTIONS and CONTRACTIONS[_next_word(use)][0] == "de"
    if is_owned and not _merged_word(use) and (len(words) == 1 or use.fillers):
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
    if not use.inflected:
        yield words
        return
    for place, word in enumerate(words[1:], 1):
        if words[place - 1] not in ARTICLES and (verbs := _verbs_with_present(word)):
            forms = paradigm(verbs[0], "verb", _LANG)
            cells = _clause_cells(use.words[use.inflected[0]])
            yield from ([*words[:place], forms[cell], *words[place + 1 :]] for cell in cells if cell in forms)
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
    before, first = _tokens(use.before), use.words[0]
    if before and before[-1] in _DEGREES and (words[0] in _DEGREES or words[0] in _LINKS):
        return
    if before and before[-1].endswith(("capaz", "capazes")):  # its "de" is not the idiom's
        return
    heads = (at for at in _agreeing(words) if words[at] not in _DEGREES and not _ADVERB.fullmatch(words[at]))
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
    """With the article or the copula before the use. Left alone, the masked LM favours the shortest form."""
    before = [word for word in _tokens(use.before) if word not in _DEGREES and not _ADVERB.fullmatch(word)]
    last, is_plural = "".join(before[-1:]), cell.endswith("plural")
    if (article := CONTRACTIONS.get(last, ("", last))[1]) in _ALL_ARTICLES:
        return is_plural == article.endswith("s") and cell.startswith("feminine") == ("a" in article)
    persons = [each for verb in _COPULAS for each in cells_of(last, verb, "verb", _LANG) if " " in each]
    return not persons or is_plural in {each.endswith(("p", "pl")) for each in persons}


_FORMS = {
    "verb": _verb_phrases,
    "clause": _clauses,
    "noun": _noun_phrases,
    "adjective": _modifiers,
    "predicate": _modifiers,
}
