"""Many rows of a store at once, as polars frames."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec
import polars as pl

from lexicon.db.entries import Entry
from lexicon.db.eras import era_columns
from lexicon.db.forks import polars_has_threads
from lexicon.db.results import Era
from lexicon.db.store import Store
from lexicon.script.hangul import HANGUL
from lexicon.script.hanja import headword

_CANDIDATE = {"hanja": pl.String, "count": pl.Int64, "share": pl.Float64}
_ENTRIES: dict[str, Any] = {
    "form": pl.String,
    "candidates": pl.List(pl.Struct(_CANDIDATE)),
    "n_hanja": pl.Int64,
    "n_hangul": pl.Int64,
    "sino_prior": pl.Float64,
    "form_id": pl.Int64,
    "candidate_ids": pl.List(pl.Int64),
}
_TEXTS = {
    *("form", "hanja", "verdict", "spelling_of", "collocations", "variants", "evidence"),
    *("sources", "ranks", "hangul_counts"),
}
_FEW_FORMS = 20
_ROWS_AT_ONCE = 100_000
_MILLIONTHS = 1e6  # a share has six decimals, and SQLite prints a whole number the quicker


def sino_prior() -> pl.Expr:
    """Null for a form that the mixed-script documents never show."""
    seen = pl.col("n_hanja") + pl.col("n_hangul")
    return pl.when(seen > 0).then(pl.col("n_hanja") / (seen + 1)).alias("sino_prior")


def _type(column: str) -> Any:
    return pl.String if column in _TEXTS else pl.Float64 if column.endswith("share") else pl.Int64


def _read(
    store: Store, columns: Sequence[str], era: Era, rows: str, parameters: Sequence[object]
) -> pl.DataFrame:
    """These columns of the candidates that the SQL in `rows` gives, in order of form and rank.

    One text for polars to parse is twice as quick as a Python object for each cell. No cell has
    a tab or a line end in it, since JSON escapes them.
    """
    of_era = era_columns(era)
    types = {name: _type(name) for name in (*columns, "form_id", "rank")}
    shares = [name for name in types if name.endswith("share")]
    cells = {name: name for name in types} | {"rank": of_era.rank}
    for name in shares:
        cells[name] = f"{of_era.share if name == 'share' else name} * {_MILLIONTHS} + 0.5"
    layout = "\t".join("%s" if name in _TEXTS else "%d" for name in types)
    line = f"printf('{layout}', {', '.join(cells.values())})"
    sql = f"SELECT CAST(group_concat({line}, '\n') AS BLOB) FROM {rows}"
    frame = pl.DataFrame(schema=types)
    if text := store.connection.rows(sql, parameters)[0][0]:
        frame = pl.read_csv(text, has_header=False, schema=types, separator="\t", quote_char=None)
    frame = frame.with_columns((pl.col(shares) / _MILLIONTHS).round(6))
    return (frame if era == "modern" else frame.sort("form_id", "rank")).select(columns)


def candidate_frames(store: Store, *columns: str, era: Era = "modern") -> Iterator[pl.DataFrame]:
    """These columns of `candidates`, in order. No form is parted between two frames."""
    later = f"SELECT form FROM candidates WHERE form > ? LIMIT 1 OFFSET {_ROWS_AT_ONCE}"
    start = ""
    while end := store.connection.rows(later, (start,)):
        yield _read(
            store, columns, era, "candidates WHERE form >= ? AND form < ?", (start, *end[0])
        )
        (start,) = end[0]
    yield _read(store, columns, era, "candidates WHERE form >= ?", (start,))


def text_frame(store: Store, table: str, *columns: str) -> pl.DataFrame:
    """Columns of text from one of the smaller tables, in its order."""
    rows = store.connection.rows(f"SELECT {', '.join(columns)} FROM {table}")
    return pl.DataFrame(rows, dict.fromkeys(columns, pl.String), orient="row")


def id_counts(store: Store) -> tuple[int, int]:
    """The numbers of forms and of candidates, which are one more than their highest ids."""
    figures = store.meta("figures")
    return figures["forms"], figures["candidates"]


def entries(store: Store, forms: Iterable[str] | pl.Series, era: Era = "modern") -> pl.DataFrame:
    """A row for each form, in order, with a list of its candidates."""
    asked = forms.cast(pl.String) if isinstance(forms, pl.Series) else _as_column(forms)
    if len(asked) <= _FEW_FORMS or not polars_has_threads():
        return _row_by_row(store, asked, era)
    odd = asked.str.contains(f"[^{HANGUL}]").arg_true()
    keys = asked.clone().scatter(odd, list(map(headword, asked.gather(odd)))) if len(odd) else asked
    found = (
        _candidates(store, keys.drop_nulls().unique(), era)
        .group_by(key="form")
        .agg(
            pl.first("n_hanja", "n_hangul", "form_id"),
            candidates=pl.struct(*_CANDIDATE),
            candidate_ids="candidate_id",
        )
    )
    return (
        pl.DataFrame({"form": asked, "key": keys})
        .join(found, "key", "left", maintain_order="left")
        .with_columns(
            pl.col("candidates", "candidate_ids").fill_null([]),
            pl.col("n_hanja", "n_hangul").fill_null(0),
        )
        .with_columns(sino_prior())
        .select(*_ENTRIES)
    )


def _as_column(forms: Iterable[str]) -> pl.Series:
    """What is no string becomes a null, as the NaN of a pandas column must."""
    return pl.Series([form if isinstance(form, str) else None for form in forms], dtype=pl.String)


def _candidates(store: Store, forms: pl.Series, era: Era) -> pl.DataFrame:
    columns = ("form", *_CANDIDATE, "n_hanja", "n_hangul", "form_id", "candidate_id")
    rows = "json_each(?) CROSS JOIN candidates WHERE form = json_each.value"
    forms = forms.sort()  # the index's own order, so that each page is read once
    batches = (
        msgspec.json.encode(forms.slice(at, _ROWS_AT_ONCE).to_list()).decode()
        for at in range(0, len(forms) or 1, _ROWS_AT_ONCE)
    )
    return pl.concat(_read(store, columns, era, rows, (batch,)) for batch in batches)


def _row_by_row(store: Store, forms: pl.Series, era: Era) -> pl.DataFrame:
    """The same table with no query of polars, which takes milliseconds to plan, and threads."""
    keys = [headword(form or "") for form in forms]
    found = store.entries(keys, era)
    rows = []
    for form, key in zip(forms, keys):
        entry = found.get(key) or Entry(key, (), 0, 0)
        candidates = [{name: getattr(one, name) for name in _CANDIDATE} for one in entry.candidates]
        ids = [one.candidate_id for one in entry.candidates]
        figures = entry.n_hanja, entry.n_hangul, entry.sino_prior, entry.form_id
        rows.append(dict(zip(_ENTRIES, (form, candidates, *figures, ids))))
    return pl.DataFrame(rows, _ENTRIES)
