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

_FORMATS = ("auto", "text", "conllu")
_FIELDS = ("line", "seed", "text", "spans", "score", "kind", "fillers")  # of a match, for --json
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
    from unidiom.text.decoding import encoding_of
    from unidiom.text.reading import TextFile

    if file_format not in _FORMATS:
        raise UnidiomError(unknown("format", file_format, _FORMATS))
    # Seeds typed in UTF-8 may go with a text in any encoding.
    typed = b"".join(TextFile(seeds).chunks()) if encoding and seeds.is_file() else None
    is_unicode = typed and encoding_of(typed, str(seeds)) != "cp1252"
    listed = read_seeds(seeds, None if is_unicode else encoding, lang)
    finder = Finder(listed, lang, mode, max_gap=max_gap, min_score=min_score, encoder=_load(encoder, device))
    paths = files or ["-"]
    in_colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    match = None
    for path in paths:
        conllu = is_conllu(path) if file_format == "auto" else file_format == "conllu"
        skipped: Counter[str] = Counter()
        file = TextFile(path, encoding, None if conllu else skipped)  # a blanked row would end its sentence
        is_stream = not Path(path).is_file()
        for match in finder.scan_file(file, conllu):
            if as_json:
                record = {"file": path} if len(paths) > 1 else {}
                record |= {field: getattr(match, field) for field in _FIELDS}
                print_json(record | {"sentence": match.context.text} if conllu else record)
            else:
                place = f"{path}:{match.line}" if len(paths) > 1 else match.line
                print(place, match.seed, match.kind, f"{match.score:.2f}", _shown(match, in_colour), sep="\t")
            if is_stream:
                sys.stdout.flush()
        for reason, count in skipped.items():
            log.warning("%s: skipped %d line(s) %s", file.name, count, reason)
    if match is None:
        first = listed[0] if isinstance(listed[0], str) else listed[0].text
        log.info("no match for the %d seed(s), of which the first reads %r", len(listed), first)


def _load(encoder: str | None, device: str) -> "Encoder | None":
    if encoder is None:
        return None
    from unidiom.lm.sentences import SentenceEncoder

    return SentenceEncoder(encoder, device)


def _shown(match: "Match", in_colour: bool) -> str:
    opening, closing = ("\x1b[1;33m", "\x1b[0m") if in_colour else "[]"
    text = match.context.text
    position, stop = max(0, match.context.start - _AROUND), match.context.end + _AROUND

    def plain(start: int, end: int) -> str:
        return _UNPRINTABLE.sub(" ", text[start:end])

    shown = "…" if position else ""
    for start, end in match.spans:
        shown += plain(position, start) + opening + plain(start, end) + closing
        position = end
    return shown + plain(position, stop) + ("…" if stop < len(text) else "")


def tag(
    test: Annotated[str, Argument(help="The .cupt or CoNLL-U file to tag.")],
    train: Annotated[Path, Option(help="The .cupt file to learn expressions from.")],
    dev: Annotated[
        Path | None, Option(help="A .cupt file to choose thresholds on.", show_default="from --train")
    ] = None,
    method: Annotated[str, Option(help="best, asmr (the paper's) or lookup (a baseline).")] = "best",
    mode: Annotated[
        str | None, Option(help="For asmr: exact, fuzzy or combined.", show_default="exact")
    ] = None,
    encoder: EncoderName = None,
    device: Device = "auto",
    encoding: Encoding = None,
) -> None:
    """Learn expressions from a PARSEME file, and print another with its last column filled."""
    from unidiom.find.tagging import learner
    from unidiom.text.cupt import read_annotated, read_cupt

    learn = learner(method)
    if method != "asmr" and (mode or encoder):
        raise UnidiomError("--mode and --encoder are settings of the paper's method; add --method asmr")
    untagged = read_cupt(test, encoding)  # all of it, so that a bad row leaves no half-written result
    known, held = read_annotated(train, encoding), dev and read_annotated(dev, encoding)
    settings = {"mode": mode or "exact", "encoder": _load(encoder, device)} if method == "asmr" else {}
    tagged = learn(known, held, **settings)(untagged)
    for sentence, annotations in zip(untagged, tagged, strict=True):
        sys.stdout.buffer.write(sentence.formatted(annotations).encode())  # as bytes, to keep line endings
    sys.stdout.buffer.flush()


def score_cupt(
    gold: Annotated[Path, Argument(help="The annotated .cupt file.")],
    system: Annotated[str, Argument(help="The same sentences, as a system tagged them.")],
    train: Annotated[
        Path | None, Option(help="Adds the seen, unseen, variant and identical subsets.")
    ] = None,
    dev: Annotated[Path | None, Option(help="Counts as seen too, as it does since PARSEME 1.2.")] = None,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """PARSEME's MWE-based and token-based precision, recall and F."""
    from unidiom.evaluate.cupt import score_files

    scores = score_files(gold, system, *filter(None, (train, dev)), encoding=encoding)
    if as_json:
        fields = ("precision", "recall", "f", "correct", "predicted", "gold")
        print_json({name: {field: getattr(row, field) for field in fields} for name, row in scores.items()})
        return
    print(f"{'':14}{'P':>7}{'R':>7}{'F':>7}{'correct':>9}{'predicted':>11}{'gold':>7}")
    for name, row in scores.items():
        label = {"mwe": "MWE-based", "token": "token-based"}.get(name, name)
        shares = "".join(f"{100 * share:7.2f}" for share in (row.precision, row.recall, row.f))
        print(f"{label:14}{shares}{row.correct:9}{row.predicted:11}{row.gold:7}")
