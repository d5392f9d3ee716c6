"""Rows of a table that a person keeps: CSV, TSV or a spreadsheet."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from operator import itemgetter

from lexicon.script.hangul import HANGUL
from lexicon.script.hanja import ANY_HANJA, HANJA
from lexicon.sources.io.files import LARGEST_RECORD, InputFile

RowNumber = int | str
"""A row's number: `7`, or `Sheet2!7` in a workbook of several sheets."""
Row = tuple[RowNumber, list[str]]
RowTest = Callable[[list[str]], bool]
"""Says whether some cells are what the caller hopes to find in a row."""

SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")
_SEPARATORS = "\t;|,:="
_SAMPLE_LINES, _SAMPLE_WIDTH = 50, 2000
_QUOTED = re.compile(r'"[^"\n]*"')
_KOREAN = re.compile(f"[{HANGUL}{HANJA}]")
# What stands in a column of row numbers: its title #, #12, or a spreadsheet's #REF! and #N/A.
_ROW_ID = re.compile(r"#[0-9A-Za-z/._!?-]*")
_NUMBERED_LINE = re.compile(r"#\d+[.):]?\s")


def rows(file: InputFile, fits: RowTest | None = None) -> Iterator[Row]:
    """The trimmed rows of every sheet."""
    return chain.from_iterable(map(trimmed, tables(file, fits)))


def tables(file: InputFile, fits: RowTest | None = None) -> Iterator[Iterator[Row]]:
    """Each sheet's rows, untrimmed. A text file's separator is the one that most often `fits`."""
    if file.suffix in SPREADSHEETS:
        yield from _sheets(file)
    else:
        yield delimited(file, fits, is_row=fits)


def trimmed(table: Iterable[Row]) -> Iterator[Row]:
    """The rows that are neither empty nor `#` comments, with their cells trimmed."""
    for line, row in table:
        cells = [*map(str.strip, row)]
        if any(cells) and not ("#" in cells[0] and _is_comment(cells)):
            yield line, cells


def _is_comment(cells: list[str]) -> bool:
    """`#공사,公社` is a row put out of use, but `#1,공사,公社` is a numbered one."""
    if not cells[0].startswith("#"):
        return False
    if _ROW_ID.fullmatch(cells[0]):
        is_header = cells[0] == "#" and any(cells[1:])
        return not (is_header or any(map(_KOREAN.search, cells)))
    return not (_NUMBERED_LINE.match(cells[0]) and any(map(ANY_HANJA.search, cells)))


def _sheets(file: InputFile) -> Iterator[Iterator[Row]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with file.open() as stream, CalamineWorkbook.from_filelike(stream) as book:
            sheets = {}
            for name in book.sheet_names:
                sheet = book.get_sheet_by_name(name, load_merged_cells=False)
                sheets[name] = sheet.to_python(skip_empty_area=False)
    except CalamineError as error:
        raise file.error(f"it is cut off, or is not a spreadsheet ({error})") from error
    # Beside a sheet with Hanja, one without any holds notes.
    with_hanja = [name for name in sheets if any(map(ANY_HANJA.search, map(str, sheets[name])))]
    for name in with_hanja or sheets:
        yield _sheet_rows(sheets[name], f"{name}!" if len(sheets) > 1 else "")


def _sheet_rows(values: Iterable[Iterable[object]], label: str) -> Iterator[Row]:
    for number, row in enumerate(values, 1):
        # A spreadsheet keeps 12 as 12.0.
        cells = [str(c).removesuffix(".0") if isinstance(c, float) else str(c) for c in row]
        yield f"{label}{number}", cells


def delimited(
    file: InputFile, fits: RowTest | None, is_row: RowTest | None, separators: str = _SEPARATORS
) -> Iterator[Row]:
    """Every row of a text file, untrimmed. No quoted cell may hold a line that `is_row`."""
    csv.field_size_limit(max(csv.field_size_limit(), LARGEST_RECORD))
    separator = _separator(file, fits, separators)
    if separator is None:
        return ((number, [line] if fits else line.split()) for number, line in file.lines())
    if separator == "\t":
        return _tab_separated(file, is_row)
    return _strictly_quoted(file, separator, is_row)


def _separator(file: InputFile, fits: RowTest | None, separators: str) -> str | None:
    """A title above the header has no say, nor has a `;` in a column of meanings."""
    with file.text() as text:
        lines = iter(lambda: text.readline(_SAMPLE_WIDTH), "")
        sample = list(islice(filter(str.strip, lines), _SAMPLE_LINES))

    def merit(separator: str) -> tuple[int, int]:
        parted = [line for line in sample if separator in _QUOTED.sub("", line)]
        return sum(_line_fits(line, separator, fits) for line in parted), len(parted)

    merits = {separator: merit(separator) for separator in separators}
    best = max(merits, key=merits.__getitem__)
    return best if any(merits[best]) else None


def _line_fits(line: str, separator: str, fits: RowTest | None) -> bool:
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return fits is not None and fits([cell.strip() for cell in cells])


def _swallows_a_row(cells: list[str], separator: str, is_row: RowTest | None) -> bool:
    """Two stray quotation marks make one cell of all the rows between them."""
    if is_row is None:
        return False
    inner_lines = (line for cell in cells for line in cell.split("\n")[1:])
    return any(separator in line and _line_fits(line, separator, is_row) for line in inner_lines)


def _strictly_quoted(file: InputFile, separator: str, is_row: RowTest | None) -> Iterator[Row]:
    lines = map(itemgetter(1), file.lines())
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in reader:
            if reader.line_num > number and _swallows_a_row(cells, separator, is_row):
                raise csv.Error("it takes in the rows below")
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise file.error(f"line {number} has a stray quotation mark ({error})") from error


def _tab_separated(file: InputFile, is_row: RowTest | None) -> Iterator[Row]:
    """Excel quotes a cell of several lines, but elsewhere a quotation mark is only a character."""
    lines = file.lines()
    for number, line in lines:
        if '"' in line:
            yield from _quoted_rows(deque([(number, line)]), lines, is_row)
        else:
            yield number, line.rstrip("\n").split("\t")


def _quoted_rows(
    ahead: deque[tuple[int, str]], lines: Iterator[tuple[int, str]], is_row: RowTest | None
) -> Iterator[Row]:
    """The rows of the lines `ahead`, to which are added any that a quoted cell may run on into."""

    def onwards() -> Iterator[str]:
        yield from map(itemgetter(1), ahead)
        for numbered in lines:
            ahead.append(numbered)
            yield numbered[1]

    while ahead:
        number, line = ahead[0]
        reader = csv.reader(onwards(), delimiter="\t", strict=True)
        try:
            cells, length = next(reader), reader.line_num
        except csv.Error:
            cells, length = [], 0
        if not length or (length > 1 and _swallows_a_row(cells, "\t", is_row)):
            cells, length = line.split("\t"), 1
        for _ in range(length):
            ahead.popleft()
        yield number, cells
