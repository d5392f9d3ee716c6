"""Save what the dictionary stage learns, which takes half a minute, and read it again.

The starter's is the same for every user, so it is shipped. `scripts/starter_model.py` writes it,
and a test checks that the stage still gives the same. Any other is kept among the shards.
"""

import dataclasses
import lzma
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
import polars as pl
from xxhash import xxh3_128_hexdigest

from lexicon.build import shards
from lexicon.build.evidence import Evidence
from lexicon.build.recipe import Variants
from lexicon.build.version import code_version
from lexicon.db.results import Variant
from lexicon.paths import DATA
from lexicon.reading.model import ReadingModel

SHIPPED = DATA / "starter" / "model"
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
    model: ReadingModel
    claims: pl.DataFrame
    """With each claim's `form`, unified `hanja`, `verdict`, and if rejected its `alignment`."""


def made_from(sources: Sequence[Evidence]) -> bytes:
    """What stands for the shards that a model is learnt from."""
    listed = {owner.source.name: [shard.digest for shard in owner.shards] for owner in sources}
    return msgspec.json.encode(list(listed.items()))


def is_shipped(sources: Sequence[Evidence]) -> bool:
    """Whether these are just the sources that the shipped model was learnt from."""
    path = SHIPPED / "sources.json"
    return path.is_file() and path.read_bytes() == made_from(sources)


def cache_folder(sources: Sequence[Evidence], claims: pl.DataFrame, overrides: Variants) -> Path:
    """Where the model is kept. Its verdicts go by row, so the order of the claims counts too."""
    rows = xxh3_128_hexdigest(claims.hash_rows().to_numpy().tobytes())
    return shards.cache_folder(code_version(), made_from(sources), rows, overrides)


def packed(sources: Sequence[Evidence], known: Dictionary, smallest: bool = False) -> shards.Files:
    """The model's files. A known word that is a claim's own pair is marked on that claim's row."""
    words = pl.DataFrame(
        [(word, *said) for word, said in known.model.words.items()],
        {"hanja": pl.String, "form": pl.String, "attestation": pl.Int8},
        orient="row",
    )
    pair = ["hanja", "form"]
    judgements = known.claims.join(words, pair, "left", maintain_order="left").select(
        *(pl.when(pl.col(name).ne_missing(_USUAL[name])).then(name) for name in _JUDGEMENTS),
        pl.when(pl.struct(pair).is_first_distinct()).then("attestation"),
    )
    others = {
        word: known.model.words[word] for word in words.join(known.claims, pair, "anti")["hanja"]
    }
    model = msgspec.to_builtins(dataclasses.replace(known.model, words=others), str_keys=True)
    rest = msgspec.json.encode((known.variants, model), order="deterministic")
    return {
        "sources.json": made_from(sources),
        "judgements.parquet": shards.parquet(judgements, smallest),
        "tables.json.xz": lzma.compress(rest, preset=lzma.PRESET_DEFAULT if smallest else 0),
    }


def unpacked(folder: Path, claims: pl.DataFrame) -> Dictionary:
    """The model in a folder, for the claims that it was learnt from, in their order."""
    text = lzma.decompress((folder / "tables.json.xz").read_bytes())
    variants, model = msgspec.json.decode(text, type=tuple[list[Variant], ReadingModel])
    with (folder / "judgements.parquet").open("rb") as file:
        claims = claims.hstack(pl.read_parquet(file))
    claims = claims.with_columns(pl.col(name).fill_null(_USUAL[name]) for name in _JUDGEMENTS)
    known = claims.select("hanja", "form", "attestation").drop_nulls("attestation")
    words, forms, attestations = (column.to_list() for column in known)
    model.words.update(zip(words, zip(forms, attestations)))
    return Dictionary(variants, model, claims.drop("attestation"))
