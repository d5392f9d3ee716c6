"""The tables of a shard: one for each kind of record, with spellings as the source wrote them."""

import polars as pl

_PAIR = {"hanja": pl.String(), "hangul": pl.String()}
_COUNT = {"count": pl.Int64()}

SCHEMAS = {
    "readings": pl.Schema({**_PAIR, "flags": pl.String()}),
    "links": pl.Schema({"hanja": pl.String, "other": pl.String, "property": pl.String}),
    "hun": pl.Schema({**_PAIR, "hun": pl.String()}),
    "pairs": pl.Schema({**_PAIR, "rank": pl.Int32(), "surveyed": pl.Int64()}),
    "senses": pl.Schema(
        {
            **_PAIR,
            **dict.fromkeys(("pos", "level", "field", "definition", "language"), pl.String()),
            "examples": pl.List(pl.String),
            "example_count": pl.Int64(),
            "spelling_of": pl.String(),
        }
    ),
    "collocations": pl.Schema({**_PAIR, "collocation": pl.String(), "rank": pl.Int32()}),
    # `embedded` marks the glosses of a Wikipedia page that the starter has too.
    "glosses": pl.Schema({**_PAIR, "embedded": pl.Boolean(), **_COUNT}),
    "titles": pl.Schema({"key": pl.Int64}),
    # The Hanja runs of labelled sentences, whose readings are given.
    "labelled": pl.Schema({**_PAIR, "genre": pl.String(), **_COUNT}),
    # The Hanja runs of mixed script, and the words that it leaves in Hangul.
    "runs": pl.Schema({"hanja": pl.String(), **_COUNT}),
    "stems": pl.Schema({"hangul": pl.String(), **_COUNT}),
    # The keys by which counted text is known again. A document counts once, however often it comes.
    "documents": pl.Schema({"key": pl.Int64}),
    "passages": pl.Schema({"key": pl.Int64}),
}

YIELD = ("readings", "links", "pairs", "senses", "glosses", "labelled", "runs")
"""The tables whose rows show that a file was understood."""
