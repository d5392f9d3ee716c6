"""The most used forms under each prefix that has too many to rank while someone types."""

from itertools import count

import polars as pl

from lexicon.db.eras import ERA_COLUMNS, STORED_COMPLETIONS, use_order

_MOST_SCANNED = 400  # candidates that SQLite ranks in about a quarter of a millisecond


def completions(candidates: pl.DataFrame) -> pl.DataFrame:
    """The store's `completions`, from its `candidates`."""
    table = pl.concat(_of_era(candidates, era) for era in ERA_COLUMNS)
    return table.sort("prefix", "era", "place")


def _of_era(candidates: pl.DataFrame, era: str) -> pl.DataFrame:
    figures = {f"by_{at}": pl.sql_expr(sql).sum() for at, sql in enumerate(use_order(era))}
    form = pl.col("form")
    forms = candidates.group_by(form).agg(rows=pl.len(), **figures)
    forms = forms.sort(*(-pl.col(name) for name in figures), form.str.len_chars(), form)
    tops = []
    for size in count():
        forms = (
            forms.filter(form.str.len_chars() >= size)
            .with_columns(prefix=form.str.head(size))
            .filter(pl.col("rows").sum().over("prefix") > _MOST_SCANNED)
        )
        place = pl.int_range(1, pl.len() + 1).over("prefix")
        placed = forms.select("prefix", era=pl.lit(era), place=place, form=form)
        tops.append(placed.filter(pl.col("place") <= STORED_COMPLETIONS))
        if forms.is_empty():
            break
    return pl.concat(tops)
