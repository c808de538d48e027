"""English word classes, as a lexicon gives them. They serve for wordings, which have no sentence to parse."""

from unidiom.rewrite.uses import Use
from unidiom.text.english import MODALS, is_plural, lemmas


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = _words("a an the")
DETERMINERS = ARTICLES | _words("another any each every its my no our their your his whose")
PREPOSITIONS = _words(
    """about above across after against along among around as at before behind below beneath beside between
    beyond by despite down during for from in inside into like near of off on onto out outside over past since
    than through throughout to toward towards under until up upon with within without"""
)
RELATIVES = _words("that which who whom whose when where")
BE = _words("am is are was were be been being 'm 're")
DO = _words("do does did")
HAVE = _words("have has had having 've")
AUXILIARIES = BE | DO | HAVE | MODALS
DEGREES = _words("very quite too more most less pretty fairly rather somewhat highly")
PRONOUNS = _words("i me you he him she her it we us they them someone something everyone anyone there")
_OTHERS = _words(
    "this these those some such although and because but if nor or so though unless whether while"
)
CLOSED = DETERMINERS | PREPOSITIONS | RELATIVES | AUXILIARIES | PRONOUNS | _OTHERS
LINKING = _words("be seem feel look appear sound remain stay become keep leave get")  # "stay behind bars"
FLOURISHES = _words("proverbial metaphorical figurative")  # they point at the idiom, and go with it
EMPHASES = _words("old whole real some any bloody damn damned flipping") | {"a few"}  # little is lost

_ADVERBS = DEGREES | _words("not never also still just now then always often already so even ever again well")


def is_adverb(word: str) -> bool:
    return word in _ADVERBS or (word.endswith("ly") and lemmas(word).keys() <= {"ADV"})


def is_adjective(word: str) -> bool:
    """Participles count, as in "hidden flaw", and so does a word that the lexicon lacks."""
    classes = lemmas(word)
    is_participle = "VERB" in classes and word.endswith(("ed", "ing", "en"))
    return word not in CLOSED and ("ADJ" in classes or is_participle or (word[:1].isalpha() and not classes))


def is_noun(word: str) -> bool:
    """A word that the lexicon lacks is taken for one."""
    is_open = word.isalpha() and word not in CLOSED and not is_adverb(word)
    return is_open and ("NOUN" in lemmas(word) or not lemmas(word))


def verb_lemma(word: str) -> str:
    """Empty if it is no verb."""
    return "be" if word in BE else "".join(lemmas(word).get("VERB", ())[:1])


def head_of(words: list[str]) -> int:
    """In a noun phrase, the last word before any preposition, relative pronoun or trailing participle."""
    for index, word in enumerate(words[1:], 1):
        is_after_noun = not (is_adjective(words[index - 1]) or words[index - 1] in CLOSED)
        is_participle = word.endswith(("ed", "ing")) and index < len(words) - 1 and is_adjective(word)
        if word in PREPOSITIONS | RELATIVES | DETERMINERS or (is_participle and is_after_noun):
            return index - 1
    return len(words) - 1


def is_plural_phrase(words: list[str]) -> bool:
    head = words[head_of(words)]
    return (
        is_plural(head) or head.endswith("ings") or head in ("police", "personnel")
    )  # each is its own lemma


def modifiers(use: Use) -> list[tuple[int, str]]:
    """What is inserted in a use, but for flourishes."""
    kept = (
        (at, [word for word in text.split() if word.lower() not in FLOURISHES]) for at, text in use.inserted
    )
    return [(at, " ".join(words)) for at, words in kept if words]
