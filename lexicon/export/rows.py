"""The rows that an export's filters leave: one for each form and candidate."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

import polars as pl

from lexicon.db.connection import damaged
from lexicon.db.eras import check_era
from lexicon.db.frames import candidate_frames
from lexicon.db.results import Era
from lexicon.db.store import Store
from lexicon.errors import LexiconError
from lexicon.export.provenance import provenance


class Filters(NamedTuple):
    """Which rows are exported. The sources are chosen first, and `ambiguous` is judged last."""

    sources: Collection[str] | None = None
    commercial: bool = False
    min_count: int = 0
    top: int | None = None
    ambiguous: bool = False
    era: Era = "modern"

    def chosen(self, store: Store) -> list[str] | None:
        """The names of the sources to use, or `None` for all of them."""
        infos = store.sources()
        names = [info.name for info in infos]
        asked = [self.sources] if isinstance(self.sources, str) else self.sources or names
        if unknown := [name for name in asked if name not in names]:
            raise LexiconError(
                f"No source is named {unknown[0]}. The store has: {', '.join(names)}."
            )
        chosen = [
            info.name
            for info in infos
            if info.name in asked and (info.commercial or not self.commercial)
        ]
        if not chosen:
            raise LexiconError("None of the chosen sources is known to allow commercial use.")
        return None if chosen == names else chosen

    def provenance(self, store: Store) -> dict[str, Any]:
        """What an export with these filters says of itself."""
        return provenance(store, self.chosen(store)) | {"era": self.era}

    def check(self) -> None:
        """Refuse settings that can leave nothing."""
        check_era(self.era)
        if self.min_count < 0 or (self.top is not None and self.top < 1):
            raise LexiconError("The least count must be 0 or more, and the top k 1 or more.")


def filtered(store: Store, filters: Filters, *columns: str) -> pl.DataFrame:
    """`form`, `hanja`, `rank`, `count` and these other columns of `candidates`, in order."""
    return pl.concat(filtered_frames(store, filters, *columns))


def filtered_frames(store: Store, filters: Filters, *columns: str) -> Iterator[pl.DataFrame]:
    """`filtered`, some forms at a time."""
    filters.check()
    wanted = list(dict.fromkeys(("form", "hanja", "rank", "count", *columns)))
    try:
        if (chosen := filters.chosen(store)) is None:
            frames = candidate_frames(store, *wanted, era=filters.era)
            yield from (_kept(frame, filters) for frame in frames)
        else:
            from lexicon.build.stages.reranking import reranked  # it loads much of the build

            yield _kept(reranked(store, chosen, filters.era, *columns).select(wanted), filters)
    except pl.exceptions.ComputeError as error:
        raise damaged(store.path, "a cell cannot be parsed") from error


def _kept(rows: pl.DataFrame, filters: Filters) -> pl.DataFrame:
    if filters.min_count:
        rows = rows.filter(pl.col("count") >= filters.min_count)
        rows = rows.with_columns(rank=pl.int_range(1, pl.len() + 1).over("form"))
    if filters.top:
        rows = rows.filter(pl.col("rank") <= filters.top)
    return rows.filter(pl.col("form").is_duplicated()) if filters.ambiguous else rows
