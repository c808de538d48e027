"""Tell the user of settings that do nothing, and of paraphrases that rest on too little."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from unidiom.paraphrase.records import Entry
from unidiom.paraphrase.settings import Settings
from unidiom.progress import log

_NAMED_AT_MOST = 20
_ENOUGH_ALONE = 64  # sentences; a masked model's means over them have settled by then


def listed(names: Sequence[str]) -> str:
    more = len(names) - _NAMED_AT_MOST
    return ", ".join(names[:_NAMED_AT_MOST]) + (f" and {more} more" if more > 0 else "")


def warn_of_idle(given: Mapping[str, Any], settings: Settings) -> None:
    for name, cause in settings.idle.items():
        if given.get(name) and name != "rerank_seed":  # the command line sets that along with the seed
            log.warning("%s has no effect when %s is %s", name, cause, getattr(settings, cause))


def warn_of_few_sentences(entries: Iterable[Entry], settings: Settings) -> None:
    enough = settings.min_sentences if settings.has_definer else _ENOUGH_ALONE
    if few := [f"{entry.form} ({entry.sentences})" for entry in entries if entry.sentences < enough]:
        basis = f"under {enough} sentences" + ("" if settings.has_definer else " and no definer")
        log.warning("with %s, the paraphrases may well be wrong for: %s", basis, listed(few))
