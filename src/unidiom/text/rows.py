"""Rows of a CSV or TSV file, however a spreadsheet saved it."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from unidiom.errors import UnidiomError
from unidiom.text.reading import MAX_LINE_BYTES, TextFile

_HEADER_WITHIN = 20  # lines; titles and notes may stand above it


@dataclass(frozen=True, slots=True)
class Row:
    file: TextFile
    line: int
    cells: dict[str, str]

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


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def read_rows(
    path: str | Path, columns: Sequence[str], encoding: str | None = None, quoted: bool = True
) -> Iterator[Row]:
    """Yield the named columns of each row. Without `quoted`, quotation marks are ordinary text."""
    csv.field_size_limit(MAX_LINE_BYTES)
    file = TextFile(path, encoding)
    lines = iter(file)
    wanted = [_plain(column) for column in columns]
    for line in islice(lines, _HEADER_WITHIN):
        headers = {mark: [_plain(cell) for cell in line.text.split(mark)] for mark in ",;\t|"}
        if delimiter := next((mark for mark in headers if set(wanted) <= set(headers[mark])), None):
            break
    else:
        raise UnidiomError(f"{file.name} needs a header row with the columns {', '.join(columns)}")
    header = headers[delimiter]
    if twice := [column for column in columns if header.count(_plain(column)) > 1]:
        raise file.error(line.number, f"there are two columns named {twice[0]}; rename one")
    places = [header.index(name) for name in wanted]
    reader = csv.reader(
        (line.text + "\n" for line in lines),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=f"{delimiter} " in line.text,
    )
    number = line.number + 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells[len(header) :]):
                raise file.error(number, f"more cells than the header; quote text that holds {delimiter!r}")
            cells += [""] * (len(header) - len(cells))
            is_header = all(_plain(cells[place]) == header[place] for place in places)
            if any(cell.strip() for cell in cells) and not is_header:
                yield Row(file, number, {c: cells[place] for c, place in zip(columns, places, strict=True)})
            number = line.number + reader.line_num + 1
    except csv.Error as error:
        raise file.error(number, f"{error}; look for an unclosed quotation mark") from error
