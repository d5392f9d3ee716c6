"""The dictionary layers: the variant table, the reading model, and a verdict on every pair."""

from typing import NamedTuple

import msgspec
import polars as pl

from lexicon.build import shards
from lexicon.build.evidence import Evidence, scan_all, scan_part
from lexicon.build.recipe import Variants
from lexicon.build.stages import verdicts
from lexicon.build.stages.characters import character_tables
from lexicon.build.stages.reading_model import add_words, learn
from lexicon.build.stages.variants import variant_table
from lexicon.db.results import Variant
from lexicon.errors import RecipeError
from lexicon.progress import Progress
from lexicon.reading.model import Tables
from lexicon.reading.reader import Reader

_SHORT_LIST = 20_000
_PARTS = ("reading", "link", "pair", "gloss")


class Dictionary(NamedTuple):
    """What the pairs and glosses come to."""

    variants: list[Variant]
    tables: Tables
    claims: pl.DataFrame
    key: str
    """Stands for the reading model, less the words in `added`."""
    added: list[str]


def dictionary(sources: list[Evidence], overrides: Variants, progress: Progress) -> Dictionary:
    """A user's short word list is judged by the model but does not train it.

    So editing such a list leaves the slow part of this stage, which is cached, as it was.
    """
    lists = [owner for owner in sources if _is_short_list(owner)]
    rest = [owner for owner in sources if not _is_short_list(owner)]
    content = [
        (owner.source.name, owner.has("run"), shard.identity)
        for owner in rest
        for shard in (*owner.shards, *owner.duplicates)
        if any(part in shard.facts.rows for part in _PARTS)
    ]
    key = shards.cache_key("dictionary", overrides, content)
    if earlier := shards.recall(key):
        variants, tables = msgspec.msgpack.decode(earlier.note, type=tuple[list[Variant], Tables])
        claims = earlier.table
    else:
        variants, tables, claims = _learnt(rest, overrides, progress)
        shards.remember(key, claims, msgspec.msgpack.encode((variants, tables)))
    if not lists:
        return Dictionary(variants, tables, claims, key, [])
    listed = verdicts.aligned(Reader(tables), _claims(lists))
    added = add_words(tables, listed)
    claims = pl.concat([claims, verdicts.judged(Reader(tables), listed)])
    return Dictionary(variants, tables, claims, key, added)


def _is_short_list(owner: Evidence) -> bool:
    return owner.source.kind == "pairs" and owner.report.read <= _SHORT_LIST


def _learnt(
    sources: list[Evidence], overrides: Variants, progress: Progress
) -> tuple[list[Variant], Tables, pl.DataFrame]:
    progress("Unifying variants", None)
    if not any(owner.has("reading") for owner in sources):
        raise RecipeError(
            'No source gives character readings. Add `extends = "starter"`, or unihan.'
        )
    readings = scan_all(sources, "reading", "hanja", "hangul", "note")
    links = scan_all(sources, "link", "hanja", "hangul", "note")
    claims = _claims(sources)
    pairs = claims.filter(~pl.col("glossed")).select(hanja="spelling", hangul="written")
    variants = variant_table(readings, links, pairs, overrides)
    tables = character_tables(readings, pairs, variants)
    progress("Validating pairs", None)
    claims = verdicts.aligned(Reader(tables), claims)
    progress("Learning readings", None)
    learn(tables, claims)
    return variants, tables, verdicts.judged(Reader(tables), claims)


def _claims(sources: list[Evidence]) -> pl.DataFrame:
    """Every dictionary pair and gloss. A mined source's glosses get a label of their own."""
    columns = ("hanja", "hangul", "count", "rank", "note", "pos")
    frames = []
    for owner in sources:
        name = owner.source.name
        pairs = owner.scan("pair", *columns).with_columns(count=pl.lit(0, pl.Int64))
        glosses = owner.scan("gloss", *columns)
        if len(owner.shards) + len(owner.duplicates) > 1:
            again = scan_part([shard.path for shard in owner.duplicates], "gloss")
            glosses = pl.concat([glosses, again.select(columns).with_columns(-pl.col("count"))])
            glosses = glosses.group_by("hanja", "hangul").agg(pl.col("count").sum())
            glosses = glosses.filter(pl.col("count") > 0)
        label = f"{name}/glosses" if owner.has("run") else name
        frames.append(pairs.with_columns(source=pl.lit(name), glossed=False))
        frames.append(glosses.with_columns(source=pl.lit(label), glossed=True))
    claims = pl.concat(frames, how="diagonal").collect()
    return claims.rename({"hanja": "spelling", "hangul": "written"})
