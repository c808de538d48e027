"""`unidiom rewrite`."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from unidiom.cli.options import Device, Encoding, Json, print_json
from unidiom.rewrite import THRESHOLD

if TYPE_CHECKING:
    from unidiom.text.reading import Line, TextFile


def rewrite(
    files: Annotated[list[str] | None, Argument(help="Text files.", show_default="standard input")] = None,
    lexicon: Annotated[
        Path | None,
        Option(help="A lexicon from `unidiom build`.", show_default="the English starter lexicon"),
    ] = None,
    gloss: Annotated[
        bool, Option("--gloss", help="Keep each expression, and explain it in brackets.")
    ] = False,
    threshold: Annotated[float, Option(help="The least confidence for a change, from 0 to 1.")] = THRESHOLD,
    as_json: Json = False,
    encoding: Encoding = None,
    device: Device = "auto",
) -> None:
    """Put a text's idioms in plain words, and leave everything else as it is."""
    from unidiom.rewrite.rewriter import Rewriter, checked_threshold
    from unidiom.text.reading import TextFile

    checked_threshold(threshold)
    rewriter = Rewriter(lexicon, device)
    paths = files or ["-"]
    for path in paths:
        file, is_stream = TextFile(path, encoding), not Path(path).is_file()
        line = None
        for line in file:
            rewritten = rewriter.text(line.text, gloss, threshold)
            if as_json:
                changes = [asdict(change) for change in next(rewriter.changes([line.text], threshold))]
                record = {"line": line.number, "text": line.text, "rewritten": rewritten, "changes": changes}
                print_json(({"file": path} if len(paths) > 1 else {}) | record)
            else:
                sys.stdout.buffer.write(_encoded(rewritten, line, file))
            if is_stream:
                sys.stdout.flush()
        if line is None and not as_json:
            sys.stdout.buffer.write(file.bom)


def _encoded(text: str, line: "Line", file: "TextFile") -> bytes:
    """In the file's own encoding, with its byte order mark and line ending."""
    try:
        return (file.bom if line.number == 1 else b"") + (text + line.ending).encode(file.encoding)
    except UnicodeEncodeError:
        message = f"its paraphrase cannot be written in {file.encoding}; save the file as UTF-8"
        raise file.error(line.number, message) from None
