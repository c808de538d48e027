"""Find a line's expressions, judge each, and apply the changes. Nothing else in the line is touched."""

import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from unidiom.errors import UnidiomError
from unidiom.find.finder import Finder
from unidiom.lm.models import Models
from unidiom.paraphrase.lexicon import Lexicon
from unidiom.rewrite import THRESHOLD
from unidiom.rewrite.judging import Choice, Judge
from unidiom.rewrite.sites import Site, is_running_text, site_of
from unidiom.rewrite.starter import STARTER
from unidiom.text.spans import Span


@dataclass(frozen=True)
class Change:
    expression: str  # as written
    spans: tuple[Span, ...]
    paraphrase: str  # inflected to suit the sentence
    confidence: float


@dataclass(frozen=True)
class Rewritten:
    text: str
    rewritten: str
    changes: tuple[Change, ...]


def checked_threshold(threshold: float) -> float:
    if not 0 <= threshold <= 1:
        raise UnidiomError(f"the threshold must be from 0 to 1, not {threshold}")
    return threshold


class Rewriter:
    """Its models load when a line first needs them."""

    def __init__(self, lexicon: str | Path | None = None, device: str = "auto") -> None:
        self.lexicon = Lexicon.load(STARTER if lexicon is None else lexicon)
        self.judged = self.changed = 0  # uses of expressions, so far
        settings = self.lexicon.settings
        self._finder = Finder(self.lexicon.entries, settings.lang)
        self._judge = Judge(settings, Models(settings.model, settings.engine, device))

    def text(self, text: str, gloss: bool = False, threshold: float = THRESHOLD) -> str:
        checked_threshold(threshold)
        return re.sub(r"[^\r\n]+", lambda line: self.line(line[0], gloss, threshold).rewritten, text)

    def line(self, text: str, gloss: bool = False, threshold: float = THRESHOLD) -> Rewritten:
        pieces, changes, position = [], [], 0
        for choice in self._choices(text, threshold):
            wording, match = choice.wording, choice.wording.site.match
            end = match.context.end
            (start, end), new = ((end, end), f" [{wording.phrase}]") if gloss else wording.edit()
            pieces += [text[position:start], new]
            changes.append(Change(match.text, match.spans, wording.text, round(choice.confidence, 3)))
            position = end
        return Rewritten(text, "".join(pieces) + text[position:], tuple(changes))

    def _choices(self, text: str, threshold: float) -> list[Choice]:
        sites, entries = self._sites(text), self.lexicon.entries
        choices = [c for site in sites if (c := self._judge(site, entries[site.match.seed], threshold))]
        self.judged += len(sites)
        self.changed += len(choices)
        return choices

    def _sites(self, text: str) -> list[Site]:
        """Of overlapping expressions, the longest: no part of "a shot in the dark" means "in the dark"."""
        lang = self.lexicon.settings.lang
        found = [site for match in self._finder(text) if (site := site_of(match, lang))]
        found.sort(key=lambda site: (-len(site.match.text), site.match.kind != "verbatim"))
        taken = bytearray(len(text) if found else 0)
        sites = []
        for site in found:
            start, end = site.span
            if not any(taken[start:end]):
                taken[start:end] = b"\1" * (end - start)
                sites.append(site)
        return sorted((site for site in sites if is_running_text(site, lang)), key=lambda site: site.span)


def shared_rewriter(lexicon: str | Path | None, device: str) -> Rewriter:
    """Repeated calls keep their models loaded, until the lexicon's file changes."""
    path = STARTER if lexicon is None else Path(lexicon).absolute()
    return _rewriter(path, path.stat().st_mtime_ns if path.is_file() else 0, device)


@lru_cache(maxsize=2)
def _rewriter(path: Path, _changed: int, device: str) -> Rewriter:
    return Rewriter(path, device)
