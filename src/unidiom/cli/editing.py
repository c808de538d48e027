"""What `rewrite` and `check` print for their files: text, records, patches or findings."""

import os
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from unidiom.cli.config import choices
from unidiom.cli.options import print_json
from unidiom.errors import UnidiomError
from unidiom.progress import log, track
from unidiom.rewrite.documents.document import Document, Finding, line_spans
from unidiom.rewrite.documents.files import documents, opened, patch, patch_root, replace_file, whole_document
from unidiom.rewrite.documents.folders import document_paths
from unidiom.rewrite.documents.formats import format_of, is_boilerplate
from unidiom.rewrite.rewriter import Rewriter
from unidiom.text.reading import TextFile


class Editor:
    """A file that cannot be read or written is named and passed over. `finish` then raises."""

    def __init__(self, paths: list[str], flags: Mapping[str, Any], gloss: bool = False) -> None:
        self.choices = chosen = choices(flags)
        self.paths = document_paths(paths, chosen.exclude)
        self.rewriter = Rewriter(
            chosen.lexicon, chosen.device, lang=chosen.lang, add=chosen.add, ignore=chosen.ignore
        )
        self.gloss = gloss
        self.found = self.changed = 0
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

    def print_findings(self, as_json: bool) -> None:
        if not self.choices.format:  # a hook names whichever .txt files were changed
            for path in list(filter(is_boilerplate, self.paths)):
                log.info("passed over %s, which is not prose of your own; --format reads it", path)
                self.paths.remove(path)
        for file, document in self._documents():
            for use in self._findings(file, document):
                if as_json:
                    print_json({"file": file.path} | _finding_record(document, use))
                else:
                    print(f'{file.path}:{use.line}:{use.column}: "{use.text}" → {use.meaning}')
            sys.stdout.flush()
        if self.found:
            log.info("%d idiom(s) in %d file(s) checked", self.found, len(self.paths) - len(self._failed))

    def revise_files(self, write: bool) -> None:
        """Replace each file by its revision, or else print the difference."""
        self.paths = list({_identity(path, write): path for path in self.paths}.values())
        root = patch_root(self.paths)
        for file, document, bom in self._whole_files("--write" if write else "--diff"):
            path, findings = file.path, self._findings(file, document)
            if not (changes := sum(bool(finding.edits) for finding in findings)):
                continue
            with self._going_on(path):
                old = bom + file.encoded(document.source)
                new = bom + file.encoded(document.revised(findings))
                if write:
                    replace_file(path, old, new)
                    log.info("%s: %d change(s)", path, changes)
                else:
                    sys.stdout.buffer.write(patch(path, root, old, new))
                    sys.stdout.flush()
        if self.changed and not write and root != Path.cwd():
            log.info("apply this patch in %s", root)

    def finish(self) -> None:
        if self._failed:
            raise UnidiomError(
                f"passed over {len(self._failed)} of {len(self.paths)} files, which are named above"
            )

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
        format = self.choices.format or format_of(path)
        return opened(path, format, self.choices.encoding), format

    def _documents(self) -> Iterator[tuple[TextFile, Document]]:
        for path in self.paths:
            with self._going_on(path):
                file, format = self._open(path)
                yield from ((file, document) for document in documents(file, format))

    def _whole_files(self, flag: str) -> Iterator[tuple[TextFile, Document, bytes]]:
        for path in self.paths:
            with self._going_on(path):
                file, format = self._open(path)
                if path == "-" or Path(path).is_fifo() or Path(path).is_char_device():
                    raise UnidiomError(f"{flag} needs files, and cannot take {file.name}")
                document = whole_document(file, format)
                if (bom := file.encoded("")) + file.encoded(document.source) != Path(path).read_bytes():
                    fault = "is compressed" if file.is_compressed else "mixes encodings"
                    raise UnidiomError(f"{path} {fault}; {flag} needs plain text, so save it as UTF-8")
                yield file, document, bom

    def _findings(self, file: TextFile, document: Document) -> list[Finding]:
        path = file.path
        changes = self.rewriter.changes(document.prose(self.gloss), self.choices.threshold, self.gloss)
        if path != "-" or not sys.stdin.isatty():
            place = f"{path} from line {document.first_line:,}" if document.first_line > 1 else path
            place += f" ({self.paths.index(path) + 1} of {len(self.paths)})" if len(self.paths) > 1 else ""
            changes = track(changes, place, len(document.passages))
        findings = list(document.findings(changes, self.gloss))
        self.found += len(findings)
        self.changed += sum(bool(finding.edits) for finding in findings)
        return findings


def _identity(path: str, write: bool) -> object:
    """A write reaches a file's hard links too. A patch does not."""
    if write and os.access(path, os.R_OK):
        return Path(path).stat().st_dev, Path(path).stat().st_ino
    return Path(path).resolve()


def _finding_record(document: Document, finding: Finding) -> dict[str, Any]:
    """Its spans count from the start of its line, and run past the end where the idiom does."""
    record = asdict(finding)
    line_start = document.lines[finding.line - document.first_line][0]
    record["spans"] = [(start - line_start, end - line_start) for start, end in finding.spans]
    record["replaceable"] = bool(record.pop("edits"))
    return record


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
