"""Turn counted Hanja runs into claims, with generated readings."""

from collections.abc import Sequence

import polars as pl

from lexicon.build.columns import plain_readings, unified
from lexicon.build.evidence import Evidence
from lexicon.build.recipe import Thresholds
from lexicon.build.shard_tables import SCHEMAS
from lexicon.reading.model import Tables
from lexicon.reading.reader import Reader
from lexicon.script.hangul import HANGUL


def counted_runs(sources: Sequence[Evidence], thresholds: Thresholds) -> pl.DataFrame:
    """Each source's count of each run, as it is spelt."""
    frames = [SCHEMAS["runs"].to_frame(eager=False).with_columns(source=pl.lit(""))]
    frames += [
        owner.total("runs").with_columns(source=pl.lit(owner.source.name))
        for owner in sources
        if owner.has("runs")
    ]
    runs = pl.concat(frames).filter(pl.col("hanja").str.len_chars() <= thresholds.max_length)
    return runs.rename({"hanja": "spelling"}).collect(engine="streaming")


def kept_runs(
    tables: Tables, runs: pl.DataFrame, known: pl.Series, thresholds: Thresholds
) -> pl.DataFrame:
    """The runs that are frequent or known, with their unified `hanja`."""
    runs = runs.with_columns(hanja=unified(tables, runs["spelling"]))
    hanja, count = pl.col("hanja"), pl.col("count")
    # Nearly every word has one row, so only those in variants or in a smaller source are summed.
    largest = str(runs["source"].mode().min())
    shared = runs.filter((hanja != pl.col("spelling")) | (pl.col("source") != largest))["hanja"]
    sums = runs.filter(hanja.is_in(shared.implode())).group_by("hanja").agg(count.sum())
    wanted = pl.concat([known, sums.filter(count >= thresholds.min_count)["hanja"]])
    return runs.filter((count >= thresholds.min_count) | hanja.is_in(wanted.implode()))


def with_readings(tables: Tables, runs: pl.DataFrame) -> pl.DataFrame:
    """Add each run's generated `form` and `verdict`."""
    reader = Reader(tables)
    forms = plain_readings(reader, runs["hanja"])
    unread = forms.is_null().arg_true()
    readings = list(map(reader.run, runs["spelling"].gather(unread).to_list()))
    forms.scatter(unread, pl.Series(readings, dtype=pl.String))
    readable = pl.col("form").str.contains(f"^[{HANGUL}]+$")
    verdict = pl.when(readable).then(pl.lit("generated")).otherwise(pl.lit("unknown-character"))
    return runs.with_columns(form=forms).with_columns(verdict=verdict)
