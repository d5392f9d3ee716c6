"""Looking words up."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from lexicon.api.opened import OpenStore, as_texts
from lexicon.db.search import forms_starting
from lexicon.errors import LexiconError
from lexicon.script.hanja import ANY_HANJA, headword
from lexicon.search.patterns import matching

if TYPE_CHECKING:
    import polars as pl

    from lexicon.db.results import Candidate, Entry, Rejection


def _checked(limit: int) -> int:
    if limit < 1:
        raise LexiconError(f"The limit must be 1 or more, and is {limit}.")
    return min(limit, sys.maxsize)  # SQLite's integers have 64 bits


class Queries(OpenStore):
    """Looking words up."""

    def lookup(self, form: str) -> Entry | None:
        """A Hangul form's ranked candidates, or `None` if it is unknown."""
        entry = self._store.entry(form)
        if entry is None and (key := headword(form)) != form:
            return self._store.entry(key)
        return entry

    def __contains__(self, form: object) -> bool:
        return isinstance(form, str) and self.lookup(form) is not None

    def lookup_many(self, forms: Iterable[str] | pl.Series) -> pl.DataFrame:
        """A row for each form, in order. An unknown form has no candidates."""
        from lexicon.db.frames import entries

        return entries(self._store, as_texts(forms))

    def match(self, pattern: str, limit: int = 50) -> list[tuple[str, Candidate]]:
        """Forms and candidates that fit a pattern like 발전*, *電* or 電?, most used first."""
        return matching(
            self._store, lambda text: self._reader.tables.unify(text), pattern, _checked(limit)
        )

    def complete(self, prefix: str, limit: int = 10) -> list[str]:
        """The forms that start with this Hangul, the most used first."""
        return forms_starting(self._store, headword(prefix), _checked(limit))

    def suggest(self, word: str) -> str | None:
        """The known form that is left when particles or an ending come off: 발전 for 발전을."""
        from lexicon.rules import stems

        word = headword(word)
        return next(
            (stem for stem in stems(word) if stem != word and self._store.entry(stem)), None
        )

    def search(self, meaning: str, limit: int = 50) -> list[tuple[str, Candidate]]:
        """Forms and candidates with this text in a meaning, the most used first."""
        return self._store.search(meaning.strip(), limit) if meaning.strip() else []

    def rejections(self, word: str | None = None) -> Iterator[Rejection]:
        """The pairs that the build rejected: those of one form or spelling, or all of them."""
        if word and ANY_HANJA.search(word := headword(word)):
            word = self._reader.tables.spelling(word)
        return self._store.rejections(word)
