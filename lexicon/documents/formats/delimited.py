"""CSV and TSV, of which the chosen columns are prose."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from operator import attrgetter
from typing import NamedTuple
from unicodedata import normalize

from lexicon.documents.formulas import FORMULA_STARTS
from lexicon.documents.prose import BREAK, Prose
from lexicon.errors import SourceError

_ROWS_ABOVE_HEADER = 30  # titles, notes and empty rows
_INSIDE_QUOTES = re.compile(r'(""|\r\n?|\n)')


class ColumnsNeededError(SourceError):
    """A table was opened with no column, or with one that it lacks."""

    def __init__(self, message: str, columns: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.columns = list(columns)
        """The names in its header."""


def _is_quoted(cell: str) -> bool:
    """Whether its quotes are markup. Those of "政府"는 are text."""
    return len(cell) > 1 and cell[0] == cell[-1] == '"'


def _value(cell: re.Match[str]) -> str:
    written = cell["cell"]
    return (written[1:-1].replace('""', '"') if _is_quoted(written) else written).strip()


def _rows(source: str, separator: str) -> Iterator[list[re.Match[str]]]:
    """The `csv` module reads the same cells, but forgets where and how each was written."""
    end = rf"{separator}|\r\n?|\n|\Z"
    cell = rf'"(?:[^"]+|"")*+"(?={end})|[^{separator}\r\n]*'
    row = []
    for match in re.finditer(rf"(?P<cell>{cell})(?:{separator}|(?P<row_end>{end}))", source):
        row.append(match)
        if match.lastgroup == "row_end":
            yield row
            row = []
            if not match["row_end"]:
                return


def _key(name: str) -> str:
    return normalize("NFC", name).strip().casefold()


class _Header(NamedTuple):
    separator: str
    row: int
    names: list[str]


def _headers(source: str, separators: str) -> list[_Header]:
    """The rows that may be the header: those that head several columns, and then the others."""
    likely: list[_Header] = []
    others: list[_Header] = []
    for separator in separators:
        rows = [
            _Header(separator, number, list(map(_value, row)))
            for number, row in enumerate(islice(_rows(source, separator), _ROWS_ABOVE_HEADER))
            if any(map(_value, row)) and not row[0]["cell"].startswith("sep=")
        ]
        for at, row in enumerate(rows):
            (likely if _heads_columns(rows, at) else others).append(row)
    by_row = attrgetter("row")
    return sorted(likely, key=by_row) + sorted(others, key=by_row)


def _heads_columns(rows: list[_Header], at: int) -> bool:
    """A title fills one cell, and a comma in a title or in a lone column parts few other rows."""
    if sum(map(bool, rows[at].names)) < 2:
        return False
    parted = [len(row.names) > 1 for row in rows[at + 1 :]]
    return sum(parted) > len(parted) / 2 or len(rows) == 1


def _find_columns(
    source: str, separators: str, columns: Sequence[str]
) -> tuple[_Header, list[int]]:
    headers = _headers(source, separators)
    names = {_key(column) for column in columns}
    numbers = {name for name in names if name.isdecimal() and len(name) < 9 and int(name) > 0}
    for header in headers:
        keys = list(map(_key, header.names))
        absent = names.difference(keys)
        # A number is a column's name only in the likeliest header: below it, it is data.
        by_number = absent if header is headers[0] else numbers
        if names and absent <= numbers and all(int(n) <= len(keys) for n in by_number):
            named = {at for at, key in enumerate(keys) if key in names - by_number}
            return header, sorted(named | {int(number) - 1 for number in by_number})
    choices = headers[0].names if headers else []
    problem = f"it has no column {' and '.join(columns)}" if columns else "it is a table"
    raise ColumnsNeededError(
        f"{problem}. Give --column with the name or number of each column of prose. "
        f"Its columns are: {', '.join(filter(None, choices))[:300]}",
        choices,
    )


class DelimitedProse(Prose):
    """Each line of a chosen cell below the header is a block. A formula is not prose."""

    def __init__(self, source: str, separators: str, columns: Sequence[str]) -> None:
        super().__init__()
        self._unquoted: set[int] = set()
        if not source.strip():
            self.add_markup(source)
            return
        header, chosen = _find_columns(source, separators, columns)
        self._separator = header.separator
        done, overlong = 0, []
        below_header = islice(_rows(source, header.separator), header.row + 1, None)
        for number, row in enumerate(below_header, header.row + 2):
            if any(map(_value, row[len(header.names) :])):
                overlong.append(number)
            for at in chosen:
                if at < len(row) and not _value(cell := row[at]).startswith("="):
                    self.add_markup(source[done : cell.start()], BREAK)
                    self._add_cell(cell["cell"])
                    done = cell.end("cell")
        self.add_markup(source[done:])
        if overlong:
            self.notes.append(
                f"cells beyond the header's are left as they are, first in row {overlong[0]}. If "
                f"they are prose that holds {header.separator!r}, put it in quotation marks"
            )

    def _add_cell(self, cell: str) -> None:
        if not _is_quoted(cell):
            if cell.strip():
                self._unquoted.add(len(self.sources))
            self.add_prose(cell)
            return
        self.add_markup('"')
        for at, part in enumerate(_INSIDE_QUOTES.split(cell[1:-1])):
            if at % 2 == 0 or part == '""':
                self.add_prose(part, '"' if at % 2 else None)
            else:
                self.add_markup(part, BREAK)
        self.add_markup('"')

    def mend(self, written: list[str], edited: list[int]) -> None:
        """A replacement must not end its cell, nor turn it into a formula."""
        for part in edited:
            old, new = self.sources[part], written[part]
            opens_cell = part in self._unquoted or self.sources[part - 1] == '"'
            if opens_cell and new.startswith(FORMULA_STARTS) and new[0] != old[0]:
                new = "'" + new
            if part not in self._unquoted:
                new = new if old == '""' else new.replace('"', '""')
            elif self._separator in new or new.count('"') > old.count('"'):
                new = '"' + new.replace('"', '""') + '"'
            written[part] = new
