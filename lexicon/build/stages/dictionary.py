"""The variant table, the reading model, and a verdict on every claimed pair."""

from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from lexicon.build.evidence import Evidence, scan_all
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


class Dictionary(NamedTuple):
    """What the pairs and glosses come to."""

    variants: list[Variant]
    tables: Tables
    claims: pl.DataFrame
    """With each claim's `form`, unified `hanja`, `verdict`, and if rejected its `alignment`."""


def dictionary(
    sources: Sequence[Evidence], claims: pl.DataFrame, overrides: Variants, progress: Progress
) -> Dictionary:
    """A user's short word list is judged by the model, but does not train it."""
    lists = [owner.source.name for owner in sources if _is_short_list(owner)]
    in_list = pl.col("source").is_in(lists)
    known = _learnt(sources, claims.filter(~in_list), overrides, progress)
    if not lists:
        return known
    listed = verdicts.aligned(Reader(known.tables), claims.filter(in_list))
    add_words(known.tables, listed)
    listed = verdicts.judged(Reader(known.tables), listed)
    return known._replace(claims=pl.concat([known.claims, listed], how="diagonal"))


def _is_short_list(owner: Evidence) -> bool:
    return owner.source.kind == "pairs" and owner.report.read <= _SHORT_LIST


def _learnt(
    sources: Sequence[Evidence], claims: pl.DataFrame, overrides: Variants, progress: Progress
) -> Dictionary:
    progress("Unifying variants", None)
    if not any(owner.has("readings") for owner in sources):
        raise RecipeError(
            'No source gives character readings. Add `extends = "starter"`, or unihan.'
        )
    readings = scan_all(sources, "readings").rename({"flags": "note"})
    links = scan_all(sources, "links").rename({"other": "hangul", "property": "note"})
    pairs = claims.filter(~pl.col("glossed")).select(hanja="spelling", hangul="written")
    variants = variant_table(readings, links, pairs, overrides)
    tables = character_tables(readings, pairs, variants)
    progress("Validating pairs", None)
    claims = verdicts.aligned(Reader(tables), claims)
    progress("Learning readings", None)
    learn(tables, claims)
    return Dictionary(variants, tables, verdicts.judged(Reader(tables), claims))
