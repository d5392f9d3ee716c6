"""Gather what every source claims about pairs into one table, which the validator then judges."""

from collections.abc import Sequence

import polars as pl

from lexicon.build.evidence import Evidence
from lexicon.build.stages.labels import gloss_label

SCHEMA = pl.Schema(
    {
        "spelling": pl.String,
        "written": pl.String,
        "source": pl.String,  # a label's name
        "glossed": pl.Boolean,  # seen in a text, and not listed in a dictionary
        "national": pl.Boolean,  # listed by 국립국어원
        "embedded": pl.Boolean,  # from a source that ships in the package
        "count": pl.Int64,
        "weighted": pl.Float64,  # the count, with each genre of labelled text given its weight
        "rank": pl.Int32,
        "surveyed": pl.Int64,
        "level": pl.Int64,
        "examples": pl.Int64,
        "parts_of_speech": pl.Int64,
    }
)
_AS_WRITTEN = {"hanja": "spelling", "hangul": "written"}


def source_claims(sources: Sequence[Evidence], facts: pl.DataFrame) -> pl.DataFrame:
    """A row for each source and pair, as the source wrote it."""
    frames = [SCHEMA.to_frame(eager=False)]
    for owner in sources:
        source, labelled = owner.source, []
        if owner.has("pairs") or owner.has("senses"):
            described = facts.filter(source=source.name).drop_nulls("spelling").drop("source")
            labelled.append((source.name, False, _listed(owner, described)))
        if owner.has("glosses"):
            labelled.append((gloss_label(owner), True, _glosses(owner, sources)))
        if owner.has("labelled"):
            labelled.append((source.name, True, _labelled(owner)))
        marks = {"national": source.kind == "nikl", "embedded": source.embedded}
        frames += [
            rows.with_columns(source=pl.lit(label), glossed=glossed, **marks)
            for label, glossed, rows in labelled
        ]
    return pl.concat(frames, how="diagonal").collect()


def _listed(owner: Evidence, facts: pl.DataFrame) -> pl.LazyFrame:
    pair = list(_AS_WRITTEN.values())
    pairs = owner.scan("pairs").rename(_AS_WRITTEN)
    if not owner.source.embedded:  # a list may have a row for each sense of a word
        surveyed = pl.when(pl.col("surveyed").count() > 0).then(pl.sum("surveyed"))
        pairs = pairs.group_by(pair, maintain_order=True).agg(pl.min("rank"), surveyed=surveyed)
    if len(facts):
        pairs = pairs.join(facts.lazy(), pair, "full", coalesce=True, maintain_order="left_right")
    return pairs.with_columns(count=pl.lit(0, pl.Int64))


def _glosses(owner: Evidence, sources: Sequence[Evidence]) -> pl.LazyFrame:
    """A page that the starter has too adds only the spellings that are new."""
    glosses = owner.total("glosses").lazy()
    if owner.source.kind == "wikipedia" and not owner.source.embedded:
        for other in sources:
            if other.source.kind == "wikipedia" and other.source.embedded:
                counted = other.scan("glosses").select("hanja", embedded=True)
                glosses = glosses.join(
                    counted, ["hanja", "embedded"], "anti", maintain_order="left"
                )
        glosses = glosses.group_by("hanja", "hangul", maintain_order=True).agg(pl.sum("count"))
    return glosses.select(spelling="hanja", written="hangul", count="count")


def _labelled(owner: Evidence) -> pl.LazyFrame:
    weight = pl.col("genre").replace_strict(
        owner.source.genres, default=1.0, return_dtype=pl.Float64
    )
    return (
        owner.scan("labelled")
        .rename(_AS_WRITTEN)
        .group_by("spelling", "written", maintain_order=True)
        .agg(pl.sum("count"), weighted=(pl.col("count") * weight).sum().round(3))
    )
