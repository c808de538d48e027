"""What `rewrite` and `check` do with their files: print text, records, patches or findings, or write."""

import os
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any

from unidiom.cli.config import choices
from unidiom.cli.options import print_json
from unidiom.cli.reports import REPORTS
from unidiom.errors import UnidiomError
from unidiom.progress import log, track
from unidiom.rewrite.calls import shared_rewriter
from unidiom.rewrite.documents.baseline import Baseline
from unidiom.rewrite.documents.document import Document, Finding, line_spans
from unidiom.rewrite.documents.files import documents, opened, patch, patch_root, replace_file, whole_document
from unidiom.rewrite.documents.folders import document_paths, suffixes_of
from unidiom.rewrite.documents.formats import format_of, is_boilerplate, needs_its_parser
from unidiom.rewrite.documents.proposals import Proposal, proposals
from unidiom.text.reading import TextFile


class Editor:
    """A file that cannot be read or written is named and passed over. `finish` then raises."""

    def __init__(self, paths: list[str], flags: Mapping[str, Any], gloss: bool = False) -> None:
        self.choices = chosen = choices(flags)
        self.paths, self._unread = document_paths(paths, chosen.exclude, chosen.format == "text")
        self._rewriter = shared_rewriter(
            chosen.lexicon, chosen.device, chosen.lang, chosen.add, chosen.ignore
        )
        self.gloss, self._named = gloss, set(paths)
        self.judged = self.found = self.changed = self._known = 0
        self._failed: set[str] = set()

    def print_revised(self, as_json: bool) -> None:
        for file, document in self._documents():
            findings = self._findings(file, document)
            if as_json:
                for record in _line_records(document, findings):
                    print_json(({"file": file.path} if len(self.paths) > 1 else {}) | record)
            else:
                with self._going_on(file.path):
                    sys.stdout.buffer.write(file.encoded(document.revised(findings)))
            sys.stdout.flush()

    def print_findings(self, output: str) -> int:
        """How many there were, apart from those in the baseline."""
        self._pass_over_boilerplate()
        baseline = self.choices.baseline and Baseline(self.choices.baseline)
        REPORTS[output](self._new(baseline) if baseline else self._listed())
        if self.found or self._unread:
            known = f"; {self._known} more in the baseline" if baseline else ""
            log.info("%d idiom(s) in %d file(s) checked%s", self.found - self._known, len(self._done), known)
        return self.found - self._known

    def update_baseline(self) -> None:
        if not self.choices.baseline:
            raise UnidiomError("--update-baseline needs --baseline FILE, or `baseline` in the config file")
        self._pass_over_boilerplate()
        baseline = Baseline(self.choices.baseline, may_be_new=True)
        listed = list(self._listed())
        baseline.update(self._done, [each for each in listed if each[0] not in self._failed])
        log.info("%s now holds the %d idiom(s) of %d file(s)", baseline.path, self.found, len(self._done))

    def revise_files(self, write: bool) -> None:
        """Replace each file by its revision, or else print the difference."""
        root = patch_root(self.paths)
        for file, document, encoded in self._whole_files("--write" if write else "--diff"):
            path, findings = file.path, self._findings(file, document)
            if not (changes := sum(bool(finding.edits) for finding in findings)):
                continue
            with self._going_on(path):
                old, new = encoded(document.source), encoded(document.revised(findings))
                if write:
                    replace_file(path, old, new)
                    log.info("%s: %d change(s)", path, changes)
                else:
                    sys.stdout.buffer.write(patch(path, root, old, new))
                    sys.stdout.flush()
        if self.changed and not write and root != Path.cwd():
            log.info("apply this patch in %s", root)

    def review_files(self) -> None:
        from unidiom.cli.interactive import Review

        review = Review(self.gloss)
        try:
            for file, document, encoded in self._whole_files("--interactive"):
                found = self._proposals(file, document)
                with self._going_on(file.path):
                    review(file, encoded, found)
                if review.has_quit:
                    break
        finally:
            log.info("saved %d change(s), of %d idiom(s) shown", review.accepted, review.shown)

    def finish(self) -> None:
        if unread := self._unread:
            log.warning("passed over %d file(s) that cannot be parsed: %s", len(unread), suffixes_of(unread))
        if self._failed:
            raise UnidiomError(
                f"passed over {len(self._failed)} of {len(self.paths)} files, which are named above"
            )

    @property
    def _done(self) -> list[str]:
        return [path for path in self.paths if path not in self._failed]

    def _pass_over_boilerplate(self) -> None:
        """A hook names whichever .txt files were changed."""
        for path in [] if self.choices.format else list(filter(is_boilerplate, self.paths)):
            log.info("passed over %s, which is not prose of your own; --format reads it", path)
            self.paths.remove(path)

    def _listed(self) -> Iterator[tuple[str, Proposal]]:
        for file, document in self._documents():
            yield from ((file.path, use) for use in self._proposals(file, document))

    def _new(self, baseline: Baseline) -> Iterator[tuple[str, Proposal]]:
        for path, group in groupby(self._listed(), lambda each: each[0]):
            new = baseline.new(path, found := [use for _, use in group])
            self._known += len(found) - len(new)
            yield from ((path, use) for use in new)

    @contextmanager
    def _going_on(self, path: str) -> Iterator[None]:
        """Only around reading and writing: a model's fault would come back for every file."""
        try:
            yield
        except UnidiomError as error:
            if len(self.paths) == 1:
                raise
            log.error("%s", error)
            self._failed.add(path)

    def _open(self, path: str) -> tuple[TextFile, str]:
        given = self.choices.format if path in self._named or not needs_its_parser(path) else None
        format = given or format_of(path)
        return opened(path, format, self.choices.encoding), format

    def _documents(self) -> Iterator[tuple[TextFile, Document]]:
        for path in self.paths:
            with self._going_on(path):
                file, format = self._open(path)
                yield from ((file, document) for document in documents(file, format))

    def _whole_files(self, flag: str) -> Iterator[tuple[TextFile, Document, Callable[[str], bytes]]]:
        """Each once, with a function that gives the bytes of a text in its place."""
        self.paths = list({_identity(path, flag != "--diff"): path for path in self.paths}.values())
        for path in self.paths:
            with self._going_on(path):
                file, format = self._open(path)
                if path == "-" or Path(path).is_fifo() or Path(path).is_char_device():
                    raise UnidiomError(f"{flag} needs files, and cannot take {file.name}")
                document = whole_document(file, format)
                encoded = _encoder(file)
                if encoded(document.source) != Path(path).read_bytes():
                    fault = "is compressed" if file.is_compressed else "mixes encodings"
                    raise UnidiomError(f"{path} {fault}; {flag} needs plain text, so save it as UTF-8")
                yield file, document, encoded

    def _findings(self, file: TextFile, document: Document) -> list[Finding]:
        return [use.finding for use in self._proposals(file, document)]

    def _proposals(self, file: TextFile, document: Document) -> list[Proposal]:
        path, judged = file.path, self._rewriter.judged
        changes = self._rewriter.changes(document.prose(self.gloss), self.choices.threshold, self.gloss)
        if path != "-" or not sys.stdin.isatty():
            place = f"{path} from line {document.first_line:,}" if document.first_line > 1 else path
            place += f" ({self.paths.index(path) + 1} of {len(self.paths)})" if len(self.paths) > 1 else ""
            changes = track(changes, place, len(document.passages))
        found = list(proposals(document, changes, self._rewriter.lang, self.gloss))
        self.judged += self._rewriter.judged - judged
        self.found += len(found)
        self.changed += sum(bool(use.finding.edits) for use in found)
        return found


def _encoder(file: TextFile) -> Callable[[str], bytes]:
    bom = file.encoded("")
    return lambda text: bom + file.encoded(text)


def _identity(path: str, write: bool) -> object:
    """A write reaches a file's hard links too. A patch does not."""
    if write and os.access(path, os.R_OK):
        return Path(path).stat().st_dev, Path(path).stat().st_ino
    return Path(path).resolve()


def _line_records(document: Document, findings: list[Finding]) -> Iterator[dict[str, Any]]:
    """One for each line. A change that a line break cuts is listed on both lines, with each line's part."""
    changes = defaultdict(list)
    for finding in filter(lambda finding: finding.edits, findings):
        first, last = document.line_index(finding.spans[0][0]), document.line_index(finding.spans[-1][1] - 1)
        for index in range(first, last + 1):
            left, right = document.lines[index]
            on_line = ((start, end) for start, end in finding.spans if start < right and end > left)
            spans = [(max(start, left) - left, min(end, right) - left) for start, end in on_line]
            change = {"expression": finding.expression, "spans": spans, "paraphrase": finding.paraphrase}
            changes[index].append(change | {"confidence": finding.confidence})
    revised = document.revised(findings)
    for index, (old, new) in enumerate(zip(document.lines, line_spans(revised), strict=True)):
        texts = {"text": document.source[slice(*old)], "rewritten": revised[slice(*new)]}
        yield {"line": document.first_line + index, **texts, "changes": changes[index]}
