"""Read `parallel` text as gold: whole sentences in both scripts, with their unsure ranges."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import Any

import msgspec

from lexicon.errors import SourceError
from lexicon.evaluation.overlay import overlay
from lexicon.evaluation.sentence import Range, Sentence
from lexicon.reading.reader import Reader
from lexicon.script.hangul import HANGUL
from lexicon.script.hanja import ANY_HANJA
from lexicon.sources.catalogue import KINDS
from lexicon.sources.corpora.cleaning import mended
from lexicon.sources.corpora.parallel import cell_rows as sentence_rows
from lexicon.sources.io.files import InputFile, Report, input_files, naming_errors
from lexicon.sources.records import Document

_SYLLABLE = re.compile(f"[{HANGUL}]")
_DECOMPOSED = re.compile("[ᅡ-ᅵ]")

_Row = tuple[int | str, list[str], dict[str, Any]]
"""A row's number, its cells, and its JSON fields if it has any."""


def sentence_pairs(
    reader: Reader, path: Path, report: Report
) -> Iterator[tuple[Document, Sentence]]:
    """Each row as a document, whose text is the mixed side, and as a labelled sentence."""
    for file in input_files(path, KINDS["parallel"].patterns):
        rows = 0
        with naming_errors(file.name):
            for pair in _pairs(reader, file):
                rows += 1
                yield pair
        if file.report.skipped["malformed"] > rows:
            raise SourceError(
                f"{file.name} does not look like a `parallel` file ({file.report.malformed[0]}). "
                "Mend it, or check that it is the right file and kind."
            )
        report.add(file.report)


def _pairs(reader: Reader, file: InputFile) -> Iterator[tuple[Document, Sentence]]:
    for number, cells, fields in _rows(file):
        if any(map(_DECOMPOSED.search, cells)):
            cells = mended(cells).to_list()
        if not (sides := _sides(cells)):
            if any(map(ANY_HANJA.search, cells)):
                file.malformed(number, "expected a mixed-script sentence and its Hangul")
            else:  # a title or a header
                file.skip("no sentence pair")
            continue
        text, mixed = sides
        laid = overlay(text, mixed, reader.text)
        if laid.is_another_sentence():
            file.malformed(number, "the two sentences do not say the same")
        elif (unsure := _unsure(fields, len(text))) is None:
            file.malformed(number, "`unsure` must be a list of [start, end] within the sentence")
        else:
            name = fields.get("id", f"{PurePath(file.name).name}:{number}")
            yield Document(str(name), mixed), Sentence(text, laid.mixed, unsure + laid.reworded)


def _rows(file: InputFile) -> Iterator[_Row]:
    if not file.opening().startswith("{"):
        yield from ((number, cells, {}) for number, cells in sentence_rows(file))
        return
    for number, fields in file.json_lines(dict[str, Any]):
        names = ("hangul", "mixed") if fields.keys() >= {"hangul", "mixed"} else fields
        yield number, [fields[name] for name in names if isinstance(fields[name], str)], fields


def _sides(cells: list[str]) -> tuple[str, str] | None:
    """The Hangul and the mixed sentence. With no Sino-Korean word, they are two equal cells."""
    if not any(map(ANY_HANJA.search, cells)):
        twice = [cell for cell in cells if cell and cells.count(cell) > 1]
        return (max(twice, key=len),) * 2 if twice else None
    *others, mixed = sorted(cells, key=lambda cell: len(ANY_HANJA.findall(cell)))
    if not (korean := [cell for cell in others if _SYLLABLE.search(cell)]):
        return None
    return min(korean, key=lambda cell: abs(len(cell) - len(mixed))), mixed


def _unsure(fields: dict[str, Any], length: int) -> tuple[Range, ...] | None:
    try:
        ranges = msgspec.convert(fields.get("unsure") or (), tuple[Range, ...])
    except msgspec.ValidationError:
        return None
    return ranges if all(0 <= start <= end <= length for start, end in ranges) else None
