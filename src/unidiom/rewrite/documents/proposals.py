"""A finding as a person reviews it: in its sentence, with each way to change it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from unidiom.rewrite.documents.document import Change, Document, Finding, Offer
from unidiom.rewrite.documents.edits import Edit, edits_between
from unidiom.rewrite.documents.passages import Passage
from unidiom.text.english import article_before, article_for
from unidiom.text.sentences import sentence_spans
from unidiom.text.spans import Span


@dataclass(frozen=True)
class Proposal:
    """Its edits are of the document, and can be applied together with those already `made`."""

    document: Document
    passage: Passage
    change: Change
    finding: Finding
    lang: str

    @property
    def span(self) -> Span:
        return self.finding.spans[0][0], self.finding.spans[-1][1]

    @property
    def message(self) -> str:
        return f'"{self.finding.text}" → {self.finding.meaning}'

    @property
    def sentence(self) -> Span:
        """In the passage's text."""
        start, end = self.change.spans[0][0], self.change.spans[-1][1]
        spans = sentence_spans(self.passage.text.replace("\n", " "), self.lang)
        own = [span for span in spans if span[0] < end and start < span[1]]
        return own[0][0], own[-1][1]

    def offers(self, made: Sequence[Edit] = (), gloss: bool = False) -> list[Offer]:
        """Those that the markup allows, the best first."""
        offers = self.change.offers or [Offer(self.change.meaning, self.change.edits)]
        placed = (self._placed(offer, made, gloss) for offer in offers)
        return list({offer.edits: offer for offer in placed if offer.edits}.values())

    def typed(self, wording: str, made: Sequence[Edit] = (), gloss: bool = False) -> Offer:
        """A person's own words. Only a first capital and the `a` or `an` before them are seen to."""
        start, end, text = self.change.spans[0][0], self.change.spans[-1][1], self.passage.text
        new = wording
        if self.lang == "en" and (article := article_before(text[:start])):
            start = article.start()
            if not re.match(r"(?i)(?:an?|the)\s", wording):
                new = f"{article_for(wording)} {wording}"
        if start == self.sentence[0] and text[start].isupper():
            new = new[0].upper() + new[1:]
        return self._placed(Offer(wording, edits_between(text[start:end], new, start)), made, gloss)

    def _placed(self, offer: Offer, made: Sequence[Edit], gloss: bool) -> Offer:
        start, end = self.passage.span
        beside = [edit for edit in made if start <= edit[0] <= end]
        change = replace(self.change, meaning=offer.wording, edits=offer.edits)
        edits = self.document.edits_for(self.passage, change, beside, gloss)
        return Offer(offer.wording.replace("\n", " "), edits)


def proposals(
    document: Document, changes: Iterable[Sequence[Change]], lang: str, gloss: bool = False
) -> Iterator[Proposal]:
    findings = document.findings(changes := list(changes), gloss)
    for passage, own in zip(document.passages, changes, strict=True):
        yield from (Proposal(document, passage, change, next(findings), lang) for change in own)
