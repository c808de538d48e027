"""A dictionary's cells as people type them, brought to the form of clean ones."""

import re
from collections.abc import Sequence

from unidiom.text.languages import Language
from unidiom.text.tokens import Lemmatizer, words

_EXPRESSIONS = (
    r"(\w+ or |business |corporate |office |our )?"
    r"(buzzword|clich[eé]|express(ion|ão|ões)|idiom|jarg(on|ão)|phrase|speak|termo?|word)s?( to avoid)?"
)
_HEADINGS = {
    "expression": rf"{_EXPRESSIONS}|avoid|before|don['’]t (say|use|write)|from|instead of|original|source",
    "paraphrases": r"((in )?plain|preferred|simpler?|suggested)( \w+){0,2}|(say|try|use|write)( instead)?"
    r"|(alternative|definition|meaning|par[aá](ph|f)rase|replacement|significado|suggestion|translation)s?"
    r"|after|replace with|substitute|target|to|what .* means?|wordings?",
}
_NOTE = re.compile(r"(?:^|\s)(?:#(?!\d)|//|(?:--|—)\s).*", re.DOTALL)
_LABEL = re.compile(r"\s+[(\[][^()\[\]]*[a-z][^()\[\]]*[)\]]\.?\Z")  # (informal), but not (KPI)
_ENCLOSED = re.compile(r"""["“‘'«`*]+([^"“”«»`*]+?)["”’'»`*]+[.,]?""")
_ABBREVIATION = re.compile(r"(?:\w\.\w|\betc)\.\Z")
_CLAUSE_WORDS = frozenset({"i", "it", "so", "then", "they", "we", "which", "who", "you"})
_SMALL = 3  # letters; title case may leave a word of this length alone


def column_of(heading: str) -> str:
    """The column that a heading such as `Jargon` or `Plain English` stands for."""
    name = " ".join(words(heading.lower()))
    return next((column for column, names in _HEADINGS.items() if re.fullmatch(names, name)), name)


def may_be_heading(cell: str) -> bool:
    return cell[:1].isupper() and bool(re.fullmatch(_EXPRESSIONS, cell.lower()))


def without_note(cell: str) -> str:
    return _NOTE.sub("", cell).strip()


def phrases(cell: str) -> list[str]:
    """A cell's alternatives, without their notes, labels, quotation marks and full stops."""
    found = []
    for text in re.split(r";|\s[/|]\s", without_note(cell)):
        text = _LABEL.sub("", text.strip())
        text = enclosed[1] if (enclosed := _ENCLOSED.fullmatch(text)) else text
        found.append(text if _ABBREVIATION.search(text) else text.rstrip(".,:!?… ") or text)
    return list(filter(None, found))


def comma_parted(wording: str, language: Language) -> list[str]:
    """The parts of "help, have an effect". A clause stays whole, and so does "loud, deep laugh"."""
    parts = re.split(r",\s+(?:or\s+)?", wording)
    first, last = words(parts[0].lower()), words(parts[-1].lower())
    if len(parts) == 1 or not first or not (language.conjunctions | _CLAUSE_WORDS).isdisjoint(first + last):
        return [wording]
    is_modifier = not {"ADJ", "ADV"}.isdisjoint(language.lemmas_by_class(first[-1]))
    is_attribute = is_modifier and len(set(first) - language.never) < len(last)
    return [wording] if is_attribute and not are_verbs(parts, language) else parts


def is_title(text: str) -> bool:
    """Whether its words after the first are in title case, or in capitals."""
    rest = words(text)[1:]
    later = [word for word in rest if len(word) > _SMALL] or rest
    return bool(later) and not any(map(str.islower, later))


def without_first_capital(text: str, language: Language) -> str:
    """Names keep theirs, and so do titles, which may be names."""
    first, *rest = words(text)
    opens_title = is_title(text) or "".join(rest[:1]).istitle()
    if not first.istitle() or first == "I" or (opens_title and first.lower() not in language.function_words):
        return text
    return text.replace(first, first.lower(), 1) if _is_common(first, language) else text


def without_title_case(text: str, language: Language) -> str:
    """Unless a word of it is a name. Among words in lower case, an acronym stays."""
    if text.islower() or not all(_is_common(word, language) for word in words(text)):
        return text
    return " ".join(word.lower() if word.istitle() or text.isupper() else word for word in text.split())


def _is_common(word: str, language: Language) -> bool:
    key, closed = word.lower(), language.function_words | language.never | language.particles
    return key in closed or bool(language.lemmas_by_class(key)) or Lemmatizer(language).is_common(key)


def without_markers(texts: Sequence[str], language: Language) -> Sequence[str]:
    """An expression and its wordings without the "to" of "to boil the ocean", if they are verbs."""
    bare = [re.sub(rf"(?i)\A\(?{language.infinitive_marker}\)? ", "", text) for text in texts]
    return bare if bare != texts and are_verbs(bare[:2], language) else texts


def are_verbs(texts: Sequence[str], language: Language) -> bool:
    """Whether each begins with a verb in its base form, or with a word that the dictionary lacks."""
    closed = language.never | language.particles - {"back", "do", "get", "go", "have"}
    firsts = {text.split()[0].lower() for text in texts} - {"be", "have"}
    classes = {word: language.lemmas_by_class(word) or {"VERB": [word]} for word in firsts}
    return closed.isdisjoint(firsts) and all(word in classes[word].get("VERB", ()) for word in firsts)
