"""What is particular to a language, in one record. A language without a record gets the defaults."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from unidiom.text import english, galician, portuguese, prompts

Words = frozenset[str]


def _words(text: str) -> Words:
    return frozenset(text.split())


def _nothing(_word: str) -> dict[str, Sequence[str]]:
    """Not a lambda, which could not be sent to another process."""
    return {}


@dataclass(frozen=True)
class Language:
    code: str

    # Writing
    has_dotless_i: bool = False  # so the capital of ı is I, and that of i is İ
    capitalizes_nouns: bool = False  # so "Bäume" has another lemma than "bäume"
    lemma_table: str = ""  # the lemmatiser's name for the language, where that is not its code

    # Grammar
    head_first: bool = False  # as in `ovelha negra`, and unlike `black sheep`
    more_lemmas: Callable[[str], Iterable[str]] | None = None  # those that the lemmatiser lacks
    lemmas_by_class: Callable[[str], Mapping[str, Sequence[str]]] = _nothing  # NOUN, VERB, ADJ or ADV
    # The article that a text ends in, if its form depends on the sound of the next word.
    article_before: Callable[[str], re.Match[str] | None] | None = None
    with_number: Callable[[str, bool], str] | None = None  # a noun phrase, in the plural or not

    # Finding
    infinitive_marker: str = ""  # dictionaries cite a verb with it, and running text may lack it
    slots: Words = frozenset()  # in a seed, these stand for any words
    possessive_slots: Words = frozenset()
    possessives: Words = frozenset()  # what fills a possessive slot holds one of these
    function_words: Words = frozenset()  # too common to identify an expression
    conjunctions: Words = frozenset()  # they start another clause, so no gap holds one
    # If given, only a seed's first word moves, and only if this accepts it and the words before it.
    is_moved_verb: Callable[[str, str, Sequence[str]], bool] | None = None

    # Paraphrasing
    masked_model: str = "google-bert/bert-base-multilingual-cased"
    papers_model: str = ""  # for the paper's method, where that is not `masked_model`
    definer: str = ""  # a causal model that can say what an expression means
    prompt: prompts.Prompt | None = None  # what any definer reads first
    respellings: Callable[[str], Iterable[str]] = _nothing  # of a word from a neighbouring language
    never: Words = frozenset()  # in no paraphrase: determiners, pronouns, obscenities
    particles: Words = frozenset()  # in a paraphrase only beside a content word

    def lower(self, text: str) -> str:
        """`str.lower` makes two characters of İ, and knows nothing of ı."""
        text = text.replace("İ", "i")
        return (text.replace("I", "ı") if self.has_dotless_i else text).lower()


_RECORDS = (
    Language(
        "en",
        more_lemmas=english.more_lemmas,
        lemmas_by_class=english.lemmas,
        article_before=english.article_before,
        with_number=english.with_number,
        infinitive_marker="to",
        slots=_words("someone somebody something sb sth"),
        possessive_slots=_words("one's someone's somebody's something's sb's"),
        possessives=_words("my your his her its our their whose s"),
        function_words=_words(
            """a all an and any are as at be but by do for from had has have he her him his i if in into is it
            its me my no not of off on one or our out over s she so some that the their them there they this
            to up us was we were what with you your"""
        ),
        conjunctions=_words("although and because but if or unless until when whereas whether while"),
        is_moved_verb=english.is_moved_verb,
        masked_model="FacebookAI/roberta-base",
        papers_model="google-bert/bert-base-uncased",
        definer="HuggingFaceTB/SmolLM2-1.7B-Instruct",
        prompt=prompts.ENGLISH,
        never=_words(
            """a also am an and another any anybody anyone anything are as because been but can could did
            does each etc everybody everyone everything had has he her here him his how i if is it its
            itself just may me might mine must my nor one ones or other others our s shall she should so
            some somebody someone something such t than that the their them then there these they this those
            us was we were what when where which while who whom whose why will would you your ass asshole
            bitch bullshit crap fuck fucked fucking pissed shit slut whore"""
        ),
        particles=_words(
            """about after again all along around at away back be before being by do doing down for from get
            go have in into more most much no not now of off on out over through to too under up very with
            without"""
        ),
    ),
    Language(
        "pt",
        head_first=True,
        more_lemmas=portuguese.more_lemmas,
        slots=_words("alguém algo"),
        masked_model="FacebookAI/xlm-roberta-base",
        definer="HuggingFaceTB/SmolLM3-3B",
        prompt=prompts.PORTUGUESE,
        never=_words(
            """a ao aos as à às como da das do dos e ela ele eles essa esse esta este eu foi isso isto já
            mas na nas no nos o os ou pela pelo que se seu seus sua suas são também um uma é"""
        ),
        particles=_words("com de em mais muito não para por sem ser sobre"),
    ),
    Language(
        "gl",
        head_first=True,
        slots=_words("alguén algo"),
        masked_model="FacebookAI/xlm-roberta-base",
        definer="HuggingFaceTB/SmolLM3-3B",
        prompt=prompts.GALICIAN,
        respellings=galician.respellings,
        never=_words(
            """a ao aos as á ás co coa como da das do dos e el ela eles esa ese esta este eu foi iso isto
            mais na nas no nos o os ou pero pola polo que se seu seus son súa súas tamén un unha xa é ó"""
        ),
        particles=_words("con de en máis moi non para por sen ser sobre"),
    ),
    Language("de", capitalizes_nouns=True, slots=_words("jemand jemanden jemandem etwas")),
    Language("es", head_first=True, slots=_words("alguien algo")),
    Language("fr", head_first=True, slots=_words("quelqu'un qqn qqch")),
    Language("it", head_first=True, slots=_words("qualcuno qualcosa")),
    Language("no", lemma_table="nb"),
    *(Language(code, head_first=True) for code in ("ca", "ro")),
    *(Language(code, has_dotless_i=True) for code in ("az", "tr")),
    *(Language(code, lemma_table="hbs") for code in ("bs", "hr", "sr")),
)
_LANGUAGES = {language.code: language for language in _RECORDS}
_ALIASES = {"eng": "en", "english": "en", "por": "pt", "portuguese": "pt", "glg": "gl", "galician": "gl"}


@lru_cache
def language_of(lang: str) -> Language:
    """The record of a code or a tag: `en`, `EN`, `en-US` and `en_GB.UTF-8` are all English."""
    code = lang.strip().lower().replace("_", "-").partition("-")[0]
    code = _ALIASES.get(code, code)
    return _LANGUAGES.get(code) or Language(code)
