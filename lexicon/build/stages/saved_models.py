"""What the dictionary stage makes of the starter. It is the same for every user, so it is shipped.

`scripts/starter_model.py` writes it, and a test checks that the stage still gives the same.
"""

import dataclasses
import lzma
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
import polars as pl

from lexicon.build.evidence import Evidence
from lexicon.build.shards import Files, parquet
from lexicon.db.results import Variant
from lexicon.paths import DATA
from lexicon.reading.model import ReadingModel

FOLDER = DATA / "starter" / "model"
_JUDGEMENTS = ("form", "hanja", "verdict", "alignment")
# Nearly every claim is judged so, and only what differs from this is shipped.
_USUAL = {
    "form": pl.col("written").str.tail(pl.col("spelling").str.len_chars()),
    "hanja": pl.col("spelling"),
    "verdict": pl.lit("regular"),
    "alignment": pl.lit(None, pl.String),
}


class Dictionary(NamedTuple):
    """What the pairs and glosses come to."""

    variants: list[Variant]
    tables: ReadingModel
    claims: pl.DataFrame
    """With each claim's `form`, unified `hanja`, `verdict`, and if rejected its `alignment`."""


def made_from(sources: Sequence[Evidence]) -> bytes:
    """What stands for the shards that a model is learnt from."""
    listed = {owner.source.name: [shard.digest for shard in owner.shards] for owner in sources}
    return msgspec.json.encode(list(listed.items()))


def is_shipped(sources: Sequence[Evidence]) -> bool:
    """Whether these are just the sources that the shipped model was learnt from."""
    path = FOLDER / "sources.json"
    return path.is_file() and path.read_bytes() == made_from(sources)


def packed(sources: Sequence[Evidence], known: Dictionary) -> Files:
    """The model's files. A known word that is a claim's own pair is marked on that claim's row."""
    words = pl.DataFrame(
        [(word, *said) for word, said in known.tables.words.items()],
        {"hanja": pl.String, "form": pl.String, "attestation": pl.Int8},
        orient="row",
    )
    pair = ["hanja", "form"]
    judgements = known.claims.join(words, pair, "left", maintain_order="left").select(
        *(pl.when(pl.col(name).ne_missing(_USUAL[name])).then(name) for name in _JUDGEMENTS),
        pl.when(pl.struct(pair).is_first_distinct()).then("attestation"),
    )
    others = {
        word: known.tables.words[word] for word in words.join(known.claims, pair, "anti")["hanja"]
    }
    tables = msgspec.to_builtins(dataclasses.replace(known.tables, words=others), str_keys=True)
    rest = msgspec.json.encode((known.variants, tables), order="deterministic")
    return {
        "sources.json": made_from(sources),
        "judgements.parquet": parquet(judgements, smallest=True),
        "tables.json.xz": lzma.compress(rest),
    }


def shipped(claims: pl.DataFrame) -> Dictionary:
    """The model, for the starter's claims in the order that `source_claims` gives them."""
    text = lzma.decompress((FOLDER / "tables.json.xz").read_bytes())
    variants, tables = msgspec.json.decode(text, type=tuple[list[Variant], ReadingModel])
    with (FOLDER / "judgements.parquet").open("rb") as file:
        claims = claims.hstack(pl.read_parquet(file))
    claims = claims.with_columns(pl.col(name).fill_null(_USUAL[name]) for name in _JUDGEMENTS)
    known = claims.select("hanja", "form", "attestation").drop_nulls("attestation")
    words, forms, attestations = (column.to_list() for column in known)
    tables.words.update(zip(words, zip(forms, attestations)))
    return Dictionary(variants, tables, claims.drop("attestation"))
