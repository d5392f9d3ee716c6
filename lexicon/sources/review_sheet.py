"""A sheet from `lexicon review`, in which a person has marked rows `pin`, `add` or `block`."""

from collections.abc import Iterator
from typing import NamedTuple

from lexicon.script.hanja import ANY_HANJA, headword
from lexicon.sources.dictionaries.lists import list_files
from lexicon.sources.io.files import InputFile, naming_errors
from lexicon.sources.io.sheets import Row, rows
from lexicon.sources.records import Pair

MARKS = ("pin", "add", "block")
COLUMNS = ("mark", "hangul", "hanja")
"""The columns that are read back. They may stand in any order, among any others."""


class MarkedPair(NamedTuple):
    """A row that someone has decided on."""

    mark: str
    pair: Pair


def read_marks(location: str, encoding: str | None = None) -> list[MarkedPair]:
    """The marked rows of a file, folder or glob, in their order."""
    marked: list[MarkedPair] = []
    for file in list_files(location, encoding):
        with naming_errors(file.name):
            marked += _marked_rows(file)
    return marked


def is_review_sheet(location: str, encoding: str | None = None) -> bool:
    """Whether a file has the review's header, so that its unmarked rows are no one's choice."""
    for file in list_files(location, encoding):
        with naming_errors(file.name):
            if any(_header(cells) for _, cells in _rows(file)):
                return True
    return False


def _rows(file: InputFile) -> list[Row]:
    return list(rows(file, lambda cells: _header(cells) is not None))


def _header(cells: list[str]) -> list[int] | None:
    titles = [cell.lower() for cell in cells]
    return [titles.index(name) for name in COLUMNS] if set(COLUMNS) <= set(titles) else None


def _marked_rows(file: InputFile) -> Iterator[MarkedPair]:
    columns = None
    blocked: dict[Pair, bool] = {}
    table = _rows(file)
    for number, cells in table:
        if header := _header(cells):
            columns = header
            continue
        if columns is None:  # a title above the header
            continue
        mark, hangul, hanja = (cells[at] if at < len(cells) else "" for at in columns)
        mark, pair = mark.lower(), Pair(headword(hanja), headword(hangul))
        if not mark:
            if stray := set(MARKS).intersection(map(str.lower, cells)):
                raise file.error(f"row {number} has `{stray.pop()}` outside `mark`. Move it there")
            continue
        if mark not in MARKS:
            raise file.error(f"row {number} is marked `{mark}`. Write pin, add, block or nothing")
        if not pair.hangul or ANY_HANJA.search(hangul) or not ANY_HANJA.search(hanja):
            raise file.error(f"row {number} needs Hangul in `hangul` and Hanja in `hanja`")
        if blocked.setdefault(pair, mark == "block") != (mark == "block"):
            raise file.error(f"{hangul} {hanja} is both blocked and kept. Unmark row {number}")
        yield MarkedPair(mark, pair)
    if table and columns is None:
        raise file.error(f"it has no header with {', '.join(COLUMNS)}. Put that row back")
