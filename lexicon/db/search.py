"""Find a store's forms and candidates by a part of them, the most used first."""

from collections.abc import Iterable
from typing import Literal

from lexicon.db.reader import Store
from lexicon.db.results import Candidate

_LAST_CHARACTER = "\U0010ffff"


def candidates_of(store: Store, pairs: Iterable[tuple[str, str]]) -> list[tuple[str, Candidate]]:
    """The candidate of each form and spelling."""
    found = []
    for form, hanja in pairs:
        entry = store.entry(form)
        candidates = entry.candidates if entry else ()
        found += [(form, candidate) for candidate in candidates if candidate.hanja == hanja]
    return found


def candidates_like(
    store: Store, column: Literal["form", "hanja"], glob: str, limit: int
) -> list[tuple[str, Candidate]]:
    """The candidates whose form or spelling matches one of SQLite's GLOB patterns."""
    sql = f"""SELECT form, hanja FROM candidates WHERE {column} GLOB ?
        ORDER BY count DESC, listed DESC, length(form), form, rank LIMIT ?"""
    return candidates_of(store, store.connection.rows(sql, (glob, limit)))


def forms_starting(store: Store, prefix: str, limit: int) -> list[str]:
    """The forms that start with the prefix, itself included."""
    sql = """SELECT form FROM candidates WHERE form BETWEEN ? AND ? GROUP BY form
        ORDER BY sum(count) DESC, length(form), form LIMIT ?"""
    rows = store.connection.rows(sql, (prefix, prefix + _LAST_CHARACTER, limit))
    return [form for (form,) in rows]
