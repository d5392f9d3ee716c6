"""The same sentences in Hangul and in mixed script, aligned into pairs."""

import re
import unicodedata
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from lexicon.script.hangul import HANGUL
from lexicon.script.hanja import ANY_HANJA, HANJA_RUN
from lexicon.sources.io.files import InputFile
from lexicon.sources.io.sheets import rows
from lexicon.sources.records import Gloss, Passage

_NOT_LETTERS = re.compile(r"[\W_]+")
_SYLLABLES = re.compile(f"[{HANGUL}]+")
_LONGEST_TO_MEND = 1000


def read(file: InputFile) -> Iterator[Gloss | Passage]:
    """Two columns or two JSON fields in either order, or else alternating lines."""
    for number, cells in _sentences(file):
        file.report.read += 1
        mixed = max(cells, key=lambda cell: len(ANY_HANJA.findall(cell)), default="")
        others = [cell for cell in cells if cell != mixed and _SYLLABLES.search(cell)]
        if not ANY_HANJA.search(mixed):
            file.skip("no Hanja")
        elif not others:
            file.malformed(number, "expected a mixed-script sentence and its Hangul")
        elif pairs := list(_aligned(mixed, min(others, key=lambda c: abs(len(c) - len(mixed))))):
            yield from pairs
            yield Passage(mixed)
        else:
            file.skip("not aligned")


def _sentences(file: InputFile) -> Iterator[tuple[int | str, list[str]]]:
    opening = file.opening()
    if opening.startswith("{"):
        for number, record in file.json_lines(dict[str, Any]):
            yield number, [value for value in record.values() if isinstance(value, str)]
    elif file.suffix == ".txt" and "\t" not in opening:
        held: list[str] = []
        for number, line in file.lines():
            if not line.strip():
                continue
            if held and (any(_aligned(held[0], line)) or any(_aligned(line, held[0]))):
                yield number, [held.pop(), line]
                continue
            if held and ANY_HANJA.search(held[0]):
                file.report.read += 1
                file.skip("not aligned")
            held = [line]
    else:
        yield from rows(file)


def _aligned(mixed: str, hangul: str) -> Iterator[Gloss]:
    """Spacing and punctuation may differ. Where the wording does, the rest is still used."""
    mixed, hangul = (unicodedata.normalize("NFC", text) for text in (mixed, hangul))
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
