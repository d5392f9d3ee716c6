"""Read a word list, so that every row is either used or reported."""

import re
from collections.abc import Generator, Iterable, Iterator, Sequence
from itertools import chain, islice, permutations, starmap, zip_longest
from typing import NamedTuple

from lexicon.script.hangul import HANGUL, HANGUL_RUN
from lexicon.script.hanja import ANY_HANJA, HANJA
from lexicon.script.parts_of_speech import ENDINGS
from lexicon.sources.dictionaries.list_cells import (
    PLAIN_FORM,
    PLAIN_SPELLING,
    UnclearCellError,
    forms_in,
    likeness,
    reads_alike,
    split_cell,
)
from lexicon.sources.dictionaries.list_columns import (
    WIDEST,
    Layout,
    column_named,
    holds_a_pair,
    is_header,
    layout_of,
)
from lexicon.sources.dictionaries.list_rows import MAY_BE_SPELLING, NO_HANJA, Details, words_in_row
from lexicon.sources.io.files import InputFile
from lexicon.sources.io.sheets import Row, RowNumber, tables, trimmed

_SAMPLE_ROWS = 50
_BATCH_ROWS = 250
_BARE_FORM = PLAIN_FORM.pattern + "".join(f"(?<!{ending})" for ending in ENDINGS)
_BARE_SPELLING = f"(?!漢字){PLAIN_SPELLING.pattern}"  # which may be a header's
_NO_COMMENT = "[^#\0]*+"
_NO_SPELLING = f"(?!{MAY_BE_SPELLING.pattern})[^\0]*+"
_ANY_LETTER = re.compile(r"[^\W_]")
_WORDS = re.compile(f"[{HANGUL}{HANJA} ·]+")
_LIST_NAME = re.compile("(?:용어|단어|어휘|한자어?)[집장표]$|.(?:목록|리스트|일람표?)$")
_TITLE_WORDS = re.compile(
    "목록|용어|사전$|단어|어휘|한자|한글|독음|리스트|일람|정리$|(?:교정|대조|정오)표|用語|目錄|一覽"
)


class WordColumns(NamedTuple):
    """Some words of a list, column by column. A word with no Hanja has an empty spelling."""

    lines: Sequence[RowNumber]
    forms: Sequence[str]
    spellings: Sequence[str]
    details: dict[str, Sequence[str]]

    def one_by_one(self) -> Iterator[tuple[RowNumber, str, str, Details]]:
        """Each word's row number, form, spelling and details."""
        for line, form, spelling, *cells in zip(*self[:3], *self.details.values()):
            yield line, form, spelling, dict(zip(self.details, cells))


def listed_words(file: InputFile) -> Iterator[WordColumns]:
    """The words in the order of the file. A row that gives none is reported as malformed."""
    for table in tables(file, holds_a_pair):
        layout, rows = _laid_out(table)
        while batch := list(islice(rows, _BATCH_ROWS)):
            layout = yield from _batch_words(file, batch, layout)


def _batch_words(
    file: InputFile, rows: list[Row], layout: Layout
) -> Generator[WordColumns, None, Layout]:
    """Plain rows are taken together, for speed. The result is the layout of the rows to come."""
    if not rows:
        return layout
    lines, row_cells = zip(*rows)
    columns = list(zip_longest(*row_cells, fillvalue=""))
    start = 0
    for at in [*_odd_rows(columns, layout, len(rows)), len(rows)]:
        if start < at:
            file.report.read += at - start
            yield _plain_words(lines, columns, layout, slice(start, at))
        start = at + 1
        for line, cells in trimmed(rows[at:start]):
            if is_header(cells):  # of a second table below the first
                return (yield from _batch_words(file, rows[start:], layout_of(cells, [])))
            if any(map(_ANY_LETTER.search, cells)):  # else a ruled line: |---|---|
                yield from _row_words(file, line, cells, layout)
    return layout


def _odd_rows(columns: list[tuple[str, ...]], layout: Layout, size: int) -> Iterable[int]:
    """The rows that hold more than a bare form and a bare spelling where the layout has them."""
    hangul, hanja, _, more_hanja = layout.groups[0]
    if len(layout.groups) > 1 or more_hanja or max(hangul, hanja) >= len(columns):
        return range(size)
    odd = {*_misfits(_BARE_FORM, columns[hangul]), *_misfits(_BARE_SPELLING, columns[hanja])}
    for at, column in enumerate(columns):
        if at not in (hangul, hanja):
            if at == 0:
                odd.update(_misfits(_NO_COMMENT, column))
            if at not in layout.titled:
                odd.update(_misfits(_NO_SPELLING, column))
    return sorted(odd)


def _misfits(pattern: str, cells: Sequence[str]) -> Iterator[int]:
    """The cells that do not match. They are joined, so that one call passes over all the rest."""
    text = "\0".join(cells) + "\0"
    if text.count("\0") > len(cells):
        yield from range(len(cells))
        return
    fitting_cells = re.compile(f"(?:{pattern}\0)*+")
    at = position = 0
    while (run := fitting_cells.match(text, position)) and run.end() < len(text):
        at += text.count("\0", position, run.end())
        yield at
        at, position = at + 1, text.index("\0", run.end()) + 1


def _plain_words(
    lines: Sequence[RowNumber], columns: list[tuple[str, ...]], layout: Layout, run: slice
) -> WordColumns:
    hangul, hanja, places, _ = layout.groups[0]
    details: dict[str, Sequence[str]] = {
        name: list(map(str.strip, columns[at][run]))
        for name, at in places.items()
        if at < len(columns)
    }
    return WordColumns(lines[run], columns[hangul][run], columns[hanja][run], details)


def _row_words(
    file: InputFile, line: RowNumber, cells: list[str], layout: Layout
) -> Iterator[WordColumns]:
    file.report.read += 1
    try:
        words = words_in_row(cells, layout)
    except UnclearCellError as error:
        file.malformed(line, str(error))
        return
    for form, spelling, details in words:
        yield WordColumns(
            [line], [form], [spelling], {name: [cell] for name, cell in details.items()}
        )


def _laid_out(table: Iterator[Row]) -> tuple[Layout, Iterator[Row]]:
    """The table's layout, and its rows without the title and the header."""
    opening = list(islice(trimmed(table), _SAMPLE_ROWS))
    sample = [cells for _, cells in opening]
    glossed = 0  # one such row may be a title: 한자(漢字) 용어집
    for at, cells in enumerate(sample):
        glossed += any(map(split_cell, cells))
        if is_header(cells, whole=glossed > 0):
            return layout_of(cells, sample[at + 1 :]), chain(opening[at + 1 :], table)
        if glossed > 1 or holds_a_pair(cells):
            break
    layout = layout_of(None, sample)
    if (header := _unknown_header(sample, layout)) is not None:
        return layout_of(sample[header], sample[header + 1 :]), chain(opening[header + 1 :], table)
    titles = next((at for at, cells in enumerate(sample) if not _is_title(cells, layout)), 0)
    return layout, chain(opening[titles:], table)


def _unknown_header(sample: list[list[str]], layout: Layout) -> int | None:
    """The row above the first pair that fills both of its columns, yet is no pair: `원문,독음`."""
    hangul_at, hanja_at, _, _ = layout.groups[0]
    if hangul_at == hanja_at:
        return None
    header = None
    for at, cells in enumerate(sample):
        row = dict(enumerate(cells))
        hangul, hanja = row.get(hangul_at, ""), row.get(hanja_at, "")
        if _are_column_titles(hangul, hanja) and not _has_a_spelt_word(cells):
            if any(map(column_named, cells)):
                return at
            header = at  # a title of two cells may stand above it
        elif likeness(hangul, hanja) or holds_a_pair(cells) or _has_a_spelt_word(cells):
            return header
    return None


def _are_column_titles(hangul: str, hanja: str) -> bool:
    """`사과,사과` and `사과,고유어` are words, and so is `공사,工事`, but `독음,原文` is not."""
    if not (hangul and hanja) or hangul == hanja:
        return False
    if likeness(hangul, hanja) or likeness(hanja, hangul):
        return column_named(hangul) == "hangul"
    return not (forms_in(hangul) and NO_HANJA.fullmatch(hanja)) or bool(column_named(hangul))


def _has_a_spelt_word(cells: list[str]) -> bool:
    """Whether two cells read alike, or one is just a word in both scripts: `공사(公社)`."""
    shared = (parts[:2] for parts in map(split_cell, cells) if parts and not parts[2])
    return any(starmap(reads_alike, chain(permutations(cells[:WIDEST], 2), shared)))


def _is_title(cells: list[str], layout: Layout) -> bool:
    """With no header below it, `용어 목록` is a title, but `공사` is a row that lacks its Hanja."""
    if holds_a_pair(cells) or any(map(split_cell, cells)):
        return False
    first, *others = filter(None, cells)
    if not others and HANGUL_RUN.fullmatch(first):  # 사전 and 전문용어 may be words of the list
        has_one_column = layout.groups[0].hangul == layout.groups[0].hanja
        return bool(_LIST_NAME.search(first) or (has_one_column and column_named(first)))
    if any(map(_TITLE_WORDS.search, cells)):
        return True
    words = (word for cell in cells for word in forms_in(cell) or [cell])
    return not any(map(_WORDS.fullmatch, words)) and not any(map(ANY_HANJA.search, cells))
