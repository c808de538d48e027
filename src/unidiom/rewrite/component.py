"""The spaCy component: `nlp.add_pipe("unidiom")`. spaCy imports this module through an entry point."""

import os
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import minibatch

from unidiom.rewrite.judging.threshold import THRESHOLD, checked_threshold


@Language.factory(
    "unidiom",
    assigns=["doc.spans"],
    default_config={
        "spans_key": "idioms",
        "threshold": THRESHOLD,
        "add": [],
        "ignore": [],
        "lexicon": None,
        "device": "auto",
    },
)
class Idioms:
    """Fills `doc.spans[spans_key]`. A span's label is its headword; it has `_.meaning` and `_.confidence`."""

    def __init__(
        self,
        nlp: Language,
        name: str,
        spans_key: str,
        threshold: float,
        add: list[str],
        ignore: list[str],
        lexicon: str | None,
        device: str,
    ) -> None:
        from unidiom.rewrite.calls import shared_rewriter

        self.name, self._key, self._threshold = name, spans_key, checked_threshold(threshold)
        # Only the choices are kept, so that a pipeline can be sent to other processes.
        self._rewriter = partial(shared_rewriter, lexicon, device, nlp.lang or "en", add, ignore)
        self._rewriter()  # a mistake in them shows now
        self._settle()

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._settle()

    def _settle(self) -> None:
        """Not on import: spaCy imports this module for every pipeline, and others may want these names."""
        self._process = os.getpid()
        for extension in ("meaning", "confidence"):
            if not Span.has_extension(extension):
                Span.set_extension(extension, default=None)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        from unidiom.rewrite.documents.document import Document

        if os.getpid() != self._process and (torch := sys.modules.get("torch")):
            torch.set_num_threads(1)  # a forked worker would wait for ever on its parent's threads
        for batch in minibatch(docs, batch_size):
            documents = [Document(doc.text) for doc in batch]
            prose = [text for document in documents for text in document.prose(quotations=True)]
            changes = self._rewriter().changes(prose, self._threshold)
            for doc, document in zip(batch, documents, strict=True):
                doc.spans[self._key] = []
                for use in document.findings(islice(changes, len(document.passages))):
                    start, end = use.spans[0][0], use.spans[-1][1]
                    span = doc.char_span(start, end, label=use.headword, alignment_mode="expand")
                    span._.meaning, span._.confidence = use.meaning, use.confidence
                    doc.spans[self._key].append(span)
                yield doc
