"""Writing the lexicon for other programs."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack

from lexicon.api.opened import OpenStore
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


class Exports(OpenStore):
    """Writing the lexicon for other programs."""

    def export_table(
        self, path: StrPath, *, nested: bool = False, **filters: Unpack[FilterOptions]
    ) -> Export:
        """The candidate table as Parquet, Arrow, JSON Lines, TSV or CSV, by extension."""
        from lexicon.export.table import Filters, export_table

        return export_table(self._store, Path(path), Filters(**filters), nested)

    def export_tensors(
        self, path: StrPath, *, tokenizer: str | None = None, **filters: Unpack[FilterOptions]
    ) -> Export:
        """The candidate table as safetensors."""
        from lexicon.export.table import Filters
        from lexicon.export.tensors import export_tensors

        return export_tensors(self._store, Path(path), Filters(**filters), tokenizer)

    def export_libhangul(self, path: StrPath, **filters: Unpack[FilterOptions]) -> Export:
        """A ranked `hanja.txt` for input methods."""
        from lexicon.export.table import Filters
        from lexicon.export.word_lists import export_libhangul

        return export_libhangul(self._store, Path(path), Filters(**filters))

    def export_synonyms(self, path: StrPath, **filters: Unpack[FilterOptions]) -> Export:
        """A synonyms file for Solr and OpenSearch."""
        from lexicon.export.table import Filters
        from lexicon.export.word_lists import export_synonyms

        return export_synonyms(self._store, Path(path), Filters(**filters))
