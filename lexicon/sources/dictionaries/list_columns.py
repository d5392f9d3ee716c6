"""Which column of a word list holds what: by its header, or else by what the cells look like."""

import re
import unicodedata
from collections import defaultdict
from itertools import pairwise, permutations
from typing import NamedTuple

from lexicon.script.hangul import HANGUL
from lexicon.script.hanja import ANY_HANJA, HANJA
from lexicon.sources.dictionaries.list_cells import likeness, split_cell

WIDEST = 20
"""The columns that are searched for a pair when no header names them."""

# Of two titles for one thing in a header, the earlier here is taken.
_TITLES = {
    "hanja": "hanja 한자 漢字 한자어 한자표기 한문 원어 candidate spelling origin chinese",
    "hangul": "hangul hangeul 한글 한글표기 form reading korean word term headword "
    "독음 음 읽기 표제어 단어 용어 낱말 어휘 우리말 한국어",
    "meaning": "meaning definition gloss english 뜻 뜻풀이 의미 풀이 설명 정의 영어",
    "pos": "pos partofspeech 품사",
    "level": "level 등급 수준 어휘등급 난이도",
    "field": "field domain 분야 전문분야",
    "examples": "examples example 예문 용례 예시",
    "count": "count frequency freq 빈도 빈도수 횟수",
}
_MEANING_OF_TITLE = {title: name for name, titles in _TITLES.items() for title in titles.split()}
# Cells that the wrong separator has left joined: `공사,公社`.
_UNPARTED = re.compile(f"[{HANGUL}] ?[,;|\t] ?[{HANJA}]|[{HANJA}] ?[,;|\t] ?[{HANGUL}]")
_NOT_TITLE = re.compile(r"[(（\[].*|[\W_\d]+")


class Columns(NamedTuple):
    """Where one pair stands in a row. A row may hold several side by side."""

    hangul: int
    hanja: int
    """The same as `hangul` where both share a cell: 공사(公社)."""
    details: dict[str, int]
    more_hanja: tuple[int, ...] = ()


class Layout(NamedTuple):
    """How the rows of a table are read."""

    groups: list[Columns]
    titled: frozenset[int] = frozenset()
    """The columns that the header has a title for, known or not."""
    spaced: bool = False
    """Whether the header's titles are parted by spaces alone."""


def _title(cell: str) -> str:
    return _NOT_TITLE.sub("", unicodedata.normalize("NFKC", cell).lower())


def _names(cells: list[str]) -> list[str | None]:
    """What each cell names as a title. A row with a Hanja word is data: `한자,漢字,단어`."""
    titles = [_title(cell) for cell in cells]
    has_word = any(ANY_HANJA.search(title) and title != "漢字" for title in titles)
    if has_word or {"한자", "漢字"} <= set(titles):
        return []
    return [_MEANING_OF_TITLE.get(title) for title in titles]


def column_named(cell: str) -> str | None:
    """What a column holds if this cell is its title, and the title is a known one."""
    return _MEANING_OF_TITLE.get(_title(cell))


def _header_cells(cells: list[str]) -> list[str]:
    return cells[0].split() if len(cells) == 1 else cells


def is_header(cells: list[str], whole: bool = True) -> bool:
    """Whether the row names both scripts or, if it need not be `whole`, any two columns."""
    names = set(_names(_header_cells(cells))) - {None}
    return {"hangul", "hanja"} <= names or (not whole and len(names) > 1)


def layout_of(header: list[str] | None, sample: list[list[str]]) -> Layout:
    """The layout that a header gives, completed from the first rows where it is silent."""
    cells = _header_cells(header) if header else []
    spaced = header is not None and len(header) == 1
    groups: list[Columns] = []
    for named in _side_by_side(cells):
        if "hangul" in named and "hanja" in named:
            hangul, hanja = named["hangul"][0], named["hanja"][0]
        elif groups:
            continue
        else:
            hangul, hanja = _likeliest_columns(
                [row[0].split() for row in sample] if spaced else sample
            )
        details = {
            name: places[0]
            for name, places in named.items()
            if name not in ("hangul", "hanja") and places[0] not in (hangul, hanja)
        }
        if not header:
            details = {"meaning": max(hangul, hanja) + 1}
        groups.append(Columns(hangul, hanja, details, tuple(named.get("hanja", [])[1:])))
    return Layout(groups, frozenset(at for at, cell in enumerate(cells) if cell), spaced)


def _side_by_side(cells: list[str]) -> list[dict[str, list[int]]]:
    """Each group's columns by name. A group ends where the titles of both scripts come again."""
    titles, names = [_title(cell) for cell in cells], _names(cells)
    scripts = [title for title, name in zip(titles, names) if name in ("hangul", "hanja")]
    repeated = {_MEANING_OF_TITLE[title] for title in scripts if scripts.count(title) > 1}
    opener = next((title for title in scripts if scripts.count(title) > 1), None)
    starts = [at for at, title in enumerate(titles) if title == opener and len(repeated) == 2]
    bounds = [0, *starts[1:], len(cells)]
    groups = []
    for start, end in pairwise(bounds):
        named = {}
        for name, known in _TITLES.items():
            for title in reversed(known.split()):
                if places := [at for at in range(start, end) if titles[at] == title]:
                    named[name] = places
        groups.append(named)
    return groups


def _likeliest_columns(sample: list[list[str]]) -> tuple[int, int]:
    """A column of notes may be Hangul too, but it does not read like the Hanja."""
    votes: defaultdict[tuple[int, int], float] = defaultdict(float)
    for cells in sample:
        for hangul, hanja in permutations(range(min(len(cells), WIDEST)), 2):
            votes[hangul, hanja] += likeness(cells[hangul], cells[hanja])
        for at, cell in enumerate(cells[:WIDEST]):
            votes[at, at] += _likeness_alone(cell)
    voted = sorted(columns for columns, vote in votes.items() if vote)
    return max(voted, key=votes.__getitem__, default=(0, 1))


def _likeness_alone(cell: str) -> float:
    """A meaning may be a gloss too, 공기업(公企業), so a cell with both scripts counts less."""
    parts = split_cell(cell)
    return 0.9 * likeness(parts[0], parts[1]) if parts else 0


def holds_a_pair(cells: list[str]) -> bool:
    """Whether a row is a header, or has a form and a spelling of one length in separate cells."""
    single = [cell for cell in cells[:WIDEST] if not _UNPARTED.search(cell)]
    pairs = permutations(single, 2)
    return is_header(cells) or any(likeness(hangul, hanja) > 1 for hangul, hanja in pairs)
