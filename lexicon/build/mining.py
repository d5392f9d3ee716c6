"""Turn counted Hanja runs into candidates, and count the forms' uses in Hangul."""

import polars as pl

from lexicon.build.evidence import Evidence
from lexicon.build.recipe import Thresholds
from lexicon.script.hangul import HANGUL
from lexicon.script.hanja import expand_repeats
from lexicon.script.reading import Reader
from lexicon.script.tables import Tables


def counted_runs(sources: list[Evidence], thresholds: Thresholds) -> pl.DataFrame:
    """Each source's count of each run, as it is spelt."""
    frames = [
        owner.scan("run", "hanja", "count")
        .group_by(spelling="hanja")
        .agg(pl.col("count").sum())
        .with_columns(source=pl.lit(owner.source.name))
        for owner in sources
    ]
    short = pl.col("spelling").str.len_chars() <= thresholds.max_length
    return pl.concat(frames).filter(short, pl.col("count") > 0).collect(engine="streaming")


def unified(tables: Tables, spellings: pl.Series) -> pl.Series:
    """`Tables.spelling` for a whole column."""
    words = spellings.str.replace_many({chr(code): char for code, char in tables.folds.items()})
    repeats = words.str.contains("々", literal=True).arg_true()
    if len(repeats):
        words.scatter(repeats, [expand_repeats(word) for word in words.gather(repeats)])
    return words


def mined(
    reader: Reader, runs: pl.DataFrame, known: pl.Series, thresholds: Thresholds
) -> pl.DataFrame:
    """The runs that are frequent or known, under their generated readings."""
    runs = runs.with_columns(hanja=unified(reader.tables, runs["spelling"]))
    frequent = pl.col("count").sum().over("hanja") >= thresholds.min_count
    runs = runs.filter(frequent | pl.col("hanja").is_in(known.implode()))
    forms = pl.Series(list(map(reader.run, runs["spelling"].to_list())), dtype=pl.String)
    readable = pl.col("form").str.contains(f"^[{HANGUL}]+$")
    return runs.with_columns(
        form=forms,
        verdict=pl.lit("generated"),
    ).with_columns(verdict=pl.when(readable).then("verdict").otherwise(pl.lit("unknown-character")))


def with_hangul_counts(table: pl.DataFrame, sources: list[Evidence]) -> pl.DataFrame:
    """Add a `hangul:SOURCE` column for each mined source: the form's uses as a Hangul word."""
    forms = table.lazy().select(hangul="form")
    for owner in sources:
        if owner.has("run"):
            counts = (
                owner.scan("stem", "hangul", "count")
                .join(forms, "hangul", "semi")
                .group_by(form="hangul")
                .agg(pl.col("count").sum().alias(f"hangul:{owner.source.name}"))
                .filter(pl.last() > 0)
            )
            table = table.join(counts.collect(engine="streaming"), "form", "left")
    return table
