"""The candidate table: a row for each form and candidate, or nested, a row for each form."""

from pathlib import Path

import polars as pl

from lexicon.atomic import replacing
from lexicon.db.frames import sino_prior
from lexicon.db.store import Store
from lexicon.documents.formulas import FORMULA_STARTS
from lexicon.errors import LexiconError
from lexicon.export.annotations import Annotations
from lexicon.export.provenance import Export, as_json, check_file_target
from lexicon.export.rows import Filters, filtered_frames

COLUMNS = (
    *("form", "hanja", "rank", "count", "share", "n_hanja", "n_hangul", "sino_prior", "sources"),
    *("form_id", "candidate_id", "modern_count", "historical_count", "surveyed"),
    *("pos", "level", "native", "hun", "collocations"),
)
_DERIVED = ("sino_prior", "pos", "level", "native", "hun")
_OF_FORM = ("n_hanja", "n_hangul", "sino_prior", "form_id", "native")
_FORMATS = {
    **{".parquet": "parquet", ".arrow": "arrow", ".feather": "arrow", ".ipc": "arrow"},
    **{".jsonl": "jsonl", ".ndjson": "jsonl", ".tsv": "tsv", ".csv": "csv"},
}


def _table(store: Store, filters: Filters) -> pl.DataFrame:
    annotations = Annotations(store, filters.chosen(store))
    # The keys of a JSON object of counts. No name has a mark that JSON or this would act on.
    source_names = pl.col("sources").str.replace_all(r'":\d+|["{}]', "").str.split(",")
    stored = (name for name in COLUMNS if name not in _DERIVED)
    return pl.concat(
        frame.pipe(annotations.with_grammar)
        .pipe(annotations.with_native)
        .pipe(annotations.with_hun)
        .pipe(annotations.with_collocations)
        .with_columns(sino_prior(), source_names)
        .select(COLUMNS)
        for frame in filtered_frames(store, filters, *stored)
    )


def _nested(table: pl.DataFrame) -> pl.DataFrame:
    own = pl.struct(pl.exclude("form", *_OF_FORM))
    return table.group_by("form", maintain_order=True).agg(pl.first(*_OF_FORM), candidates=own)


def _flat(table: pl.DataFrame) -> pl.DataFrame:
    """A list becomes one cell. A 훈음 may hold commas itself."""
    lists = pl.col("sources", "pos").list.join(","), pl.col("hun", "collocations").list.join("; ")
    # The dictionaries' texts may come from anyone, and a spreadsheet would run =… as a formula.
    formula = f"^({'|'.join(map(pl.escape_regex, FORMULA_STARTS))})"
    inert = pl.col("pos", "level", "hun", "collocations").str.replace(formula, "'$1")
    return table.with_columns(lists).with_columns(inert.replace("", None))


def export_table(store: Store, path: Path, filters: Filters, nested: bool = False) -> Export:
    """The extension chooses the format. Only Parquet has room for the provenance inside it."""
    kind = _FORMATS.get(path.suffix.lower())
    if kind is None:
        raise LexiconError(f"Cannot tell a format from {path}. Use one of: {', '.join(_FORMATS)}.")
    if nested and kind in ("csv", "tsv"):
        raise LexiconError("CSV and TSV cannot nest. Use .parquet, .arrow or .jsonl.")
    check_file_target(path)
    details, table = filters.provenance(store), _table(store, filters)
    if nested:
        table = _nested(table)
    with replacing(path) as draft:
        if kind == "parquet":
            table.write_parquet(draft, metadata={"lexicon": as_json(details)})
        elif kind == "arrow":
            table.write_ipc(draft, compat_level=pl.CompatLevel.oldest())
        elif kind == "jsonl":
            table.write_ndjson(draft)
        elif kind == "csv":
            # Without a byte order mark, Excel opens a CSV in the system's code page.
            _flat(table).write_csv(draft, include_bom=True)
        else:
            _flat(table).write_csv(draft, separator="\t")
        if kind != "parquet":
            with replacing(path.with_name(f"{path.name}.meta.json")) as note:
                note.write_text(as_json(details) + "\n", "utf-8")
    return Export(path, len(table), details)
