"""The same sentences in Hangul and in mixed script, aligned into words."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, starmap
from typing import Any

import msgspec

from lexicon.script.hangul import HANGUL
from lexicon.script.hanja import ANY_HANJA, HANJA
from lexicon.script.replacements import masked
from lexicon.sources.corpora.sentence_words import loosely_aligned, words_of
from lexicon.sources.io.files import InputFile
from lexicon.sources.io.sheets import SPREADSHEETS, Row, RowNumber, rows
from lexicon.sources.io.streaming import json_items
from lexicon.sources.records import LabelledSentence

_ANY_HANGUL = re.compile(f"[{HANGUL}ᄀ-ᄒ]")  # composed or not
_HANGUL_SIDE = re.compile(f"[^{HANGUL}{HANJA}]*+[{HANGUL}][^{HANJA}]*+")
_JSON_ARRAY = re.compile(r"\[\s*\{")
_SENTENCES_AT_ONCE = 400
_UNSURE = "〇"  # as after any Hanja, the Hangul that follows it is no word of its own


class SentenceRow(msgspec.Struct, gc=False):
    """A sentence in both scripts, as a file gives it."""

    line: RowNumber
    mixed: str
    hangul: str | None
    unsure: object = None
    genre: str | None = None
    id: object = None


def read(file: InputFile) -> Iterator[LabelledSentence]:
    """The fields `hangul` and `mixed`, two columns or fields in any order, or alternating lines."""
    sentences = _sentences(file)
    while batch := list(islice(sentences, _SENTENCES_AT_ONCE)):
        texts, sure, mixed, hangul, genres = zip(*batch)
        for at, fields in enumerate(zip(texts, sure, words := words_of(mixed, hangul), genres)):
            # A sentence that is the same in both scripts still shows which words stay in Hangul.
            if words[at] or mixed[at] == hangul[at]:
                yield tuple.__new__(LabelledSentence, fields)  # twice as quick as `_make`
            else:
                file.skip("not aligned" if ANY_HANJA.search(texts[at]) else "no Hanja")


def _sentences(file: InputFile) -> Iterator[tuple[str, str, str, str, str | None]]:
    """Each usable row's `text` and `sure`, its two sides without what is unsure, and its genre."""
    for row in sentence_rows(file):
        mixed, hangul = row.mixed, row.hangul
        if hangul is not None and not row.unsure:
            yield mixed, mixed, mixed, hangul, row.genre
        elif mixed != hangul and not ANY_HANJA.search(mixed):
            file.skip("no Hanja")
        elif hangul is None:
            file.malformed(row.line, "expected a mixed-script sentence and its Hangul")
        elif (ranges := unsure_ranges(row.unsure, len(mixed))) is None:
            file.malformed(row.line, "`unsure` must be a list of [start, end] inside the sentence")
        else:
            sure = masked(mixed, ranges, _UNSURE)
            yield mixed, sure, masked(mixed, ranges, " "), masked(hangul, ranges, " "), row.genre


def sentence_rows(file: InputFile) -> Iterator[SentenceRow]:
    """Every row of a file in any of the layouts."""
    if file.suffix in SPREADSHEETS:
        return _from_cells(file, rows(file))
    if file.opening.startswith("{"):
        return starmap(_from_fields, file.json_lines(dict[str, Any]))
    if _JSON_ARRAY.match(file.opening):
        items = file.counted(json_items(file, "item"))
        return (_from_fields(at, item if isinstance(item, dict) else {}) for at, item in items)
    if file.suffix == ".txt" and "\t" not in file.opening:
        return _from_cells(file, _alternating(file))
    return _from_cells(file, rows(file))


def _from_fields(line: RowNumber, record: dict[str, Any]) -> SentenceRow:
    mixed, hangul, genre = record.get("mixed"), record.get("hangul"), record.get("genre")
    if not (isinstance(mixed, str) and isinstance(hangul, str)):
        mixed, hangul = _sides([cell for cell in record.values() if isinstance(cell, str)])
    genre = None if genre is None else str(genre)
    return SentenceRow(line, mixed, hangul, record.get("unsure"), genre, record.get("id"))


def _from_cells(file: InputFile, table: Iterable[Row]) -> Iterator[SentenceRow]:
    """A header that has `hangul` and `mixed` names the columns of the rows under it."""
    header: list[str] = []
    for line, cells in table:
        if header:
            row = _from_fields(line, dict(zip(header, cells)))
        else:
            mixed, hangul = _sides(cells)
            if not mixed and {"hangul", "mixed"} <= set(map(str.lower, cells)):
                header = list(map(str.lower, cells))
                continue
            row = SentenceRow(line, mixed, hangul)
        file.report.read += 1
        yield row


def _sides(cells: list[str]) -> tuple[str, str | None]:
    """The cell with the most Hanja, and of the others in Hangul the nearest to it in length."""
    if len(cells) == 2:  # the usual row, for speed
        first, second = cells
        if _HANGUL_SIDE.fullmatch(first) and ANY_HANJA.search(second):
            return second, first
        if _HANGUL_SIDE.fullmatch(second) and ANY_HANJA.search(first):
            return first, second
    with_hanja = list(filter(ANY_HANJA.search, cells))
    if not with_hanja:
        twins = (cell for cell in cells if cells.count(cell) > 1 and _ANY_HANGUL.search(cell))
        return (twin, twin) if (twin := next(twins, None)) else ("", None)
    mixed = max(with_hanja, key=_hanja_count) if with_hanja[1:] else with_hanja[0]
    others = [cell for cell in cells if cell != mixed and _ANY_HANGUL.search(cell)]
    if len(others) > 1:
        others.sort(key=lambda cell: abs(len(cell) - len(mixed)))
    return mixed, others[0] if others else None


def _hanja_count(cell: str) -> int:
    return len(ANY_HANJA.findall(cell))


def _alternating(file: InputFile) -> Iterator[Row]:
    """Two lines are a pair if they share a word, so a line that has no partner shifts no other."""
    held = ""
    for number, line in file.lines():
        if not (line := line.strip()):
            continue
        if held and (
            held == line or any(loosely_aligned(held, line)) or any(loosely_aligned(line, held))
        ):
            yield number, [held, line]
            held = ""
            continue
        if ANY_HANJA.search(held):
            file.report.read += 1
            file.skip("not aligned")
        held = line
    if ANY_HANJA.search(held):
        file.report.read += 1
        file.skip("not aligned")


def unsure_ranges(unsure: object, length: int) -> list[tuple[int, int]] | None:
    """The ranges, or `None` if they are not ranges inside a text of this length."""
    try:
        listed = msgspec.json.decode(unsure) if unsure and isinstance(unsure, str) else unsure
        ranges = msgspec.convert(listed or [], list[tuple[int, int]], strict=False)
    except msgspec.DecodeError:
        return None
    return ranges if all(0 <= start <= end <= length for start, end in ranges) else None
