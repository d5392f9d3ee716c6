"""Turn counted Hanja runs into claims, with generated readings."""

import os
from collections.abc import Sequence

import polars as pl

from lexicon.build.columns import plain_readings, unified
from lexicon.build.evidence import Evidence
from lexicon.build.recipe import Thresholds
from lexicon.build.shard_tables import SCHEMAS
from lexicon.build.workers import each
from lexicon.collector import paused
from lexicon.reading.model import ReadingModel
from lexicon.reading.reader import Reader
from lexicon.script.hangul import HANGUL

_RUNS_FOR_A_PROCESS = 300_000  # to read fewer is quicker than to send the model to one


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
    tables: ReadingModel, runs: pl.DataFrame, known: pl.Series, thresholds: Thresholds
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


def with_readings(tables: ReadingModel, runs: pl.DataFrame) -> pl.DataFrame:
    """Add each run's generated `form` and `verdict`."""
    forms = plain_readings(Reader(tables), runs["hanja"])
    unread = forms.is_null().arg_true()
    if len(unread):
        spellings = runs["spelling"].gather(unread)
        count = min(os.cpu_count() or 1, -(-len(spellings) // _RUNS_FOR_A_PROCESS))
        parts = [unread[start::count] for start in range(count)]
        jobs = [(tables, spellings[start::count].to_list()) for start in range(count)]
        for index, readings in each(_read, jobs, processes=count):
            forms.scatter(parts[index], readings)
    readable = pl.col("form").str.contains(f"^[{HANGUL}]+$")
    verdict = pl.when(readable).then(pl.lit("generated")).otherwise(pl.lit("unknown-character"))
    return runs.with_columns(form=forms).with_columns(verdict=verdict)


def _read(job: tuple[ReadingModel, list[str]]) -> pl.Series:
    tables, runs = job
    with paused():
        return pl.Series(list(map(Reader(tables).run, runs)), dtype=pl.String)
