"""The same sentences in Hangul and in mixed script, aligned into words."""

import re
import unicodedata
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any, NamedTuple

import msgspec

from lexicon.script.hangul import HANGUL
from lexicon.script.hanja import ANY_HANJA, HANJA_RUN
from lexicon.sources.io.files import InputFile
from lexicon.sources.io.sheets import rows
from lexicon.sources.records import Gloss, LabelledSentence

_NOT_LETTERS = re.compile(r"[\W_]+")
_SYLLABLES = re.compile(f"[{HANGUL}]+")
_LONGEST_TO_MEND = 1000
_UNSURE = "〇"  # as after any Hanja, the Hangul that follows it is no word of its own


class SentenceRow(NamedTuple):
    """A sentence in both scripts, as a file gives it."""

    line: int | str
    mixed: str
    hangul: str | None
    unsure: object = None
    genre: str | None = None
    id: object = None


def read(file: InputFile) -> Iterator[LabelledSentence]:
    """The fields `hangul` and `mixed`, two columns or fields in any order, or alternating lines."""
    for row in sentence_rows(file):
        has_hanja = ANY_HANJA.search(row.mixed)
        # A sentence that is the same in both scripts still shows which words stay in Hangul.
        if not has_hanja and row.mixed != row.hangul:
            file.skip("no Hanja")
        elif row.hangul is None:
            file.malformed(row.line, "expected a mixed-script sentence and its Hangul")
        elif (unsure := unsure_ranges(row.unsure, len(row.mixed))) is None:
            file.malformed(row.line, "`unsure` must be a list of [start, end] inside the sentence")
        else:
            mixed, hangul = _masked(row.mixed, unsure, " "), _masked(row.hangul, unsure, " ")
            if (words := _aligned(mixed, hangul)) or mixed == hangul:
                sure = unicodedata.normalize("NFC", _masked(row.mixed, unsure, _UNSURE))
                yield LabelledSentence(row.mixed, sure, words, row.genre)
            else:
                file.skip("not aligned")


def sentence_rows(file: InputFile) -> Iterator[SentenceRow]:
    """Every row of a file in any of the layouts."""
    if file.opening().startswith("{"):
        for number, record in file.json_lines(dict[str, Any]):
            mixed, hangul, genre = record.get("mixed"), record.get("hangul"), record.get("genre")
            if isinstance(mixed, str) and isinstance(hangul, str):
                row = SentenceRow(number, mixed, hangul)
            else:
                row = _row_of(number, [cell for cell in record.values() if isinstance(cell, str)])
            genre = None if genre is None else str(genre)
            yield row._replace(unsure=record.get("unsure"), genre=genre, id=record.get("id"))
    else:
        for line, cells in cell_rows(file):
            file.report.read += 1
            yield _row_of(line, cells)


def cell_rows(file: InputFile) -> Iterator[tuple[int | str, list[str]]]:
    """The numbered rows of a sheet, or of a text whose lines alternate between the scripts."""
    if file.suffix == ".txt" and "\t" not in file.opening():
        yield from _alternating(file)
    else:
        yield from rows(file)


def _row_of(line: int | str, cells: list[str]) -> SentenceRow:
    """The cell with the most Hanja, and of the others in Hangul the nearest to it in length."""
    mixed = max(cells, key=lambda cell: len(ANY_HANJA.findall(cell)), default="")
    if not ANY_HANJA.search(mixed):
        twins = (cell for cell in cells if cells.count(cell) > 1 and _SYLLABLES.search(cell))
        return (
            SentenceRow(line, twin, twin)
            if (twin := next(twins, None))
            else SentenceRow(line, mixed, None)
        )
    others = [cell for cell in cells if cell != mixed and _SYLLABLES.search(cell)]
    return SentenceRow(
        line, mixed, min(others, key=lambda c: abs(len(c) - len(mixed)), default=None)
    )


def _alternating(file: InputFile) -> Iterator[tuple[int, list[str]]]:
    held = ""
    for number, line in file.lines():
        if not (line := line.strip()):
            continue
        if held and (held == line or _aligned(held, line) or _aligned(line, held)):
            yield number, [held, line]
            held = ""
            continue
        if ANY_HANJA.search(held):
            file.report.read += 1
            file.skip("not aligned")
        held = line


def unsure_ranges(unsure: object, length: int) -> list[tuple[int, int]] | None:
    """The ranges, or `None` if they are not ranges inside a text of this length."""
    try:
        ranges = msgspec.convert(unsure, list[tuple[int, int]]) if unsure else []
    except msgspec.ValidationError:
        return None
    return ranges if all(0 <= start <= end <= length for start, end in ranges) else None


def _masked(text: str, ranges: list[tuple[int, int]], mark: str) -> str:
    for start, end in ranges:
        text = text[:start] + mark * (end - start) + text[end:]
    return text


def _aligned(mixed: str, hangul: str) -> list[Gloss]:
    """Each Hanja run with its reading."""
    mixed, hangul = unicodedata.normalize("NFC", mixed), unicodedata.normalize("NFC", hangul)
    if len(mixed) == len(hangul):
        words, end = [], 0
        for run in HANJA_RUN.finditer(mixed):
            start = run.start()
            if mixed[end:start] != hangul[end:start]:
                break
            end = run.end()
            if _SYLLABLES.fullmatch(form := hangul[start:end]):
                words.append(Gloss(run[0], form))
        if mixed[end:] == hangul[end:]:
            return words
    return list(_loosely_aligned(mixed, hangul))


def _loosely_aligned(mixed: str, hangul: str) -> Iterator[Gloss]:
    """Spacing and punctuation may differ. Where the wording does, the rest is still used."""
    words = [word for word in _NOT_LETTERS.split(mixed) if word]
    a, b = "".join(words), _NOT_LETTERS.sub("", hangul)
    if len(a) == len(b) and all(x == y or ANY_HANJA.match(x) for x, y in zip(a, b)):
        shifts = dict.fromkeys(range(len(a)), 0)
    elif len(a) + len(b) <= 2 * _LONGEST_TO_MEND:
        shifts = {
            at: b0 - a0
            for tag, a0, a1, b0, b1 in SequenceMatcher(None, a, b, autojunk=False).get_opcodes()
            if tag == "replace" and a1 - a0 == b1 - b0 and (a0 > 0 or a1 < len(a))
            for at in range(a0, a1)
        }
    else:
        return
    offset = 0
    for word in words:
        for run in HANJA_RUN.finditer(word):
            if (start := offset + run.start()) in shifts:
                form = b[start + shifts[start] :][: len(run[0])]
                if _SYLLABLES.fullmatch(form):
                    yield Gloss(run[0], form)
        offset += len(word)
