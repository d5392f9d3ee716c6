"""Many rows of a store at once, as polars frames."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec
import polars as pl

from lexicon.db.connection import polars_has_threads
from lexicon.db.reader import Store
from lexicon.db.results import Entry
from lexicon.script.hangul import HANGUL
from lexicon.script.hanja import headword

_NUMBERS: dict[str, Any] = dict.fromkeys(
    ("rank", "count", "n_hanja", "n_hangul", "form_id", "candidate_id"), pl.Int64
)
_NUMBERS["share"] = pl.Float64
_ENTRY = ("form", "hanja", "count", "share", "n_hanja", "n_hangul")
_FORMS = 200_000


def sino_prior() -> pl.Expr:
    """Null for a form that the mixed-script documents never show."""
    seen = pl.col("n_hanja") + pl.col("n_hangul")
    return pl.when(seen > 0).then(pl.col("n_hanja") / (seen + 1)).alias("sino_prior")


def _frame(rows: list[Any], columns: Sequence[str]) -> pl.DataFrame:
    schema = {name: _NUMBERS.get(name, pl.String) for name in columns}
    return pl.DataFrame(rows, schema, orient="row")


def candidate_frames(store: Store, *columns: str) -> Iterator[pl.DataFrame]:
    """These columns of `candidates`, in order. No form is parted between two frames."""
    held = _frame([], columns)
    sql = f"SELECT {', '.join(columns)} FROM candidates ORDER BY form, rank"
    for rows in store.connection.batches(sql):
        frame = pl.concat([held, _frame(rows, columns)])
        whole = frame["form"].search_sorted(frame["form"][-1], "left")
        yield frame[:whole]
        held = frame[whole:]
    yield held


def entries(store: Store, forms: Iterable[str] | pl.Series) -> pl.DataFrame:
    """A row for each form, in order, with a list of its candidates."""
    if not polars_has_threads():
        return _one_by_one(store, forms)
    asked = (forms if isinstance(forms, pl.Series) else pl.Series(list(forms))).cast(pl.String)
    odd = asked.str.contains(f"[^{HANGUL}]").arg_true()
    keys = asked.clone().scatter(odd, list(map(headword, asked.gather(odd)))) if len(odd) else asked
    wanted = keys.drop_nulls().unique().sort()  # the index's own order, so each page is read once
    # One text for polars to parse is far quicker than a Python object for each cell.
    cells = ", ".join(_ENTRY).replace("share", "share * 1e6 + 0.5")
    sql = f"""SELECT CAST(group_concat(printf('%s\t%s\t%d\t%d\t%d\t%d', {cells}), '\n') AS BLOB)
        FROM json_each(?) CROSS JOIN candidates WHERE form = json_each.value"""
    frames = [_frame([], _ENTRY)]
    for at in range(0, len(wanted), _FORMS):
        some = msgspec.json.encode(wanted.slice(at, _FORMS).to_list()).decode()
        if text := store.connection.rows(sql, (some,))[0][0]:
            frames.append(
                pl.read_csv(
                    text, has_header=False, schema=frames[0].schema, separator="\t", quote_char=None
                )
            )
    found = (
        pl.concat(frames)
        .with_columns((pl.col("share") / 1e6).round(6))
        .group_by(key="form")
        .agg(
            pl.struct("hanja", "count", "share").alias("candidates"),
            pl.first("n_hanja", "n_hangul"),
        )
    )
    table = pl.DataFrame({"form": asked, "key": keys}).join(
        found, "key", "left", maintain_order="left"
    )
    table = table.with_columns(
        pl.col("candidates").fill_null([]), pl.col("n_hanja", "n_hangul").fill_null(0)
    )
    return table.with_columns(sino_prior()).drop("key")


def _one_by_one(store: Store, forms: Iterable[str]) -> pl.DataFrame:
    rows = []
    for form in forms:
        entry = store.entry(headword(form or "")) or Entry(form, (), 0, 0)
        own = [{"hanja": c.hanja, "count": c.count, "share": c.share} for c in entry.candidates]
        figures = {name: getattr(entry, name) for name in ("n_hanja", "n_hangul", "sino_prior")}
        rows.append({"form": form, "candidates": own, **figures})
    candidates = pl.List(pl.Struct({"hanja": pl.String, "count": pl.Int64, "share": pl.Float64}))
    types: dict[str, Any] = {"form": str, "candidates": candidates, "n_hanja": int, "n_hangul": int}
    return pl.DataFrame(rows, types | {"sino_prior": float})
