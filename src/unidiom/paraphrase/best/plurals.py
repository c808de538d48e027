"""A rare plural borrows the senses of its singular, in a language whose record can inflect."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from unidiom.paraphrase.paper import ranked
from unidiom.paraphrase.records import Entry, Sense
from unidiom.paraphrase.settings import Settings
from unidiom.text.languages import language_of


def pooled_entry(entries: Mapping[str, Entry], form: str, settings: Settings) -> Entry | None:
    own = entries.get(form)
    sentences = own.sentences if own else 0
    with_number = language_of(settings.lang).with_number
    if not with_number or "plurals" in settings.without or sentences >= settings.min_sentences:
        return own
    singular = entries.get(with_number(form, False))
    if not singular or singular.sentences <= sentences:
        return own
    return replace(singular, senses=tuple(_in_plural(sense, with_number) for sense in singular.senses))


def _in_plural(sense: Sense, with_number: Callable[[str, bool], str]) -> Sense:
    plurals = (replace(each, text=with_number(each.text, True)) for each in sense.paraphrases)
    return replace(sense, paraphrases=ranked(plurals))
