"""CoNLL-U, and PARSEME's .cupt, which adds a column of multiword expressions."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from unidiom.errors import UnidiomError
from unidiom.text.reading import Line, TextFile
from unidiom.text.spans import Span

MAX_SENTENCE_LINES = 20_000

MWE_COLUMN = "PARSEME:MWE"
_CONLLU = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
_HEADER = "# global.columns ="
_ID = re.compile(r"[0-9]{1,9}(?:[-.][0-9]{1,9})?")
_CODE = re.compile(r"([0-9]{1,9})(?::([^\s:;]+))?")


class Annotation(NamedTuple):
    """One expression in a sentence. Positions count tokens from 0: empty nodes, but not ranges."""

    positions: tuple[int, ...]
    category: str


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence's layers, an item a token, and its lines as they were read."""

    line: int  # that of its first row
    ids: tuple[str, ...]
    forms: tuple[str, ...]
    lemmas: tuple[str, ...]  # the form, where the file has none
    tags: tuple[str, ...]
    features: tuple[str, ...]
    heads: tuple[int, ...]  # positions; -1 for the root, and where the file has none
    relations: tuple[str, ...]
    annotations: tuple[Annotation, ...]
    lines: tuple[Line, ...]
    columns: tuple[str, ...]

    def surface(self) -> tuple[str, list[Span]]:
        """The sentence as text, and each token's span in it. The tokens of a range share its span."""
        rows = [line.text.split("\t") for line in self.lines if _is_row(line.text)]
        place, form = self.columns.index("ID"), self.columns.index("FORM")
        pieces: list[str] = []
        piece_of_token, in_range = [], 0
        for cells in rows:
            first, is_range, last = cells[place].partition("-")
            if is_range or not in_range:
                pieces.append("" if "." in first or cells[form] == "_" else cells[form])
            if is_range:
                in_range = max(0, int(last) - int(first) + 1)
            else:
                if in_range and "." not in first:
                    in_range -= 1
                piece_of_token.append(len(pieces) - 1)
        written = (line.text.partition("=")[2].strip() for line in self.lines if _is_text(line.text))
        text = next(written, "")
        if "".join(text.split()) != "".join("".join(pieces).split()) or not (spans := _spans(text, pieces)):
            text = " ".join(filter(None, pieces))
            spans = _spans(text, pieces)
        return text, [spans[piece] for piece in piece_of_token]

    def formatted(self, annotations: Iterable[Annotation]) -> str:
        """The lines as they were read, with other annotations. CoNLL-U gains the column."""
        codes = defaultdict(list)
        for number, (positions, category) in enumerate(sorted(annotations), 1):
            for position in positions:
                codes[position].append(f"{number}:{category}" if position == positions[0] else str(number))
        columns = self.columns if MWE_COLUMN in self.columns else (*self.columns, MWE_COLUMN)
        place, id_place = columns.index(MWE_COLUMN), columns.index("ID")
        written, position = [], 0
        if columns != self.columns and self.lines[0].number == 1 and not _is_header(self.lines[0].text):
            written.append(f"{_HEADER} {' '.join(columns)}" + (self.lines[0].ending or "\n"))
        for _, text, ending in self.lines:
            if _is_row(text):
                cells = text.rstrip().split("\t")
                is_token = "-" not in cells[id_place]
                cells[place : place + 1] = [";".join(codes[position]) or "*" if is_token else "*"]
                text, position = "\t".join(cells), position + is_token
            elif _is_header(text) and MWE_COLUMN not in text:
                text += f" {MWE_COLUMN}"
            written.append(text + ending)
        return "".join(written)


def _is_row(text: str) -> bool:
    return bool(text) and text[0] != "#" and not text.isspace()


def _is_header(text: str) -> bool:
    return text.startswith(_HEADER)


def _is_text(text: str) -> bool:
    return text.startswith(("# text =", "# text="))


def _spans(text: str, pieces: Sequence[str]) -> list[Span]:
    spans, end = [], 0
    for piece in pieces:
        if (start := text.find(piece, end)) < 0:
            return []
        end = start + len(piece)
        spans.append((start, end))
    return spans


def is_conllu(path: str | Path) -> bool:
    """Judge by the name, compressed or not."""
    return any(suffix.lower() in (".cupt", ".conllu", ".conllup") for suffix in Path(path).suffixes[-2:])


def read_cupt(path: str | Path, encoding: str | None = None) -> list[Sentence]:
    file = TextFile(path, encoding)
    if not (read := list(sentences(file))):
        raise UnidiomError(f"{file.name} holds no sentences; give a .cupt or CoNLL-U file")
    return read


def read_annotated(path: str | Path, encoding: str | None = None) -> list[Sentence]:
    """A file to learn from, or to score against."""
    read = read_cupt(path, encoding)
    if not any(sentence.annotations for sentence in read):
        raise UnidiomError(
            f"{path} has no annotated expression; give a .cupt file whose last column has some"
        )
    return read


def sentences(file: TextFile) -> Iterator[Sentence]:
    """Stream a file's sentences. Between them, they hold every line of it."""
    columns: tuple[str, ...] = ()
    for lines in _blocks(file):
        for number, text, _ in lines:
            if _is_header(text):
                columns = tuple(text[len(_HEADER) :].upper().split())
                if not {"ID", "FORM"} <= set(columns):
                    raise file.error(number, "global.columns must name ID and FORM")
            elif _is_row(text):
                columns = columns or (_CONLLU if text.rstrip().count("\t") == 9 else (*_CONLLU, MWE_COLUMN))
                break
        yield _parse(file, lines, columns)


def _blocks(file: TextFile) -> Iterator[list[Line]]:
    finished: list[Line] = []  # held back, to take along the blank lines and comments that end the file
    block: list[Line] = []
    has_rows = False
    for line in file:
        if line.text.startswith("\ufeff"):  # files joined with `cat`
            line = line._replace(text=line.text[1:])
        if len(block) > MAX_SENTENCE_LINES:
            raise file.error(
                line.number, f"over {MAX_SENTENCE_LINES:,} lines in a sentence; end each with a blank line"
            )
        block.append(line)
        if _is_row(line.text):
            if finished:
                yield finished
            finished, has_rows = [], True
        elif has_rows and not line.text.strip():
            finished, block, has_rows = block, [], False
    if finished or has_rows:
        yield finished + block


def _parse(file: TextFile, lines: list[Line], columns: tuple[str, ...]) -> Sentence:
    id_place = columns.index("ID")
    rows: list[list[str]] = []
    numbers, starts, expected = [], [0], 1
    for number, text, _ in lines:
        if not _is_row(text):
            continue
        cells = text.rstrip().split("\t")
        if len(cells) != len(columns):
            raise file.error(number, f"{len(cells)} columns, not {len(columns)}; part them with single tabs")
        name = cells[id_place]
        if name == str(expected):
            expected += 1
        elif name == "1":  # PARSEME's Turkish joins sentences, and numbers each from 1
            starts.append(len(rows))
            expected = 2
        elif name.isdigit() or not _ID.fullmatch(name):
            raise file.error(number, f"the ID is {name!r}, not {expected}; number the tokens in order")
        elif "-" in name:
            if MWE_COLUMN in columns and cells[columns.index(MWE_COLUMN)] not in ("*", "_"):
                raise file.error(number, f"the range {name} is annotated; annotate its tokens instead")
            continue
        rows.append(cells)
        numbers.append(number)
    if not rows:
        raise file.error(lines[-1].number, "a sentence without tokens ends here; remove it")
    layers = defaultdict(lambda: ("_",) * len(rows), zip(columns, zip(*rows, strict=True), strict=True))
    forms, lemmas = layers["FORM"], layers["LEMMA"]
    if "_" in lemmas:
        lemmas = tuple(form if lemma == "_" else lemma for form, lemma in zip(forms, lemmas, strict=True))
    heads: list[int] = []
    for start, stop in pairwise([*starts, len(rows)]):
        position_of = dict(zip(layers["ID"][start:stop], range(start, stop), strict=True))
        heads += [position_of.get(head, -1) for head in layers["HEAD"][start:stop]]
    for head in set(layers["HEAD"]).difference(layers["ID"], ("0", "_", "-")):
        if not _ID.fullmatch(head):
            number = numbers[layers["HEAD"].index(head)]
            raise file.error(number, f"HEAD is {head!r}; write a token's ID, 0 or _")
    return Sentence(
        line=next(line.number for line in lines if _is_row(line.text)),
        ids=layers["ID"],
        forms=forms,
        lemmas=lemmas,
        tags=layers["UPOS"],
        features=layers["FEATS"],
        heads=tuple(heads),
        relations=layers["DEPREL"],
        annotations=_annotations(file, numbers, layers[MWE_COLUMN]),
        lines=tuple(lines),
        columns=columns,
    )


def _annotations(file: TextFile, numbers: list[int], cells: Sequence[str]) -> tuple[Annotation, ...]:
    if cells.count("*") == len(cells):
        return ()
    positions: dict[int, dict[int, None]] = defaultdict(dict)
    categories = {}
    for position, cell in enumerate(cells):
        if cell in ("*", "_"):
            continue
        for code in cell.split(";"):
            if not (parts := _CODE.fullmatch(code.strip())):
                raise file.error(
                    numbers[position], f"{MWE_COLUMN} is {cell!r}; write *, 1:VID, 1 or 1;2:LVC.full"
                )
            positions[int(parts[1])][position] = None
            if parts[2]:
                categories[int(parts[1])] = parts[2]
    for name, found in positions.items():
        if name not in categories:
            raise file.error(numbers[min(found)], f"expression {name} has no category; write {name}:VID, say")
    return tuple(sorted(Annotation(tuple(found), categories[name]) for name, found in positions.items()))
