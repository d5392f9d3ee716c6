"""Rows of a table that a person keeps: CSV, TSV or a spreadsheet."""

import csv
import re
from collections.abc import Iterator, Sequence

from lexicon.script.hanja import ANY_HANJA
from lexicon.sources.io.files import InputFile

_QUOTED = re.compile(r'^"(.*)"$')
_SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")


def rows(file: InputFile) -> Iterator[tuple[int | str, list[str]]]:
    """The numbered rows that are neither empty nor `#` comments, with their cells trimmed."""
    for number, row in _spreadsheet(file) if file.suffix in _SPREADSHEETS else _delimited(file):
        cells = [str(cell).strip() for cell in row]
        if any(cells) and not cells[0].startswith("#"):
            yield number, cells


def _spreadsheet(file: InputFile) -> Iterator[tuple[str, Sequence[object]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with file.open() as stream, CalamineWorkbook.from_filelike(stream) as book:
            for name in book.sheet_names:
                sheet = book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                    skip_empty_area=False
                )
                if any(ANY_HANJA.search(str(row)) for row in sheet):  # else a sheet of notes
                    label = f"{name}!" * (len(book.sheet_names) > 1)
                    yield from ((f"{label}{n}", [*row]) for n, row in enumerate(sheet, 1))
    except CalamineError as error:
        raise file.error(f"it is cut off, or is not a spreadsheet ({error})") from error


def _delimited(file: InputFile) -> Iterator[tuple[int, list[object]]]:
    # The separator is the one on the most lines, so that a title above the header has no say.
    sample = re.sub(r'"[^"\n]*"', "", file.opening()).splitlines()
    counts = {mark: sum(mark in line for line in sample) for mark in "\t;|,:="}
    mark = max(counts, key=counts.__getitem__)
    if mark == "\t" or not counts[mark]:  # a lone quotation mark in a TSV is only a character
        for number, line in file.lines():
            cells = line.split("\t" if counts[mark] else None)
            yield number, [_QUOTED.sub(r"\1", c.strip()) if '"' in c else c for c in cells]
        return
    reader = csv.reader((line for _, line in file.lines()), delimiter=mark, strict=True)
    try:
        for row in reader:
            yield reader.line_num, list(row)
    except csv.Error as error:
        raise file.error(f"line {reader.line_num} has a stray quotation mark ({error})") from error
