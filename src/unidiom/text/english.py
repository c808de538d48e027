"""English grammar: articles, number, verb forms and lemmas."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

_ARTICLE = re.compile(r"(?<![\w'’-])(an?|An?|AN)\s+\Z")
_VOWEL_SOUND = re.compile(
    r"hour|honest|hono|heir|8|1[18]\b"
    r"|(?!eu|ewe|once|one\b|unanim|uni(?![mn]|de)|ubi|uk|u[rst][aeiou])[aeiouàáéè]",
    re.IGNORECASE,
)
_IRREGULAR_PLURALS = {"people": "person", "children": "child"}
_BE = {"VB": "be", "VBP": "are am", "VBZ": "is", "VBD": "was were", "VBG": "being", "VBN": "been"}
MODALS = frozenset({"can", "cannot", "could", "may", "might", "must", "shall", "should", "will", "would"})


def article_before(before: str) -> re.Match[str] | None:
    """The `a` or `an` that a text ends in."""
    return _ARTICLE.search(before, max(0, len(before.rstrip()) - 2))


def article_for(phrase: str) -> str:
    return "an" if _VOWEL_SOUND.match(phrase) else "a"


@lru_cache(maxsize=65536)
def lemmas(word: str) -> dict[str, tuple[str, ...]]:
    """By word class: NOUN, VERB, AUX, ADJ or ADV. A word that the dictionary lacks has none."""
    from lemminflect import getAllLemmas

    return getAllLemmas(word.lower())


def spellings(lemma: str, tag: str, guess: bool = False) -> tuple[str, ...]:
    """A lemma's forms for a Penn Treebank tag, the usual one first. `guess` covers unknown lemmas."""
    from lemminflect import getInflection

    return getInflection(lemma, tag, inflect_oov=guess)


def singular_word(word: str) -> str:
    if word in _IRREGULAR_PLURALS:
        return _IRREGULAR_PLURALS[word]
    if nouns := lemmas(word).get("NOUN"):
        return nouns[0]
    return word[:-1] if not lemmas(word) and re.search(r"\w\w[^isu]s$", word) else word


def is_plural(word: str) -> bool:
    return singular_word(word.lower()) != word.lower()


def with_number(phrase: str, plural: bool) -> str:
    """Inflect a noun phrase's head: its last word, or the one before `of`."""
    phrase, of, rest = phrase.partition(" of ")
    modifiers, space, head = phrase.rpartition(" ")
    if not plural:
        head = singular_word(head)
    elif not is_plural(head) and ("NOUN" in lemmas(head) or not lemmas(head)):
        regular = head + ("es" if head.endswith(("s", "x", "z", "ch", "sh")) else "s")
        head = "people" if head == "person" else next(iter(spellings(head, "NNS")), regular)
    return modifiers + space + head + of + rest


def is_base_verb(word: str) -> bool:
    return word in lemmas(word).get("VERB", ())


def verb_forms(base: str, tag: str) -> tuple[str, ...]:
    """A verb under one of the six Penn Treebank tags. Mostly there is one form."""
    if base == "be":
        return tuple(_BE[tag].split())
    if (base, tag) == ("get", "VBN"):
        return "got", "gotten"
    prefix, hyphen, stem = base.rpartition("-")
    return tuple(prefix + hyphen + form for form in spellings(stem, tag.replace("VBP", "VB"), guess=True)[:1])


def verb_tags(base: str, word: str) -> list[str]:
    """The tags under which a verb is spelt so: `hit` may be a base form, a past tense or a participle."""
    word = {"s": "is", "re": "are", "m": "am"}.get(word, word)
    spelt = {word, word.replace(base + base[-1], base)}  # a guess doubles no letter: "bikeshedding"
    return [tag for tag in _BE if spelt & {*verb_forms(base, tag), *spellings(base, tag)}]


def agreeing(verb: str, pronoun: str) -> str:
    """A verb as it is after a personal pronoun. Only the present tense and `was` change."""
    is_third, base = pronoun in ("he", "she", "it"), "".join(lemmas(verb).get("VERB", ())[:1])
    if verb in ("was", "were"):
        return "was" if is_third or pronoun == "I" else "were"
    if not base or verb in MODALS or {"VBP", "VBZ"}.isdisjoint(verb_tags(base, verb)):
        return verb
    return verb_forms(base, "VBZ" if is_third else "VBP")[-(pronoun == "I")]


# The lemmatiser's dictionary has one lemma a word, and these have another.
_OTHER_LEMMAS = dict(
    pair.split(":")
    for pair in """
    bade:bid bent:bend bit:bite bore:bear born:bear bound:bind broke:break dove:dive drunk:drink felt:feel
    gone:go ground:grind left:leave rose:rise rung:ring shook:shake shot:shoot slew:slay smelt:smell
    spelt:spell swore:swear thought:think trod:tread won:win wound:wind calves:calf halves:half leaves:leaf
    lives:life means:mean curries:curry shelves:shelf s:be re:be m:be ve:have myself:oneself
    yourself:oneself himself:oneself herself:oneself itself:oneself ourselves:oneself yourselves:oneself
    themselves:oneself
    """.split()  # noqa: SIM905
)
_AUXILIARIES = frozenset(
    "am is are was were be been being s re get gets got gotten getting".split()  # noqa: SIM905
)
_SAME_PARTICIPLE = frozenset(
    "beat bet burst cast cost cut hit hurt let put read run set shed shut split spread".split()  # noqa: SIM905
)


def more_lemmas(word: str) -> Iterator[str]:
    if word in _OTHER_LEMMAS:
        yield _OTHER_LEMMAS[word]
    if not word.endswith(("ing", "ed")):
        return
    # "hanging" and "tied" are their own lemmas there, as a noun and an adjective.
    stem = word.removesuffix("ing") if word.endswith("ing") else word.removesuffix("ed")
    if len(stem) > 2 and not set(stem).isdisjoint("aeiouy") and not word.endswith("eed"):
        is_short = (
            len(stem) < 5 and stem[-1] not in "aeiouwxy" and stem[-2] in "aeiou" and stem[-3] not in "aeiou"
        )
        yield stem + "e" if is_short else stem  # "hoping" is not "hop"
        if not is_short and stem.endswith(("ath", "v", "ap")):
            yield stem + "e"
        if stem[-1] == stem[-2] and stem[-1] not in "lsfz":
            yield stem[:-1]


def is_moved_verb(seed_word: str, word: str, before: Sequence[str]) -> bool:
    """Tell "strings were pulled" and "strings to pull" from "the turkey was cold"."""
    if word != seed_word:
        return not word.endswith(("s", "er", "est", "ing")) or (
            word.endswith("ing") and not _AUXILIARIES.isdisjoint(before)
        )
    return list(before) == ["to"] or (word in _SAME_PARTICIPLE and not _AUXILIARIES.isdisjoint(before))
