"""`unidiom find`, `unidiom tag` and `unidiom score cupt`."""

import os
import re
import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from unidiom.cli.options import Device, Encoding, Json, Lang, print_json
from unidiom.errors import UnidiomError, unknown
from unidiom.progress import log

if TYPE_CHECKING:
    from unidiom.find.finder import Match
    from unidiom.find.rank import Encoder

_FORMATS = {"auto": None, "text": False, "conllu": True}
_AROUND = 50  # characters shown on each side of a match
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")

EncoderName = Annotated[
    str | None, Option("--encoder", help="A sentence-transformers model, for ASMR's semantic layer.")
]


def find(
    seeds: Annotated[Path, Option(help="Expressions, one a line, or a .cupt file that annotates some.")],
    files: Annotated[
        list[str] | None, Argument(help="Text, CoNLL-U or .cupt.", show_default="standard input")
    ] = None,
    mode: Annotated[str, Option(help="variants, exact, fuzzy or combined.")] = "variants",
    lang: Lang = "en",
    max_gap: Annotated[int, Option(help="The most words that may be inserted in an expression.")] = 4,
    min_score: Annotated[float, Option(help="Leave out matches that score under this, from 0 to 1.")] = 0.0,
    file_format: Annotated[str, Option("--format", help="text, conllu, or auto: by file name.")] = "auto",
    encoder: EncoderName = None,
    device: Device = "auto",
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Find expressions, with their inflected, gapped, reordered and punned variants."""
    from unidiom.find.finder import Finder
    from unidiom.find.seeds import read_seeds
    from unidiom.text.cupt import is_conllu
    from unidiom.text.reading import TextFile

    if file_format not in _FORMATS:
        raise UnidiomError(unknown("format", file_format, _FORMATS))
    listed = read_seeds(seeds)
    finder = Finder(listed, lang, mode, max_gap=max_gap, min_score=min_score, encoder=_load(encoder, device))
    paths = files or ["-"]
    in_colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    for path in paths:
        conllu = is_conllu(path) if file_format == "auto" else _FORMATS[file_format]
        skipped: Counter[str] = Counter()
        file = TextFile(path, encoding, None if conllu else skipped)  # a blanked row would end its sentence
        is_stream = not Path(path).is_file()
        for match in finder.scan_file(file, conllu):
            if as_json:
                source = {"file": path} if len(paths) > 1 else {}
                print_json(source | _record(match) | ({"sentence": match.context.text} if conllu else {}))
            else:
                place = f"{path}:{match.line}" if len(paths) > 1 else match.line
                print(place, match.seed, match.kind, f"{match.score:.2f}", _shown(match, in_colour), sep="\t")
            if is_stream:
                sys.stdout.flush()
        for reason, count in skipped.items():
            log.warning("%s: skipped %d line%s (%s)", file.name, count, "s" * (count > 1), reason)


def _load(encoder: str | None, device: str) -> "Encoder | None":
    if encoder is None:
        return None
    from unidiom.lm.sentences import SentenceEncoder

    return SentenceEncoder(encoder, device)


def _record(match: "Match") -> dict:
    return {
        name: getattr(match, name) for name in ("line", "seed", "text", "spans", "score", "kind", "fillers")
    }


def _shown(match: "Match", in_colour: bool) -> str:
    opening, closing = ("\x1b[1;33m", "\x1b[0m") if in_colour else "[]"
    text = match.context.text
    position, stop = max(0, match.context.start - _AROUND), match.context.end + _AROUND

    def plain(start: int, end: int) -> str:
        return _UNPRINTABLE.sub(" ", text[start:end])

    shown = "…" * (position > 0)
    for start, end in match.spans:
        shown += plain(position, start) + opening + plain(start, end) + closing
        position = end
    return shown + plain(position, stop) + "…" * (stop < len(text))
