"""Turn counted Hanja runs into candidates, and count the forms' uses in Hangul."""

import polars as pl

from lexicon.build import shards
from lexicon.build.columns import plain_readings, unified
from lexicon.build.evidence import Evidence
from lexicon.build.recipe import Thresholds
from lexicon.build.stages.totals import total
from lexicon.reading.model import Tables
from lexicon.reading.reader import Reader
from lexicon.script.hangul import HANGUL

_WORTH_CACHING = 100_000


def counted_runs(sources: list[Evidence], thresholds: Thresholds) -> pl.DataFrame:
    """Each source's count of each run, as it is spelt."""
    runs = pl.concat(total(o, "run").with_columns(source=pl.lit(o.source.name)) for o in sources)
    runs = runs.rename({"text": "spelling"})
    return runs.filter(pl.col("spelling").str.len_chars() <= thresholds.max_length)


def kept_runs(
    tables: Tables, runs: pl.DataFrame, known: pl.Series, thresholds: Thresholds
) -> pl.DataFrame:
    """The runs that are frequent or known, with their unified `hanja`."""
    runs = runs.with_columns(hanja=unified(tables, runs["spelling"]))
    hanja, count = pl.col("hanja"), pl.col("count")
    # Nearly every word has one row, so only those in variants or in a smaller source are summed.
    largest = runs["source"].mode().min()
    shared = runs.filter((hanja != pl.col("spelling")) | (pl.col("source") != str(largest)))[
        "hanja"
    ]
    sums = runs.filter(hanja.is_in(shared.implode())).group_by("hanja").agg(count.sum())
    wanted = pl.concat([known, sums.filter(count >= thresholds.min_count)["hanja"]])
    return runs.filter((count >= thresholds.min_count) | hanja.is_in(wanted.implode()))


def with_readings(tables: Tables, runs: pl.DataFrame, key: str, changed: list[str]) -> pl.DataFrame:
    """Add each run's generated `form` and `verdict`.

    Readings are cached under the model's key, except where a `changed` word could affect them.
    """
    key, form = shards.cache_key("readings", key), pl.col("form")
    earlier = shards.recall(key)
    cached = (
        earlier.table if earlier else pl.DataFrame(schema=dict.fromkeys(("spelling", "form"), str))
    )
    needles = [*changed, *map(chr, tables.aliases)]
    affected = runs["hanja"].str.contains_any(needles) if changed else pl.lit(False)
    runs = runs.with_columns(affected=affected).join(cached, "spelling", "left")
    reader = Reader(tables)
    if earlier is None:
        runs = runs.with_columns(form=plain_readings(reader, runs["hanja"]))
    unread = runs.select(form.is_null() | pl.col("affected")).to_series().arg_true()
    readings = list(map(reader.run, runs["spelling"].gather(unread).to_list()))
    runs = runs.with_columns(runs["form"].scatter(unread, pl.Series(readings, dtype=pl.String)))
    if len(unread) - runs["affected"].sum() > max(len(runs) / 10, _WORTH_CACHING):
        shards.remember(
            key, runs.filter(affected=False).select("spelling", "form").unique("spelling")
        )
    readable = form.str.contains(f"^[{HANGUL}]+$")
    verdict = pl.when(readable).then(pl.lit("generated")).otherwise(pl.lit("unknown-character"))
    return runs.with_columns(verdict=verdict).drop("affected")


def counted_stems(sources: list[Evidence]) -> list[pl.DataFrame]:
    """For each mined source, each `form` with its uses as a Hangul word in `hangul:SOURCE`."""
    return [
        total(owner, "stem").rename({"text": "form", "count": f"hangul:{owner.source.name}"})
        for owner in sources
        if owner.has("run")
    ]


def with_hangul_counts(table: pl.DataFrame, stems: list[pl.DataFrame]) -> pl.DataFrame:
    """Add the columns of `counted_stems`."""
    joined = table.lazy()
    for counts in stems:
        joined = joined.join(counts.lazy(), "form", "left")
    return joined.collect(engine="streaming")
