"""The same sentences in Hangul and in mixed script, aligned into words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import accumulate, starmap
from typing import Any, NamedTuple

import msgspec

from lexicon.script.hangul import HANGUL
from lexicon.script.hanja import ANY_HANJA, HANJA_RUN
from lexicon.sources.io.files import InputFile
from lexicon.sources.io.sheets import rows
from lexicon.sources.io.streaming import json_items
from lexicon.sources.records import LabelledSentence

_NOT_LETTERS = re.compile(r"[\W_]+")
_SYLLABLES = re.compile(f"[{HANGUL}]+")
_ANY_HANGUL = re.compile(f"[{HANGUL}ᄀ-ᄒ]")  # composed or not
_JSON_ARRAY = re.compile(r"\[\s*\{")
_AROUND_RUNS = re.compile(f"({HANJA_RUN.pattern})")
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
    for line, mixed, hangul, unsure, genre, _ in sentence_rows(file):
        # A sentence that is the same in both scripts still shows which words stay in Hangul.
        if mixed != hangul and not ANY_HANJA.search(mixed):
            file.skip("no Hanja")
            continue
        if hangul is None:
            file.malformed(line, "expected a mixed-script sentence and its Hangul")
            continue
        sure = labelled = mixed
        if unsure:
            if (ranges := unsure_ranges(unsure, len(mixed))) is None:
                file.malformed(line, "`unsure` must be a list of [start, end] inside the sentence")
                continue
            labelled, hangul = _masked(mixed, ranges, " "), _masked(hangul, ranges, " ")
            sure = _masked(mixed, ranges, _UNSURE)
        if (words := _aligned(labelled, hangul)) or labelled == hangul:
            yield LabelledSentence(mixed, sure, words, genre)
        else:
            file.skip("not aligned")


def sentence_rows(file: InputFile) -> Iterator[SentenceRow]:
    """Every row of a file in any of the layouts."""
    opening = file.opening
    if opening.startswith("{"):
        yield from starmap(_from_fields, file.json_lines(dict[str, Any]))
        return
    numbered: Iterator[SentenceRow]
    if _JSON_ARRAY.match(opening):
        records = enumerate(json_items(file, "item"), 1)
        numbered = (_from_fields(n, each if isinstance(each, dict) else {}) for n, each in records)
    elif file.suffix == ".txt" and "\t" not in opening:
        numbered = _from_cells(_alternating(file))
    else:
        numbered = _from_cells(rows(file))
    for row in numbered:
        file.report.read += 1
        yield row


def _from_fields(line: int | str, record: dict[str, Any]) -> SentenceRow:
    mixed, hangul, genre = record.get("mixed"), record.get("hangul"), record.get("genre")
    if not (isinstance(mixed, str) and isinstance(hangul, str)):
        mixed, hangul = _sides([cell for cell in record.values() if isinstance(cell, str)])
    genre = None if genre is None else str(genre)
    return SentenceRow(line, mixed, hangul, record.get("unsure"), genre, record.get("id"))


def _from_cells(table: Iterable[tuple[int | str, list[str]]]) -> Iterator[SentenceRow]:
    """A header that has `hangul` and `mixed` names the columns of the rows under it."""
    header: list[str] = []
    for line, cells in table:
        if header:
            yield _from_fields(line, dict(zip(header, cells)))
        elif (sides := _sides(cells))[0] or not {"hangul", "mixed"} <= set(map(str.lower, cells)):
            yield SentenceRow(line, *sides)
        else:
            header = list(map(str.lower, cells))


def _sides(cells: list[str]) -> tuple[str, str | None]:
    """The cell with the most Hanja, and of the others in Hangul the nearest to it in length."""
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
        listed = msgspec.json.decode(unsure) if unsure and isinstance(unsure, str) else unsure
        ranges = msgspec.convert(listed or [], list[tuple[int, int]], strict=False)
    except msgspec.DecodeError:
        return None
    return ranges if all(0 <= start <= end <= length for start, end in ranges) else None


def _masked(text: str, ranges: list[tuple[int, int]], mark: str) -> str:
    for start, end in ranges:
        text = text[:start] + mark * (end - start) + text[end:]
    return text


def _aligned(mixed: str, hangul: str) -> list[tuple[str, str]]:
    """Each Hanja run with its reading."""
    mixed, hangul = unicodedata.normalize("NFC", mixed), unicodedata.normalize("NFC", hangul)
    if len(mixed) == len(hangul):
        parts = _AROUND_RUNS.split(mixed)
        ends = list(accumulate(map(len, parts)))
        runs, forms = parts[1::2], [hangul[a:b] for a, b in zip(ends[::2], ends[1::2])]
        parts[1::2] = forms
        if "".join(parts) == hangul and _SYLLABLES.fullmatch("".join(forms)):
            return list(zip(runs, forms))
    return list(_loosely_aligned(mixed, hangul))


def _loosely_aligned(mixed: str, hangul: str) -> Iterator[tuple[str, str]]:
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
                    yield run[0], form
        offset += len(word)
