"""The candidate table: a row for each form and candidate, or nested, a row for each form."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

import polars as pl

from lexicon.atomic import replacing
from lexicon.build.stages.reranking import reranked
from lexicon.db.frames import candidate_frames, sino_prior
from lexicon.db.reader import Store
from lexicon.errors import LexiconError
from lexicon.export.provenance import Export, as_json, check_file_target, provenance

COLUMNS = (
    "form",
    "hanja",
    "rank",
    "count",
    "share",
    "n_hanja",
    "n_hangul",
    "sino_prior",
    "sources",
)
_OF_FORM = ("n_hanja", "n_hangul", "sino_prior")
_STORED = ("form", "hanja", "rank", "count", "share", "n_hanja", "n_hangul", "sources")
_FORMATS = {
    **{".parquet": "parquet", ".arrow": "arrow", ".feather": "arrow", ".ipc": "arrow"},
    **{".jsonl": "jsonl", ".ndjson": "jsonl", ".tsv": "tsv", ".csv": "csv"},
}


class Filters(NamedTuple):
    """Which rows are exported. The sources are chosen first, and `ambiguous` is judged last."""

    sources: Collection[str] | None = None
    commercial: bool = False
    min_count: int = 0
    top: int | None = None
    ambiguous: bool = False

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


def filtered(store: Store, filters: Filters, *extra: str) -> Iterator[pl.DataFrame]:
    """The table in order, some whole forms at a time. `sources` is still JSON."""
    if filters.min_count < 0 or (filters.top is not None and filters.top < 1):
        raise LexiconError("The least count must be 0 or more, and the top k 1 or more.")
    chosen = filters.chosen(store)
    frames = (
        candidate_frames(store, *_STORED, *extra)
        if chosen is None
        else [reranked(store, chosen, "modern", *extra)]
    )
    rank = pl.int_range(1, pl.len() + 1).over("form")
    for frame in frames:
        if filters.min_count:
            frame = frame.filter(pl.col("count") >= filters.min_count).with_columns(rank=rank)
        if filters.top:
            frame = frame.filter(pl.col("rank") <= filters.top)
        if filters.ambiguous:
            frame = frame.filter(pl.col("form").is_duplicated())
        yield frame.with_columns(sino_prior()).select(*COLUMNS, *extra)


def _laid_out(frame: pl.DataFrame, nested: bool, flat_file: bool) -> pl.DataFrame:
    """`sources` becomes the sources' names: a list, or in CSV and TSV one cell."""
    names = pl.col("sources").str.replace_all(r'":\d+|["{}]', "")
    frame = frame.with_columns(names if flat_file else names.str.split(","))
    if not nested:
        return frame
    own = pl.struct("hanja", "rank", "count", "share", "sources")
    return frame.group_by("form", maintain_order=True).agg(pl.first(*_OF_FORM), candidates=own)


def export_table(store: Store, path: Path, filters: Filters, nested: bool = False) -> Export:
    """The extension chooses the format. Only Parquet has room for the provenance inside it."""
    kind = _FORMATS.get(path.suffix.lower())
    if kind is None:
        raise LexiconError(f"Cannot tell a format from {path}. Use one of: {', '.join(_FORMATS)}.")
    if nested and kind in ("csv", "tsv"):
        raise LexiconError("CSV and TSV cannot nest. Use .parquet, .arrow or .jsonl.")
    check_file_target(path)
    details = provenance(store, filters.chosen(store))
    table = pl.concat(
        _laid_out(f, nested, kind in ("csv", "tsv")) for f in filtered(store, filters)
    )
    with replacing(path) as draft:
        if kind == "parquet":
            table.write_parquet(draft, metadata={"lexicon": as_json(details)})
        elif kind == "arrow":
            table.write_ipc(draft, compat_level=pl.CompatLevel.oldest())
        elif kind == "jsonl":
            table.write_ndjson(draft)
        else:
            # Without a byte order mark, Excel opens a CSV in the system's code page.
            table.write_csv(
                draft, separator="," if kind == "csv" else "\t", include_bom=kind == "csv"
            )
        if kind != "parquet":
            with replacing(path.with_name(f"{path.name}.meta.json")) as note:
                note.write_text(as_json(details) + "\n", "utf-8")
    return Export(path, len(table), details)
