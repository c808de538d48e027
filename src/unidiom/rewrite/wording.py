"""Ways to word a paraphrase at a site: in its tense and number, with the right article and capitals."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from unidiom.paraphrase.records import Entry
from unidiom.rewrite.sites import Site
from unidiom.text import english
from unidiom.text.languages import language_of
from unidiom.text.spans import Context, Span

_BEFORE_VERBS = (
    r"\b((?<!up )(?<!down )to|never|will|would|can|cannot|could|should|must|may|might|i|you|we|they|who"
    r"|(do|does|did|will|would|could|should|must)( not|n['’]t))"
)
_PREPOSITIONS = ("at", "behind", "by", "down", "for", "from", "in", "off", "on", "out", "over", "under", "up")
_ENGLISH = language_of("en")
_FUNCTION_WORDS = _ENGLISH.never | _ENGLISH.particles | {"today", "tomorrow", "tonight", "yesterday"}
# A determiner, perhaps with an intensifier, that still waits for its noun: "no easy" is not English.
_OPEN_NOUN_PHRASE = re.compile(
    r"\b(an?|the|no|another|every|my|your|his|its|our|their)"
    r"( (absolute|big|complete|little|mere|perfect|proper|real|total|true|veritable|virtual))? \Z",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Wording:
    """`text` is the inflected paraphrase. `article` replaces the `a` or `an` before it, and may be empty."""

    site: Site
    text: str
    article: str | None = None

    @property
    def phrase(self) -> str:
        return self.site.adverb + self.text + self.site.object

    @property
    def sentence(self) -> Context:
        """The sentence as the models would read it after the change."""
        before, after = self.site.sentence.before, self.site.sentence.after
        if self.article is not None and (old := english.article_before(before)):
            before = before[: old.start()] + (f"{self.article} " if self.article else "")
        return Context.from_parts(before, self.text, after)

    def edit(self) -> tuple[Span, str]:
        """The span of the line to replace, and what to put there."""
        site, (start, end) = self.site, self.site.span
        written, phrase = site.match.text, self.phrase
        if written.isupper():
            phrase = phrase.upper()
        elif written[0].isupper() and written.split()[-1][0].isupper() and site.is_in_headline:
            phrase = re.sub(r"(?<!\S)\w", lambda letter: letter[0].upper(), phrase)
        elif written[0].isupper() and (site.opens_sentence or site.is_in_headline):
            phrase = _capitalised(phrase)
        old = english.article_before(site.match.context.before)
        if self.article is None or not old or self.article == old[1].lower():
            return (start, end), phrase
        if not self.article:
            return (old.start(), end), _capitalised(phrase) if old[1][0].isupper() else phrase
        article = self.article.upper() if written.isupper() else old[1][0] + self.article[1:]
        return (old.start(), end), article + old[0][len(old[1]) :] + phrase


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def is_verbal(entry: Entry) -> bool:
    """Tell "play ball" from "track record", by what comes before them in the lexicon's examples."""
    first, *rest = entry.form.split()
    if not english.is_base_verb(first) or first in _PREPOSITIONS:
        return False
    if rest and rest[0] in ("a", "an", "the", "one's", "someone", "someone's", "something"):
        return True
    examples = entry.senses[0].examples
    used_as_verb = re.compile(rf"{_BEFORE_VERBS} {re.escape(first)}\b", re.IGNORECASE)
    return 3 * sum(bool(used_as_verb.search(example)) for example in examples) >= max(1, len(examples))


def is_cut_from_compound(site: Site, verbal: bool) -> bool:
    """Whether the next word carries on a noun phrase, as in "small fry pan"."""
    following = re.match(r" ([^\W\d_]+)\b(?!['’])", site.sentence.after)
    if verbal or not following or site.first[0] in _PREPOSITIONS or english.is_plural(site.last[1]):
        return False
    word = following[1].lower()
    classes = english.lemmas(word)
    return (
        "NOUN" in english.lemmas(site.last[1])
        and word in (*classes.get("NOUN", ()), *classes.get("VERB", ()))  # "pan" is listed only as a verb
        and not {"ADJ", "ADV", "AUX"} & classes.keys()
        and word not in _FUNCTION_WORDS
    )


def wordings(site: Site, paraphrase: str, lang: str, verbal: bool) -> Iterator[Wording]:
    """Every wording that grammar allows; the model chooses among them. None if the site's form is unknown."""
    if lang != "en":
        if site.first[0] == site.first[1] and site.last[0] == site.last[1]:
            yield Wording(site, paraphrase)
        return
    before = site.sentence.before
    for text in dict.fromkeys(_inflected(site, paraphrase, verbal)):
        classes = english.lemmas(text.split()[-1])
        may_be_noun = verbal or not classes or "NOUN" in classes
        if english.article_before(before):
            if not english.is_plural(text.split()[-1]) and (may_be_noun or _is_attributive(site)):
                yield Wording(site, text, english.article_for(text))
            yield Wording(site, text, "")  # "a piece of cake" is "easy"
        elif may_be_noun or _is_attributive(site) or not _OPEN_NOUN_PHRASE.search(before):
            yield Wording(site, text)


def _is_attributive(site: Site) -> bool:
    """Whether the expression describes the next word, as in "an off-the-wall idea"."""
    following = re.match(r" (\w+)", site.sentence.after)
    word = following[1].lower() if following else ""
    return "NOUN" in english.lemmas(word) and word not in _FUNCTION_WORDS


def _inflected(site: Site, paraphrase: str, verbal: bool) -> Iterator[str]:
    changed = [(given, found) for given, found in (site.first, site.last) if given != found]
    if verbal and site.last not in changed:
        tags = english.verb_tags(*site.first)
        yield from filter(None, (english.with_tag(paraphrase, tag) for tag in tags))
    elif not changed and not site.adverb:
        yield paraphrase
    elif not verbal and len(changed) == 1 and english.singular_word(changed[0][1]) == changed[0][0]:
        yield english.with_number(paraphrase, plural=True)
