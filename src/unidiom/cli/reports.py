"""The forms in which `check` prints its findings."""

import json
import os
from collections.abc import Callable, Iterable
from dataclasses import asdict
from importlib import metadata
from pathlib import Path
from typing import Any
from urllib.parse import quote

from unidiom.cli.options import print_json
from unidiom.rewrite.documents.document import Document
from unidiom.rewrite.documents.folders import project_of
from unidiom.rewrite.documents.proposals import Proposal

Listed = Iterable[tuple[str, Proposal]]  # each with its file

_RULE = {
    "id": "idiom",
    "shortDescription": {"text": "An idiom"},
    "fullDescription": {"text": "An idiom, which some readers will not understand."},
    "help": {"text": "Use the plain wording, or list the idiom under `ignore` in unidiom.toml."},
}


def _text(listed: Listed) -> None:
    for path, use in listed:
        print(f"{path}:{use.finding.line}:{use.finding.column}: {use.message}", flush=True)


def _json(listed: Listed) -> None:
    """Spans count from the start of the line, and run past its end where the idiom does."""
    for path, use in listed:
        record = asdict(use.finding)
        line_start = use.span[0] - use.finding.column + 1
        record["spans"] = [(start - line_start, end - line_start) for start, end in use.finding.spans]
        record["replaceable"] = bool(record.pop("edits"))
        print_json({"file": path} | record, flush=True)


def _github(listed: Listed) -> None:
    """Workflow commands, which become annotations. Only one on a single line may have columns."""
    root = project_of(Path.cwd())
    for path, use in listed:
        (line, column), (last, end) = map(use.document.line_and_column, use.span)
        file = _escaped(_from_root(path, root).as_posix(), ":,")
        extent = f"col={column},endColumn={end - 1}" if line == last else f"endLine={last}"
        print(
            f"::warning file={file},line={line},{extent},title=unidiom::{_escaped(use.message)}", flush=True
        )


def _escaped(text: str, also: str = "") -> str:
    return text.translate({ord(character): quote(character) for character in "%\r\n" + also})


def _sarif(listed: Listed) -> None:
    root = project_of(Path.cwd())
    run = {
        "tool": {"driver": {"name": "unidiom", "version": metadata.version("unidiom"), "rules": [_RULE]}},
        "originalUriBaseIds": {"SRCROOT": {"uri": root.as_uri().removesuffix("/") + "/"}},
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": [_result(_from_root(path, root), use) for path, use in listed],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    print(json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=1))


def _result(path: Path, use: Proposal) -> dict[str, Any]:
    relative = {"uri": quote(os.fsencode(path.as_posix())), "uriBaseId": "SRCROOT"}
    file = {"artifactLocation": {"uri": path.as_uri()} if path.is_absolute() else relative}
    replacements = [
        {"deletedRegion": _region(use.document, start, end), "insertedContent": {"text": new}}
        for start, end, new in use.finding.edits
    ]
    return {
        "ruleId": _RULE["id"],
        "level": "warning",
        "message": {"text": use.message},
        "locations": [{"physicalLocation": file | {"region": _region(use.document, *use.span)}}],
        "fixes": [{"artifactChanges": [file | {"replacements": replacements}]}] if replacements else [],
        "properties": {"headword": use.finding.headword, "confidence": use.finding.confidence},
    }


def _region(document: Document, start: int, end: int) -> dict[str, int]:
    places = *document.line_and_column(start), *document.line_and_column(end)
    return dict(zip(("startLine", "startColumn", "endLine", "endColumn"), places, strict=True))


def _from_root(path: str, root: Path) -> Path:
    """A CI service names files from the top of the repository, wherever the command ran."""
    file = Path(path).resolve()
    return file.relative_to(root) if file.is_relative_to(root) else file


REPORTS: dict[str, Callable[[Listed], None]] = {
    "text": _text,
    "json": _json,
    "github": _github,
    "sarif": _sarif,
}
