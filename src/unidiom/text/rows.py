"""Rows of a CSV or TSV file, however a spreadsheet saved it."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product
from pathlib import Path

from unidiom.errors import UnidiomError
from unidiom.text.reading import MAX_LINE_BYTES, Line, TextFile

_HEADER_WITHIN = 20  # lines that are not blank; titles and notes may stand above it
_COMMENT = re.compile(r'\s*"?#')
_QUOTED_CELL = re.compile(r'(?<![^\t\n])"(?:[^"\t]|"")*+"(?![^\t\n])')
_NEEDLESSLY_QUOTED = re.compile(r'(?<![^\t\n])"[^",;\t\n]+"(?![^\t\n])')


@dataclass(frozen=True, slots=True)
class Row:
    file: TextFile
    line: int
    cells: dict[str, str]
    has_header: bool = True

    def __getitem__(self, column: str) -> str:
        return self.cells[column]

    def error(self, message: str) -> UnidiomError:
        return self.file.error(self.line, message)

    def number(self, column: str) -> float:
        """A score. Scores are small, so a comma in one can only be a decimal comma."""
        text = self[column].strip().replace(",", ".").replace("−", "-")
        if not re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", text):
            raise self.error(f"{column} is {self[column]!r}, which is not a number")
        return float(text)


def plain_name(name: str) -> str:
    """The spelling in which the names of columns are compared."""
    return re.sub(r"[\W_]", "", name).casefold()


def _is_quoted_tsv(lines: Sequence[Line]) -> bool:
    """Tell a spreadsheet's quotation marks from the text's own, which most programs write as they are.

    A spreadsheet leaves none outside a quoted cell, and quotes either what needs it or the header too.
    """
    text = "\n".join(line.text for line in lines)
    return '"' not in _QUOTED_CELL.sub("", text) and (
        '"' in lines[0].text or not _NEEDLESSLY_QUOTED.search(text)
    )


def split_rows(file: TextFile, lines: Sequence[Line], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """The cells of each row that is not blank, with the number of its first line."""
    csv.field_size_limit(MAX_LINE_BYTES)
    reader = csv.reader(
        (line.text + "\n" for line in lines),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if delimiter != "\t" or _is_quoted_tsv(lines) else csv.QUOTE_NONE,
        skipinitialspace=f"{delimiter} " in lines[0].text,
        strict=True,
    )
    start = 0
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                yield lines[start].number, cells
            start = reader.line_num
    except csv.Error:
        message = (
            "a quotation mark opens a cell and does not end it; quote the whole cell, and double those in it"
        )
        raise file.error(lines[start].number, message) from None


def _header(
    lines: Sequence[Line], columns: Sequence[str], name_of: Callable[[str], str]
) -> tuple[int, str, list[str]] | None:
    """Its place among the lines, its delimiter and its names."""
    filled = islice((place for place, line in enumerate(lines) if line.text.strip()), _HEADER_WITHIN)
    for start, delimiter in product(filled, ",;\t|"):
        cells = next(csv.reader([lines[start].text[:10_000]], delimiter=delimiter, skipinitialspace=True))
        if set(map(plain_name, columns)) <= set(header := list(map(name_of, cells))):
            return start, delimiter, header
    return None


def read_rows(
    path: str | Path,
    columns: Sequence[str],
    encoding: str | None = None,
    *,
    optional: Sequence[str] = (),
    comments: bool = False,
    headerless: bool = False,
    other_names: Callable[[str], str] | None = None,
) -> Iterator[Row]:
    """Yield the named columns of each row. An `optional` column that is absent is blank.

    With `comments`, lines that begin with # are passed over. With `headerless`, a file that has no
    header is read as tab-separated, in the order of the names. `other_names` gives the column that a
    cell stands for, in a header that lacks the proper names.
    """
    file, names = TextFile(path, encoding), [*columns, *optional]
    lines = [line for line in file if not (comments and _COMMENT.match(line.text))]
    found = _header(lines, columns, plain_name)
    if other_names and not found:  # not past the first row of cells, or an entry might pass for a header
        stop = next((place + 1 for place, line in enumerate(lines) if "\t" in line.text.strip()), None)
        found = _header(lines[:stop], columns, other_names)
    if not found and not (headerless and lines):
        raise UnidiomError(f"{file.name} needs a header row with the columns {', '.join(columns)}")
    start, delimiter, header = found or (0, "\t", list(map(plain_name, names)))
    if twice := [name for name in names if header.count(plain_name(name)) > 1]:
        raise file.error(lines[start].number, f"there are two columns named {twice[0]}; rename one")
    places = {name: header.index(plain_name(name)) for name in names if plain_name(name) in header}
    rows = split_rows(file, lines[start:], delimiter)
    heading = list(map(plain_name, next(rows)[1])) if found else header
    for number, cells in rows:
        if any(cell.strip() for cell in cells[len(header) :]):
            raise file.error(number, f"more cells than the header; quote text that holds {delimiter!r}")
        cells += [""] * (len(header) - len(cells))
        if any(plain_name(cells[place]) != heading[place] for place in places.values()):  # no header again
            named = {name: cells[places[name]] if name in places else "" for name in names}
            yield Row(file, number, named, has_header=bool(found))
