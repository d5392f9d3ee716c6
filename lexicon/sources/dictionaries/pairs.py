"""A user's own word list. The columns come in any order, and a header is optional."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain, islice

from lexicon.paths import DATA
from lexicon.script.hangul import HANGUL
from lexicon.script.hanja import ANY_HANJA, HANJA, headword
from lexicon.sources.dictionaries.entries import alternatives, shortened
from lexicon.sources.io.files import InputFile
from lexicon.sources.io.sheets import rows
from lexicon.sources.records import Pair

_HEADERS = {
    "hanja": ("hanja", "한자", "漢字", "한자어", "한자표기", "원어", "candidate", "chinese"),
    "hangul": (
        *("hangul", "hangeul", "한글", "한글표기", "form", "reading", "korean", "word", "term"),
        *("독음", "음", "읽기", "표제어", "단어", "용어", "낱말"),
    ),
    "meaning": (
        "meaning",
        "definition",
        "gloss",
        "english",
        "뜻",
        "뜻풀이",
        "의미",
        "풀이",
        "설명",
    ),
    "pos": ("pos", "품사"),
}
_HANGUL_WORD = re.compile(f"[^{HANJA}]*[{HANGUL}][^{HANJA}]*")
_LOOKAHEAD = 50


def read(file: InputFile) -> Iterator[Pair]:
    """Rows above the first pair are a title or a header. A later row with no pair is malformed."""
    table = rows(file)
    opening = list(islice(table, _LOOKAHEAD))
    columns, start = _columns([cells for _, cells in opening])
    for number, cells in chain(opening[start:], table):
        row = {name: cells[index] for name, index in columns.items() if index < len(cells)}
        paired = _is_pair(row.get("hanja", ""), row.get("hangul", ""))
        if (not paired or "漢字" in cells) and (header := _header(cells)):
            columns = header  # each sheet of a workbook may have its own
            continue
        file.report.read += 1
        if not paired:
            file.malformed(number, "expected a Hanja cell and a Hangul cell")
            continue
        meaning, pos = shortened(row.get("meaning")), row.get("pos") or None
        for hanja in alternatives(row["hanja"]):
            for hangul in alternatives(row["hangul"].replace("|", "/")):
                yield Pair(hanja, hangul, None, meaning, pos)


def _is_pair(hanja: str, hangul: str) -> bool:
    short = len(hangul) < 1000
    return short and bool(ANY_HANJA.search(hanja) and _HANGUL_WORD.fullmatch(headword(hangul)))


def _header(cells: list[str]) -> dict[str, int] | None:
    names = [headword(cell).lower().replace("_", "") for cell in cells]
    columns = {
        column: names.index(title)
        for column, titles in _HEADERS.items()
        for title in reversed(titles)
        if title in names
    }
    return columns if "hanja" in columns and "hangul" in columns else None


def _columns(opening: list[list[str]]) -> tuple[dict[str, int], int]:
    """The columns by name, and the index of the first row of data."""
    for index, cells in enumerate(opening):
        if header := _header(cells):
            return header, index + 1
    # With no header, take the two columns that most often hold a pair of one length.
    votes: dict[tuple[int, int], float] = {}
    cases: dict[tuple[int, int], list[tuple[str, str]]] = {}
    for cells in opening:
        for a, hanja in enumerate(cells[:20]):
            for b, hangul in enumerate(cells[:20]):
                if _is_pair(hanja, hangul):
                    even = len(headword(hanja)) == len(headword(hangul))
                    votes[a, b] = votes.get((a, b), 0) + (1 if even else 0.1)
                    cases.setdefault((a, b), []).append((hanja, hangul))
    if not votes:
        return {}, 0
    if len(votes) > 1:  # a column of notes may be Hangul too, but does not read like the Hanja
        votes = {columns: vote + _soundness(cases[columns]) for columns, vote in votes.items()}
    a, b = max(votes, key=votes.__getitem__)
    start = next(
        index
        for index, cells in enumerate(opening)
        if len(cells) > max(a, b) and _is_pair(cells[a], cells[b])
    )
    return {"hanja": a, "hangul": b, "meaning": max(a, b) + 1}, start


def _soundness(pairs: list[tuple[str, str]]) -> int:
    """How many of the pairs' syllables are readings that the embedded Unihan lists."""
    listed = _listed_readings()
    return sum(step in listed for pair in pairs for step in zip(*map(headword, pair)))


@cache
def _listed_readings() -> set[tuple[str, ...]]:
    import polars as pl

    unihan = pl.read_parquet(DATA / "starter" / "unihan.parquet").filter(part="reading")
    return set(unihan.select("hanja", "hangul").iter_rows())
