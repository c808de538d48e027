"""A rare English plural borrows the senses of its singular."""

from collections.abc import Mapping
from dataclasses import replace

from unidiom.text.english import with_number
from unidiom.paraphrase.paper import ranked
from unidiom.paraphrase.records import Entry, Sense
from unidiom.paraphrase.settings import Settings


def pooled_entry(entries: Mapping[str, Entry], form: str, settings: Settings) -> Entry | None:
    own = entries.get(form)
    sentences = own.sentences if own else 0
    if settings.lang != "en" or "plurals" in settings.without or sentences >= settings.min_sentences:
        return own
    singular = entries.get(with_number(form, plural=False))
    if not singular or singular.sentences <= sentences:
        return own
    return replace(singular, senses=tuple(map(_in_plural, singular.senses)))


def _in_plural(sense: Sense) -> Sense:
    plurals = (replace(each, text=with_number(each.text, plural=True)) for each in sense.paraphrases)
    return replace(sense, paraphrases=ranked(plurals))
