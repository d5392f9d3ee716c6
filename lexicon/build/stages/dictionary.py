"""The variant table, the reading model, and a verdict on every claimed pair."""

from collections.abc import Sequence

import polars as pl

from lexicon.build import shards
from lexicon.build.evidence import Evidence, scan_all
from lexicon.build.recipe import Variants
from lexicon.build.stages import saved_models, verdicts
from lexicon.build.stages.base_readings import character_facts
from lexicon.build.stages.labels import gloss_label
from lexicon.build.stages.reading_model import add_words, learn
from lexicon.build.stages.saved_models import Dictionary, is_shipped
from lexicon.build.stages.variants import variant_table
from lexicon.errors import RecipeError
from lexicon.progress import Progress
from lexicon.reading.reader import Reader

_SHORT_SOURCE = 20_000  # rows
_CLAIMED = ("pairs", "senses", "glosses", "labelled")
_OF_CHARACTERS = ("readings", "links")


def dictionary(
    sources: Sequence[Evidence], claims: pl.DataFrame, overrides: Variants, progress: Progress
) -> Dictionary:
    """Learn the model from the `teachers`, or take it as saved, and judge the others by it."""
    teaching = teachers(sources)
    names = [owner.source.name for owner in teaching]
    teaches = pl.col("source").is_in([*names, *map(gloss_label, teaching)])
    known = _taught(teaching, claims.filter(teaches), overrides, progress)
    if (rest := claims.filter(~teaches)).is_empty():
        return known
    rest = verdicts.aligned(Reader(known.model), rest)
    add_words(known.model, rest)
    rest = verdicts.judged(Reader(known.model), rest)
    return known._replace(claims=pl.concat([known.claims, rest], how="diagonal"))


def _taught(
    sources: Sequence[Evidence], claims: pl.DataFrame, overrides: Variants, progress: Progress
) -> Dictionary:
    if overrides == Variants() and is_shipped(sources):
        return saved_models.unpacked(saved_models.SHIPPED, claims)
    folder = saved_models.cache_folder(sources, claims, overrides)
    if shards.is_cached(folder):
        return saved_models.unpacked(folder, claims)
    known = learnt(sources, claims, overrides, progress)
    shards.save(folder, shards.with_digest(saved_models.packed(sources, known)))
    return known


def teachers(sources: Sequence[Evidence]) -> list[Evidence]:
    """The sources that the model learns from.

    A user's short word list would hardly move it, and beside the starter nor would a few glosses.
    """
    taught = [owner for owner in sources if any(map(owner.has, _CLAIMED + _OF_CHARACTERS))]
    starter = [owner for owner in taught if owner.source.embedded]
    beside_starter = is_shipped(starter)
    return [
        owner
        for owner in taught
        if owner.source.embedded
        or any(map(owner.has, _OF_CHARACTERS))
        or sum(map(owner.rows, _CLAIMED)) > _SHORT_SOURCE
        or not (beside_starter or owner.source.kind == "pairs")
    ]


def learnt(
    sources: Sequence[Evidence], claims: pl.DataFrame, overrides: Variants, progress: Progress
) -> Dictionary:
    """The model that these sources and their claims teach, and its verdicts on those claims."""
    progress("Unifying variants", None)
    if not any(owner.has("readings") for owner in sources):
        raise RecipeError(
            'No source gives character readings. Add `extends = "starter"`, or unihan.'
        )
    readings = scan_all(sources, "readings")
    links = scan_all(sources, "links")
    pairs = claims.filter(~pl.col("glossed")).select(hanja="spelling", hangul="written")
    variants = variant_table(readings, links, pairs, overrides)
    model = character_facts(readings, pairs, variants)
    claims = verdicts.aligned(Reader(model), claims)
    progress("Learning readings", None)
    learn(model, claims)
    return Dictionary(variants, model, verdicts.judged(Reader(model), claims))
