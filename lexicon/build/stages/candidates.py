"""Merge all accepted claims into one row for each form and candidate, and lay it out to store."""

from collections.abc import Iterable, Sequence

import polars as pl

from lexicon.build.stages.ranking import total
from lexicon.db.results import Label

_KEY = ["form", "hanja"]
_VERDICTS = pl.Enum(["regular", "customary", "saisiot", "northern", "period", "user", "generated"])
_MOST_MEANINGS = 5


def merged(claims: pl.DataFrame, labels: Sequence[Label]) -> pl.DataFrame:
    """The table that `ranking` describes, with the folded spellings and the meanings."""
    source = pl.col("source")
    ordering = set(claims.filter(pl.col("rank").is_not_null())["source"].unique())
    counts = {f"count:{label.name}": source == label.name for label in labels}
    ranks = {
        f"rank:{label.name}": source == label.name for label in labels if label.name in ordering
    }
    return (
        claims.lazy()
        .group_by(_KEY)
        .agg(
            pl.col("verdict").cast(_VERDICTS).min(),
            *((pl.col("count") * own).sum().alias(name) for name, own in counts.items()),
            *(own.any().alias(f"has:{name}") for name, own in counts.items()),
            *(pl.when(own).then("rank").min().alias(name) for name, own in ranks.items()),
        )
        .with_columns(pl.when(f"has:{name}").then(name) for name in counts)
        .drop(f"has:{name}" for name in counts)
        .join(_variants(claims), _KEY, "left")
        .join(_meanings(claims), _KEY, "left")
        .collect(engine="streaming")
    )


def _json_array(items: pl.Expr) -> pl.Expr:
    return "[" + items.list.join(",") + "]"


def _variants(claims: pl.DataFrame) -> pl.LazyFrame:
    spelling = pl.col("spelling")
    return (
        claims.lazy()
        .filter(spelling != pl.col("hanja"))
        .select(*_KEY, spelling.str.normalize("NFC").str.replace_all(r"[^\p{L}\p{N}·]", ""))
        .filter(spelling != pl.col("hanja"))
        .group_by(_KEY)
        .agg(variants=('"' + spelling + '"').unique().sort())
        .with_columns(_json_array(pl.col("variants")).alias("variants"))
    )


def _meanings(claims: pl.DataFrame) -> pl.LazyFrame:
    meaning = pl.struct(text="note", pos="pos", source="source").struct.json_encode()
    return (
        claims.lazy()
        .filter(pl.col("note").is_not_null() | pl.col("pos").is_not_null())
        .unique([*_KEY, "note"], keep="first", maintain_order=True)
        .select(*_KEY, meanings=meaning)
        .group_by(_KEY)
        .agg(pl.col("meanings").head(_MOST_MEANINGS))
        .with_columns(_json_array(pl.col("meanings")).alias("meanings"))
    )


def json_object(prefix: str, columns: Iterable[str]) -> pl.Expr:
    """The non-null cells of the `prefix` columns, keyed by label; null if there are none."""
    members = [
        pl.lit(f'"{name.removeprefix(prefix)}":') + pl.col(name).cast(pl.String)
        for name in columns
        if name.startswith(prefix)
    ]
    body = pl.concat_str(members or [pl.lit("")], separator=",", ignore_nulls=True)
    return pl.when(body != "").then("{" + body + "}")


def stored(table: pl.DataFrame, labels: Sequence[Label]) -> pl.DataFrame:
    """The ranked table in the columns of the store's `candidates`."""
    listed = [pl.col(f"count:{x.name}").is_not_null() for x in labels if x.layer == "dictionary"]
    return (
        table.lazy()
        .select(
            *("form", "rank", "hanja", "count", "share", "n_hanja", "n_hangul", "compounds"),
            pl.col("verdict").cast(pl.String),
            glossed=total(labels, "gloss"),
            listed=pl.sum_horizontal(pl.lit(0, pl.Int64), *listed),
            sources=json_object("count:", table.columns),
            ranks=json_object("rank:", table.columns),
            hangul_counts=json_object("hangul:", table.columns),
            variants="variants",
            meanings="meanings",
        )
        .collect(engine="streaming")
    )
