"""Many rows of a store at once, as polars frames."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec
import polars as pl

from lexicon.db.eras import era_columns
from lexicon.db.forks import polars_has_threads
from lexicon.db.reader import Store
from lexicon.db.results import Era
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
_FORMS_AT_ONCE = 200_000
_MILLIONTHS = 1e6  # a share has six decimals, and SQLite prints a whole number the quicker


def sino_prior() -> pl.Expr:
    """Null for a form that the mixed-script documents never show."""
    seen = pl.col("n_hanja") + pl.col("n_hangul")
    return pl.when(seen > 0).then(pl.col("n_hanja") / (seen + 1)).alias("sino_prior")


def _schema(columns: Sequence[str]) -> dict[str, Any]:
    return {
        name: pl.String if name in _TEXTS else pl.Float64 if name.endswith("share") else pl.Int64
        for name in columns
    }


def candidate_frames(store: Store, *columns: str, era: Era = "modern") -> Iterator[pl.DataFrame]:
    """These columns of `candidates`, in order. No form is parted between two frames."""
    of_era = era_columns(era)
    selected = ({"rank": of_era.rank, "share": of_era.share}.get(name, name) for name in columns)
    sql = f"SELECT {', '.join(selected)} FROM candidates ORDER BY form, {of_era.rank}"
    held = pl.DataFrame(schema=_schema(columns))
    for rows in store.connection.batches(sql):
        frame = pl.concat([held, pl.DataFrame(rows, held.schema, orient="row")])
        whole = frame["form"].search_sorted(frame["form"][-1], "left")
        yield frame[:whole]
        held = frame[whole:]
    yield held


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
    if not polars_has_threads():
        return _one_by_one(store, forms, era)
    asked = (forms if isinstance(forms, pl.Series) else pl.Series(list(forms))).cast(pl.String)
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


def _candidates(store: Store, forms: pl.Series, era: Era) -> pl.DataFrame:
    """One text for polars to parse is far quicker than a Python object for each cell."""
    of_era = era_columns(era)
    numbers = {name: name for name in ("count", "n_hanja", "n_hangul", "form_id", "candidate_id")}
    numbers |= {"share": f"{of_era.share} * {_MILLIONTHS} + 0.5", "rank": of_era.rank}
    layout = "\t".join(["%s", "%s", *["%d"] * len(numbers)])
    sql = f"""SELECT CAST(group_concat(
            printf('{layout}', form, hanja, {", ".join(numbers.values())}), '\n') AS BLOB)
        FROM json_each(?) CROSS JOIN candidates WHERE form = json_each.value"""
    types = _schema(["form", "hanja", *numbers])
    frames = [pl.DataFrame(schema=types)]
    forms = forms.sort()  # the index's own order, so that each page is read once
    for at in range(0, len(forms), _FORMS_AT_ONCE):
        some = msgspec.json.encode(forms.slice(at, _FORMS_AT_ONCE).to_list()).decode()
        if text := store.connection.rows(sql, (some,))[0][0]:
            frames.append(
                pl.read_csv(text, has_header=False, schema=types, separator="\t", quote_char=None)
            )
    table = pl.concat(frames).with_columns((pl.col("share") / _MILLIONTHS).round(6))
    return table if of_era.rank == "rank" else table.sort("form_id", "rank")


def _one_by_one(store: Store, forms: Iterable[str], era: Era) -> pl.DataFrame:
    rows: list[dict[str, Any]] = []
    for form in forms:
        row = {"form": form, "candidates": [], "n_hanja": 0, "n_hangul": 0, "candidate_ids": []}
        if entry := store.entry(headword(form or ""), era):
            own = entry.candidates
            row |= {
                name: getattr(entry, name)
                for name in ("n_hanja", "n_hangul", "sino_prior", "form_id")
            }
            row["candidates"] = [{name: getattr(c, name) for name in _CANDIDATE} for c in own]
            row["candidate_ids"] = [candidate.candidate_id for candidate in own]
        rows.append(row)
    return pl.DataFrame(rows, _ENTRIES)
