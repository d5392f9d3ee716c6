"""Find the words in one row of a word list, however far it strays from the list's layout."""

import re
from itertools import islice

from lexicon.script.hangul import HANGUL
from lexicon.script.hanja import ANY_HANJA, HANJA
from lexicon.sources.dictionaries.list_cells import (
    PLAIN_FORM,
    PLAIN_SPELLING,
    UnclearCellError,
    forms_in,
    likeness,
    note_in,
    reads_alike,
    split_cell,
    terms_in,
)
from lexicon.sources.dictionaries.list_columns import WIDEST, Columns, Layout

Details = dict[str, str]
"""A row's other cells by what they are: meaning, pos, level, field, examples, count."""
Listed = tuple[str, str, Details]
"""A form, its spelling and its details. A word with no Hanja has an empty spelling."""

MAY_BE_SPELLING = re.compile(f"[ (（▽─―{HANGUL}-]{{0,4}}+[{HANJA}]")
"""How a cell opens if it is worth trying as a spelling, and is not just a meaning with Hanja."""
NO_HANJA = re.compile(r"[-–—A-Za-z ]+|고유어|외래어|순우리말|없음")
"""What the Hanja column says of a word that has none."""


def words_in_entry(key: str, value: str) -> list[Listed]:
    """The words in one entry of a mapping, whichever script its key is in."""
    if len(key) == len(value) and PLAIN_FORM.fullmatch(key) and PLAIN_SPELLING.fullmatch(value):
        return [(key, value, {})]
    return words_in_row([key.strip(), value.strip()], Layout([Columns(0, 1, {})]))


def words_in_row(cells: list[str], layout: Layout) -> list[Listed]:
    """The words in the layout's columns, and then those in the cells that it does not explain."""
    if layout.spaced and len(cells[0].split()) == len(layout.titled):
        cells = cells[0].split()
    row = dict(enumerate(cells))
    # A spare cell has no title and is in no pair yet. An unpaired one should have been in a pair.
    spare = {at: cell for at, cell in row.items() if cell and at not in layout.titled}
    words: list[Listed] = []
    unpaired: dict[int, str] = {}
    for columns in layout.groups:
        own = {at: row[at] for at in (columns.hangul, columns.hanja) if row.get(at)}
        if found := _group_words(row, columns, has_header=bool(layout.titled)):
            words += found
            spare = {at: cell for at, cell in spare.items() if at not in own}
        else:
            unpaired |= own
    if not words:  # the row is shifted, or is laid out in its own way
        spare = {at: cell for at, cell in row.items() if cell}
    shares_a_cell = not words or layout.groups[0].hangul == layout.groups[0].hanja
    if any(map(MAY_BE_SPELLING.match, islice(spare.values(), WIDEST, None))):
        raise UnclearCellError("it has too many columns to be read without a header")
    more, used = _stray_words(dict(islice(spare.items(), WIDEST)), words, shares_a_cell)
    if not (words or more) or any(at not in used for at in unpaired if _is_word(unpaired[at])):
        shown = ", ".join(filter(None, cells))[:60]
        raise UnclearCellError(f"`{shown}` lacks a Hangul word or its Hanja")
    for _, _, details in words:
        if details.get("meaning") in map(row.get, used):  # it turned out to be part of a pair
            del details["meaning"]
    return words + more


def _is_word(cell: str) -> bool:
    return bool(forms_in(cell) or ANY_HANJA.search(cell))


def _group_words(row: dict[int, str], columns: Columns, has_header: bool) -> list[Listed]:
    hangul, hanja = row.get(columns.hangul, ""), row.get(columns.hanja, "")
    details = {name: row.get(at, "") for name, at in columns.details.items()}
    if columns.hangul == columns.hanja or not (hangul and hanja):
        if words := _words_in_one_cell(hangul or hanja, details):
            return words
        hanja = "" if columns.hangul == columns.hanja else hanja
    elif not ANY_HANJA.search(hanja) and (parts := split_cell(hangul)) and reads_alike(*parts[:2]):
        return _words_in_one_cell(hangul, details)  # 건설(建設),짓는 일 among rows of two cells
    spellings = "/".join(filter(None, [hanja, *(row.get(at) for at in columns.more_hanja)]))
    if terms := terms_in(hangul, spellings) or terms_in(hanja, hangul):
        if not details.get("meaning") and (note := note_in(hanja)):
            details["meaning"] = note
        uncounted = details | {"count": ""}  # a row's count is not multiplied by its spellings
        return [(*term, dict(uncounted if at else details)) for at, term in enumerate(terms)]
    if hangul == hanja:  # 사과,사과: the word is to stay as it is
        words_kept = [hanja] if PLAIN_SPELLING.fullmatch(hanja) else forms_in(hangul)
        return [(word, word, details) for word in words_kept]
    says_native = NO_HANJA.fullmatch(hanja) if hanja else any(details.values())
    if has_header and says_native and not any(reads_alike(hangul, cell) for cell in row.values()):
        return [(form, "", details) for form in forms_in(hangul)]
    return []


def _words_in_one_cell(cell: str, details: Details) -> list[Listed]:
    """What follows the pair is its meaning, unless it is a second pair: `공사 公社 발전 發電`."""
    words: list[Listed] = []
    parts = split_cell(cell)
    while parts:
        hangul, hanja, rest = parts
        parts = split_cell(rest)
        if parts and reads_alike(parts[0], parts[1]):
            rest = ""
        else:
            parts = None
        own = details | {"meaning": details.get("meaning") or rest}
        words += [(form, spelling, dict(own)) for form, spelling in terms_in(hangul, hanja)]
    return words


def _stray_words(
    spare: dict[int, str], known: list[Listed], shares_a_cell: bool
) -> tuple[list[Listed], set[int]]:
    """Further pairs and spellings in cells that no header explains, and the cells that they use."""
    words: list[Listed] = []
    used: set[int] = set()
    for at, cell in spare.items():
        if not (ANY_HANJA.search(cell) if shares_a_cell else MAY_BE_SPELLING.match(cell)):
            continue
        nearest = sorted(spare.keys() - used - {at}, key=lambda other: abs(other - at))
        partner = next((other for other in nearest if reads_alike(spare[other], cell)), None)
        earlier = next(
            (form for form, _, _ in known + words if reads_alike(form, cell, share=1)), None
        )
        if partner is not None:
            words += [(form, spelling, {}) for form, spelling in terms_in(spare[partner], cell)]
            used |= {at, partner}
        elif shares_a_cell and (found := _words_in_one_cell(cell, {})):
            if not (known or words) or reads_alike(*found[0][:2]):
                words += found
                used.add(at)
        elif earlier:  # 공사,公社,工事, but 會社 there would be a meaning
            words += [(form, spelling, {}) for form, spelling in terms_in(earlier, cell)]
            used.add(at)
        elif PLAIN_SPELLING.fullmatch(cell) and at - 1 not in used:
            neighbours = (spare.get(at - 1, ""), spare.get(at + 1, ""))
            if any(likeness(neighbour, cell) for neighbour in neighbours):
                raise UnclearCellError(f"cannot tell what {cell} spells without a header above it")
    return words, used
