"""Turn counted Hanja runs into claims, with generated readings."""

import os
from collections.abc import Sequence

import polars as pl

from lexicon.build.columns import plain_readings, unified
from lexicon.build.evidence import Evidence
from lexicon.build.recipe import Thresholds
from lexicon.build.sums import summed
from lexicon.build.workers import each
from lexicon.collector import paused
from lexicon.reading.model import ReadingModel
from lexicon.reading.reader import Reader
from lexicon.script.hangul import HANGUL

_RUNS_FOR_A_PROCESS = 300_000  # to read fewer is quicker than to send the model to one
_NO_RUNS = pl.DataFrame(schema={"spelling": pl.String, "count": pl.Int64, "source": pl.String})


def counted_runs(sources: Sequence[Evidence], thresholds: Thresholds) -> dict[str, pl.DataFrame]:
    """Each source's `count` of each run, by its `spelling`."""
    is_short = pl.col("spelling").str.len_chars() <= thresholds.max_length
    return {
        owner.source.name: owner.total("runs").rename({"hanja": "spelling"}).filter(is_short)
        for owner in sources
        if owner.has("runs")
    }


def kept_runs(
    model: ReadingModel, runs: dict[str, pl.DataFrame], known: pl.Series, thresholds: Thresholds
) -> pl.DataFrame:
    """The runs that are frequent or known, with their `source` and their unified `hanja`."""
    counted = pl.concat(
        [_NO_RUNS, *(counts.with_columns(source=pl.lit(name)) for name, counts in runs.items())]
    )
    counted = counted.with_columns(hanja=unified(model, counted["spelling"]))
    hanja, is_frequent = pl.col("hanja"), pl.col("count") >= thresholds.min_count
    # Nearly every word has one row, so only those in variants or in a smaller source are summed.
    largest = max(runs, key=lambda name: len(runs[name]), default="")
    shared = counted.filter((hanja != pl.col("spelling")) | (pl.col("source") != largest))["hanja"]
    sums = summed(counted.select("hanja", "count").filter(hanja.is_in(shared.implode())))
    wanted = pl.concat([known, sums.filter(is_frequent)["hanja"]])
    return counted.filter(is_frequent | hanja.is_in(wanted.implode()))


def with_readings(model: ReadingModel, runs: pl.DataFrame) -> pl.DataFrame:
    """Add each run's generated `form` and `verdict`."""
    forms = plain_readings(Reader(model), runs["hanja"])
    unread = forms.is_null().arg_true()
    if len(unread):
        count = min(os.cpu_count() or 1, -(-len(unread) // _RUNS_FOR_A_PROCESS))
        parts = [unread[start::count] for start in range(count)]
        jobs = [(model, runs["spelling"].gather(part)) for part in parts]
        for index, readings in each(_read, jobs, processes=count):
            forms.scatter(parts[index], readings)
    readable = pl.col("form").str.contains(f"^[{HANGUL}]+$")
    verdict = pl.when(readable).then(pl.lit("generated")).otherwise(pl.lit("unknown-character"))
    return runs.with_columns(form=forms).with_columns(verdict=verdict)


def _read(job: tuple[ReadingModel, pl.Series]) -> pl.Series:
    model, runs = job
    with paused():
        return pl.Series(list(map(Reader(model).run, runs.to_list())), dtype=pl.String)
