"""What `best` knows of a language. It works without any of it."""

from dataclasses import dataclass


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


@dataclass(frozen=True)
class Language:
    patterns: tuple[str, ...] = ()  # sentences that define {x}, the expression, as {y}
    never: frozenset[str] = frozenset()  # in no paraphrase: determiners, pronouns, obscenities
    particles: frozenset[str] = frozenset()  # in a paraphrase only beside a content word
    head_first: bool = False  # as in `ovelha negra`, and unlike `black sheep`


_LANGUAGES = {
    "en": Language(
        patterns=('The term "{x}" means "{y}".', "It was a kind of {y}, a {x}."),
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
    "pt": Language(
        patterns=('O termo "{x}" significa "{y}".', "Era uma espécie de {y}, ou {x}."),
        never=_words(
            """a ao aos as à às como da das do dos e ela ele eles essa esse esta este eu foi isso isto já
            mas na nas no nos o os ou pela pelo que se seu seus sua suas são também um uma é"""
        ),
        particles=_words("com de em mais muito não para por sem ser sobre"),
        head_first=True,
    ),
    "gl": Language(
        patterns=('O termo "{x}" significa "{y}".', "Era unha especie de {y}, ou {x}."),
        never=_words(
            """a ao aos as á ás co coa como da das do dos e el ela eles esa ese esta este eu foi iso isto
            mais na nas no nos o os ou pero pola polo que se seu seus son súa súas tamén un unha xa é ó"""
        ),
        particles=_words("con de en máis moi non para por sen ser sobre"),
        head_first=True,
    ),
    **dict.fromkeys(("ca", "es", "fr", "it", "ro"), Language(head_first=True)),
}


def language_of(lang: str) -> Language:
    return _LANGUAGES.get(lang, Language())
