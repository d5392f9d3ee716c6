"""The most used forms under each prefix that has too many to rank while someone types."""

from collections.abc import Iterator
from itertools import count

import numpy as np
import polars as pl

from lexicon.db.eras import ERA_COLUMNS, STORED_COMPLETIONS, use_order

_MOST_SCANNED = 400  # candidates that SQLite ranks in about a quarter of a millisecond


def completions(candidates: pl.DataFrame) -> pl.DataFrame:
    """The store's `completions`, from its `candidates`."""
    figures = {sql: pl.sql_expr(sql).sum() for era in ERA_COLUMNS for sql in use_order(era)}
    forms = candidates.group_by(pl.col("form").rle_id().alias("index"), maintain_order=True).agg(
        pl.first("form"), rows=pl.len(), **figures
    )
    forms = forms.with_columns(length=pl.col("form").str.len_chars())
    crowded = pl.concat(_crowded(forms.select("index", "form", "rows", "length")))
    tops = []
    for era in ERA_COLUMNS:
        keys = forms.select(*(-pl.col(sql) for sql in use_order(era)), "length")
        # The sort is stable and takes its last key first. polars' is several times as slow.
        best_first = pl.Series(np.lexsort([key.to_numpy() for key in reversed(keys.get_columns())]))
        first = (
            crowded.with_columns(order=best_first.arg_sort().gather(crowded["index"]))
            .group_by("prefix")
            .agg(pl.col("order").bottom_k(STORED_COMPLETIONS).sort())
            .with_columns(place=pl.int_ranges(1, pl.col("order").list.len() + 1))
            .explode("order", "place")
        )
        chosen = forms["form"].gather(best_first.gather(first["order"]))
        tops.append(first.select("prefix", era=pl.lit(era), place="place", form=chosen))
    return pl.concat(tops).sort("prefix", "era", "place")


def _crowded(forms: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """For each length, the crowded prefixes with the `index` of each of their forms."""
    for size in count():
        forms = (
            forms.filter(pl.col("length") >= size)
            .with_columns(prefix=pl.col("form").str.head(size))
            .filter(pl.col("rows").sum().over(pl.col("prefix").rle_id()) > _MOST_SCANNED)
        )
        yield forms.select("prefix", "index")
        if forms.is_empty():
            return
