"""Looking words up."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from lexicon.api.opened import OpenStore, as_texts
from lexicon.script.hanja import ANY_HANJA, headword

if TYPE_CHECKING:
    import polars as pl

    from lexicon.db.results import Candidate, Entry, Rejection


class Queries(OpenStore):
    """Looking words up."""

    def lookup(self, form: str) -> Entry | None:
        """A Hangul form's ranked candidates, or `None` if it is unknown."""
        entry = self._store.entry(form)
        if entry is None and (key := headword(form)) != form:
            return self._store.entry(key)
        return entry

    def lookup_many(self, forms: Iterable[str] | pl.Series) -> pl.DataFrame:
        """A row for each form, in order. An unknown form has no candidates."""
        from lexicon.db.frames import entries

        return entries(self._store, as_texts(forms))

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
