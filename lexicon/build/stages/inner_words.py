"""Count the words and affixes inside the runs of modern text that are no known word themselves.

韓國時刻 is a use of 韓國 and of 時刻, and 音盤社 one of 音盤 and of 社.
"""

from collections.abc import Sequence

import numpy as np
import polars as pl

from lexicon.db.results import Label

_PAIR = ["form", "hanja"]
_LONGEST_WORD, _LONGEST_RUN = 6, 32
# A run is cut where that costs least: into few words, and everyday ones before rare ones.
_EVERYDAY_COST, _CHARACTER_COST, _RARE_COST = 1.0, 1.1, 1.3


def inner_words(accepted: pl.DataFrame, labels: Sequence[Label]) -> pl.DataFrame:
    """Claims whose `inner` is how often a source has the word inside a longer run."""
    corpora = [label.name for label in labels if label.layer == "corpus"]
    modern = [label.name for label in labels if label.name in corpora and label.era != "historical"]
    source, length = pl.col("source"), pl.col("hanja").str.len_chars()
    everyday = (pl.col("level") > 0) | (pl.col("surveyed") > 0)
    known = accepted.filter(~source.is_in(corpora)).select(
        *_PAIR, cost=pl.when(everyday).then(_EVERYDAY_COST).otherwise(_RARE_COST)
    )
    runs = (
        accepted.filter(source.is_in(modern), length.is_between(3, _LONGEST_RUN))
        .select(*_PAIR, "source", inner="count", weighted=pl.coalesce("weighted", "count"))
        .join(known, _PAIR, "anti")
        .sort(length, descending=True)
    )
    pieces = _pieces(runs, known)
    whole = runs[pieces["run"]].with_columns(
        pl.col(_PAIR).str.slice(pieces["start"], pieces["size"])
    )
    return (
        whole.group_by(*_PAIR, "source")
        .agg(pl.sum("inner"), pl.sum("weighted").round(3))
        .with_columns(spelling="hanja", count=pl.lit(0, pl.Int64), verdict=pl.lit("generated"))
    )


def _known_stretches(runs: pl.DataFrame, known: pl.DataFrame) -> pl.DataFrame:
    """The `run`, `end`, `size` and `cost` of each stretch of a run that is a known word."""
    length = pl.col("hanja").str.len_chars().cast(pl.Int64)
    numbered = runs.lazy().select(*_PAIR).with_row_index("run")
    stretches = pl.concat(
        numbered.filter(length > size)
        .with_columns(end=pl.int_ranges(size, length + 1), size=pl.lit(size, pl.Int64))
        .explode("end")
        .with_columns(pl.col(_PAIR).str.slice(pl.col("end") - size, size))
        for size in range(2, _LONGEST_WORD + 1)
    )
    found = stretches.join(known.lazy(), _PAIR).group_by("run", "end", "size").agg(pl.min("cost"))
    return found.collect(engine="streaming")


def _pieces(runs: pl.DataFrame, known: pl.DataFrame) -> pl.DataFrame:
    """The `run`, `start` and `size` of the words in each run's cheapest cutting.

    All the runs are cut at once, a character at a time. They come the longest first.
    """
    lengths = runs["hanja"].str.len_chars().to_numpy().astype(np.int64)
    longest = int(lengths.max(initial=0))
    stretches = _known_stretches(runs, known).partition_by("end", "size", as_dict=True)
    cost = np.zeros((longest + 1, len(runs)), np.float32)
    last_size = np.ones((longest + 1, len(runs)), np.int8)
    for end in range(1, longest + 1):
        reaching = np.count_nonzero(lengths >= end)
        cost[end, :reaching] = cost[end - 1, :reaching] + _CHARACTER_COST
        for size in range(2, _LONGEST_WORD + 1):
            if (words := stretches.get((end, size))) is not None:
                rows = words["run"].to_numpy()
                through = cost[end - size, rows] + words["cost"].to_numpy().astype(np.float32)
                better = through < cost[end, rows]
                cost[end, rows[better]], last_size[end, rows[better]] = through[better], size

    found = [pl.DataFrame(schema=dict.fromkeys(("run", "start", "size"), pl.Int64))]
    rows, ends, after_character = np.arange(len(runs)), lengths, np.zeros(len(runs), bool)
    while len(rows):
        sizes = last_size[ends, rows].astype(np.int64)
        starts, character = ends - sizes, sizes == 1
        before_character = (starts > 0) & (last_size[starts, rows] == 1)
        # Two lone characters in a row are an unknown word or a name, and no affixes.
        counted = ~(character & (after_character | before_character))
        found.append(pl.DataFrame({"run": rows, "start": starts, "size": sizes}).filter(counted))
        rows, ends, after_character = (each[starts > 0] for each in (rows, starts, character))
    return pl.concat(found)
