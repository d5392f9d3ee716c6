"""The review's sheet. Its cells come from the sources, so none may be taken for a formula."""

import csv
from collections.abc import Sequence
from datetime import datetime
from io import BytesIO
from pathlib import Path

from lexicon.atomic import replacing
from lexicon.documents.formulas import FORMULA_STARTS
from lexicon.errors import LexiconError, SourceError
from lexicon.export.provenance import check_file_target
from lexicon.sources.review_sheet import MARKS, read_marks

MOST_ROWS = 1_048_575
"""What Excel holds below a header."""
_WIDTHS = {"mark": 9, "hangul": 18, "hanja": 18, "doubt": 11, "uses": 9, "evidence": 90}
_SEPARATORS = {".csv": ",", ".tsv": "\t"}
_CREATED = datetime(2000, 1, 1)  # fixed, so that the file is the same on every run

Row = Sequence[str | int]


def check_sheet_target(path: Path) -> None:
    """Marks are a person's work, so the only file that is replaced is a sheet with none."""
    if path.suffix.lower() not in (".xlsx", *_SEPARATORS):
        raise LexiconError(f"Cannot tell a format from {path}. Use .xlsx, .csv or .tsv.")
    check_file_target(path)
    try:
        precious = path.exists() and bool(read_marks(str(path)))
    except SourceError:
        precious = True
    if precious:
        raise LexiconError(f"{path} has marks or other work in it, so it stays. Use another name.")


def write_sheet(path: Path, rows: Sequence[Row]) -> None:
    """Rows of a form, a spelling, a doubt, uses and evidence, each after a cell for its mark."""
    table: list[Row] = [list(_WIDTHS), *(["", *row] for row in rows)]
    with replacing(path) as draft:
        if separator := _SEPARATORS.get(path.suffix.lower()):
            # Without a byte order mark, Excel opens a CSV in the system's code page.
            with draft.open("w", encoding="utf-8-sig", newline="") as file:
                csv.writer(file, delimiter=separator).writerows(map(_inert, r) for r in table)
        else:
            draft.write_bytes(_workbook(table))


def _inert(cell: str | int) -> str | int:
    """A CSV's cells have no types, and a spreadsheet takes one that starts with ' for text."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell


def _workbook(table: Sequence[Row]) -> bytes:
    from xlsxwriter import Workbook  # type: ignore[import-untyped]

    content = BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        book.set_properties({"created": _CREATED})
        sheet = book.add_worksheet("review")
        text, number = (book.add_format({"num_format": code}) for code in ("@", "#,##0"))
        bold = book.add_format({"bold": True})
        for column, width in enumerate(_WIDTHS.values()):
            sheet.set_column(column, column, width, text)
        for row, cells in enumerate(table):
            for column, cell in enumerate(cells):
                if isinstance(cell, int):
                    sheet.write_number(row, column, cell, number)
                elif cell:
                    sheet.write_string(row, column, cell, text if row else bold)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(table) - 1, len(_WIDTHS) - 1)
        sheet.data_validation(1, 0, MOST_ROWS, 0, {"validate": "list", "source": list(MARKS)})
    return content.getvalue()
