"""Rank a store's candidates anew from some of its sources, as a build of just those would."""

from collections.abc import Collection

import msgspec
import polars as pl

from lexicon.build.recipe import Weights
from lexicon.build.stages.candidates import json_objects, uses
from lexicon.build.stages.ranking import ranks, with_totals
from lexicon.db.frames import candidate_frames
from lexicon.db.results import Era
from lexicon.db.store import Store

_BY_LABEL = {"sources": "count:", "ranks": "rank:", "hangul_counts": "hangul:"}


def reranked(store: Store, chosen: Collection[str], era: Era, *extra: str) -> pl.DataFrame:
    """The candidates of these sources and of the user's word files, sorted by form and rank."""
    labels = [label for label in store.labels if label.source in (None, *chosen)]
    by_label = pl.Struct({label.name: pl.Int64 for label in labels} or {"": pl.Int64})
    names = {label.name for label in labels}
    evidence = {
        name: pl.Float64 if name.startswith("weighted:") else pl.Int64
        for name in store.meta("evidence")
        if name.partition(":")[2] in names
    }
    figures = [
        pl.col(column).str.json_decode(by_label).name.prefix_fields(prefix).struct.unnest()
        for column, prefix in _BY_LABEL.items()
    ]
    if evidence:
        figures.append(pl.col("evidence").str.json_decode(pl.Struct(evidence)).struct.unnest())
    kept = dict.fromkeys(
        ("form", "hanja", "verdict", "form_id", "candidate_id", "spelling_of", *extra)
    )
    frames = candidate_frames(store, *dict.fromkeys((*kept, *_BY_LABEL, "evidence")))
    listed = pl.any_horizontal(pl.col("^count:.*$").is_not_null())
    table = pl.concat(frame.select(*kept, *figures).filter(listed) for frame in frames)
    unranked = [column.name for column in table.select("^rank:.*$") if not column.count()]
    has_spellings = pl.col("spelling_of").is_not_null().any().over("form_id")
    word = pl.when(has_spellings).then(pl.coalesce("spelling_of", "hanja"))
    table = (
        table.drop(unranked)
        .with_columns(word=word, usual=pl.col("spelling_of").is_null())
        .sort("form", "hanja")
    )
    table = with_totals(table, labels)
    weights = msgspec.convert(store.meta("recipe")["weights"], Weights)
    return table.with_columns(
        *ranks(table, labels, weights, era),
        **uses(labels, table.columns),
        sources=json_objects(table, "count:"),
    ).sort("group", "rank")
