"""What `rewrite` and `check` print for their files: text, records, patches or findings."""

import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from unidiom.cli.config import choices
from unidiom.cli.options import print_json
from unidiom.errors import UnidiomError
from unidiom.progress import log, track
from unidiom.rewrite.documents import Document, Finding, line_spans
from unidiom.rewrite.files import documents, patch, replace_file
from unidiom.rewrite.formats import document_paths, format_of, parsed
from unidiom.rewrite.rewriter import Rewriter
from unidiom.text.reading import TextFile, read_whole


class Editor:
    def __init__(self, paths: list[str], flags: Mapping[str, Any], gloss: bool = False) -> None:
        self.choices = chosen = choices(flags)
        self.paths = document_paths(paths, chosen.exclude)
        self.rewriter = Rewriter(
            chosen.lexicon, chosen.device, lang=chosen.lang, add=chosen.add, ignore=chosen.ignore
        )
        self.gloss = gloss
        self.changed = 0

    def print_revised(self, as_json: bool) -> None:
        for path in self.paths:
            file = TextFile(path, self.choices.encoding)
            for document, findings in self._read(file):
                if as_json:
                    for record in _line_records(document, findings):
                        print_json(({"file": path} if len(self.paths) > 1 else {}) | record)
                else:
                    sys.stdout.buffer.write(file.encoded(document.revised(findings)))
                sys.stdout.flush()

    def print_findings(self, as_json: bool) -> int:
        found = 0
        for path in self.paths:
            for document, findings in self._read(TextFile(path, self.choices.encoding)):
                for use in findings:
                    if as_json:
                        print_json({"file": path} | _finding_record(document, use))
                    else:
                        print(f'{path}:{use.line}:{use.column}: "{use.text}" → {use.meaning}')
                found += len(findings)
                sys.stdout.flush()
        if found:
            log.info("%d idiom(s) in %d file(s) checked", found, len(self.paths))
        return found

    def revise_files(self, write: bool) -> None:
        """Replace each file by its revision, or else print the difference."""
        flag = "--write" if write else "--diff"
        if stream := next((path for path in self.paths if path == "-" or not Path(path).is_file()), None):
            raise UnidiomError(f"{flag} needs files, and cannot take {TextFile(stream).name}")
        for path in {Path(path).resolve(): path for path in self.paths}.values():
            whole = read_whole(path, self.choices.encoding)
            if (old := whole.encoded(whole.text)) != Path(path).read_bytes():
                fault = "is compressed" if whole.is_compressed else "mixes encodings"
                raise UnidiomError(f"{path} {fault}; {flag} needs plain text, so save it as UTF-8")
            document = parsed(whole.text, self._format(path))
            findings = self._findings(document, path)
            if (new := whole.encoded(document.revised(findings))) == old:
                continue
            if write:
                replace_file(path, old, new)
                log.info("%s: %d change(s)", path, sum(bool(finding.edits) for finding in findings))
            else:
                sys.stdout.buffer.write(patch(path, old, new))
                sys.stdout.flush()

    def _format(self, path: str | Path) -> str:
        return self.choices.format or format_of(path) or "text"

    def _read(self, file: TextFile) -> Iterator[tuple[Document, list[Finding]]]:
        for document in documents(file, self._format(file.path)):
            yield document, self._findings(document, str(file.path))

    def _findings(self, document: Document, path: str) -> list[Finding]:
        changes = self.rewriter.changes(document.prose, self.choices.threshold, quotations=self.gloss)
        if path != "-" or not sys.stdin.isatty():
            place = f"{path} from line {document.first_line:,}" if document.first_line > 1 else path
            place += f" ({self.paths.index(path) + 1} of {len(self.paths)})" if len(self.paths) > 1 else ""
            changes = track(changes, place, len(document.passages))
        findings = list(document.findings(changes, self.gloss))
        self.changed += sum(bool(finding.edits) for finding in findings)
        return findings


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
        for index in range(
            finding.line - document.first_line, document.line_index(finding.spans[-1][1] - 1) + 1
        ):
            left, right = document.lines[index]
            spans = [
                (max(a, left) - left, min(b, right) - left)
                for a, b in finding.spans
                if a < right and b > left
            ]
            change = {"expression": finding.expression, "spans": spans, "paraphrase": finding.paraphrase}
            changes[index].append(change | {"confidence": finding.confidence})
    revised = document.revised(findings)
    for index, (old, new) in enumerate(zip(document.lines, line_spans(revised), strict=True)):
        texts = {"text": document.source[slice(*old)], "rewritten": revised[slice(*new)]}
        yield {"line": document.first_line + index, **texts, "changes": changes[index]}
