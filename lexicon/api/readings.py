"""The readings, verdicts and variants of single words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lexicon.api.opened import OpenStore
from lexicon.paths import StrPath
from lexicon.script.hanja import headword

if TYPE_CHECKING:
    from lexicon.db.results import Variant
    from lexicon.reading.validation import Verdict


class Readings(OpenStore):
    """The readings, verdicts and variants of single words."""

    def readings(self, hanja: str) -> list[str]:
        """A word's or a character's readings, the usual one first."""
        return self._reader.readings(headword(hanja) if " " in hanja else hanja.strip())

    def check(self, hanja: str, hangul: str) -> Verdict:
        """Whether the Hanja can be read so, and why."""
        from lexicon.reading.validation import check

        return check(self._reader, hanja, hangul)

    def check_file(self, path: StrPath, *, encoding: str | None = None) -> list[Verdict]:
        """The verdict on each pair of a CSV, TSV or spreadsheet."""
        from lexicon.sources.dictionaries.lists import read_pairs

        return [self.check(pair.hanja, pair.hangul) for pair in read_pairs(path, encoding)]

    def unify(self, text: str) -> str:
        """The text with its variant characters in their standard forms."""
        return self._reader.model.unify(text)

    def variants(self) -> list[Variant]:
        """The variant table, with its evidence."""
        return self._store.variants()
