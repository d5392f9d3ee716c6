"""Writing the lexicon for other programs."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack

from lexicon.api.opened import OpenStore, as_texts
from lexicon.api.queries import checked_limit
from lexicon.db.forks import refuse_in_fork
from lexicon.db.results import Era
from lexicon.paths import StrPath

if TYPE_CHECKING:
    from lexicon.export.provenance import Export


class FilterOptions(TypedDict, total=False):
    """The keywords that choose an export's rows."""

    sources: Collection[str] | None
    commercial: bool
    min_count: int
    top: int | None
    ambiguous: bool
    era: Era


class Exports(OpenStore):
    """Writing the lexicon for other programs."""

    def export_table(
        self, path: StrPath, *, nested: bool = False, **filters: Unpack[FilterOptions]
    ) -> Export:
        """The candidate table as Parquet, Arrow, JSON Lines, TSV or CSV, by extension."""
        from lexicon.export.rows import Filters
        from lexicon.export.table import export_table

        refuse_in_fork("An export")
        return export_table(self._store, Path(path), Filters(**filters), nested)

    def export_tensors(
        self, path: StrPath, *, tokenizer: str | None = None, **filters: Unpack[FilterOptions]
    ) -> Export:
        """The candidate table as safetensors."""
        from lexicon.export.rows import Filters
        from lexicon.export.tensors import export_tensors

        refuse_in_fork("An export")
        return export_tensors(self._store, Path(path), Filters(**filters), tokenizer)

    def export_libhangul(self, path: StrPath, **filters: Unpack[FilterOptions]) -> Export:
        """A ranked `hanja.txt` for input methods."""
        from lexicon.export.rows import Filters
        from lexicon.export.word_lists import export_libhangul

        refuse_in_fork("An export")
        return export_libhangul(self._store, Path(path), Filters(**filters))

    def export_synonyms(self, path: StrPath, **filters: Unpack[FilterOptions]) -> Export:
        """A synonyms file for Solr and OpenSearch."""
        from lexicon.export.rows import Filters
        from lexicon.export.word_lists import export_synonyms

        refuse_in_fork("An export")
        return export_synonyms(self._store, Path(path), Filters(**filters))

    def review(
        self, path: StrPath, *, only: Collection[str] = (), limit: int = 1000, era: Era = "modern"
    ) -> Export:
        """A sheet of rejected, disputed and weak pairs, to be marked and given to a recipe."""
        from lexicon.export.provenance import Export, provenance
        from lexicon.export.spreadsheet import MOST_ROWS, check_sheet_target, write_sheet
        from lexicon.search.doubts import DOUBTS, doubts

        check_sheet_target(path := Path(path))
        kinds = list(as_texts(only)) or DOUBTS
        rows = doubts(self._store, kinds, min(checked_limit(limit), MOST_ROWS), era)
        write_sheet(path, rows)
        counts = {kind: sum(row.kind == kind for row in rows) for kind in kinds}
        return Export(path, len(rows), provenance(self._store) | {"doubts": counts})
