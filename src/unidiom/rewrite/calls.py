"""`unidiom.rewrite` and `unidiom.check`."""

from collections.abc import Iterable
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from unidiom.rewrite.documents.document import Finding
from unidiom.rewrite.documents.formats import parsed
from unidiom.rewrite.judging.threshold import THRESHOLD
from unidiom.rewrite.rewriter import Rewriter
from unidiom.store.digests import file_stamp

if TYPE_CHECKING:
    from unidiom.paraphrase.paraphraser import Paraphraser

AnyLexicon: TypeAlias = "str | Path | Paraphraser | None"
Paths = str | Path | Iterable[str | Path]


def rewrite(
    text: str,
    lexicon: AnyLexicon = None,
    *,
    gloss: bool = False,
    threshold: float = THRESHOLD,
    device: str = "auto",
    lang: str = "en",
    add: Paths = (),
    ignore: str | Iterable[str] = (),
    format: str = "text",
) -> str:
    """Replace each idiom whose confidence reaches `threshold`, or with `gloss` explain it in brackets."""
    document, rewriter = parsed(text, format), shared_rewriter(lexicon, device, lang, add, ignore)
    changes = rewriter.changes(document.prose(gloss), threshold, quotations=gloss)
    return document.revised(document.findings(changes, gloss))


def check(
    text: str,
    lexicon: AnyLexicon = None,
    *,
    threshold: float = THRESHOLD,
    device: str = "auto",
    lang: str = "en",
    add: Paths = (),
    ignore: str | Iterable[str] = (),
    format: str = "text",
) -> list[Finding]:
    """The idioms of a text, each with its place, paraphrase and confidence. Quotations are passed over."""
    document, rewriter = parsed(text, format), shared_rewriter(lexicon, device, lang, add, ignore)
    return list(document.findings(rewriter.changes(document.prose(), threshold, quotations=False)))


def shared_rewriter(
    lexicon: AnyLexicon, device: str, lang: str, add: Paths, ignore: str | Iterable[str]
) -> Rewriter:
    """Repeated calls share a rewriter, until one of its files changes."""
    add, ignore = tuple(map(Path, _listed(add))), _listed(ignore)
    if not isinstance(lexicon, str | PathLike | None):
        return Rewriter(lexicon.lexicon, device, lang=lang, add=add, ignore=ignore)
    paths = (*add, *([Path(lexicon)] if lexicon else []))
    stamps = tuple(file_stamp(path) for path in paths if path.is_file())
    return _rewriter(stamps, lexicon=lexicon, device=device, lang=lang, add=add, ignore=ignore)


def _listed(values: Any) -> tuple:
    return (values,) if isinstance(values, str | PathLike) else tuple(values)


@lru_cache(maxsize=4)
def _rewriter(_stamps: tuple, **choices: Any) -> Rewriter:
    return Rewriter(**choices)
