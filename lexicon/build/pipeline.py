"""The build, from a recipe to a store."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import msgspec
import polars as pl
from filelock import FileLock, Timeout

from lexicon.atomic import replacing
from lexicon.build import shards
from lexicon.build.evidence import Evidence, scan_all
from lexicon.build.gathering import gather
from lexicon.build.origins import lost_sources, public_recipe
from lexicon.build.recipe import Recipe
from lexicon.build.stages import (
    candidates,
    mining,
    ranking,
    respellings,
    senses,
    user_words,
    verdicts,
)
from lexicon.build.stages.character_model import spelling_counts
from lexicon.build.stages.claims import source_claims
from lexicon.build.stages.completions import completions
from lexicon.build.stages.dictionary import dictionary
from lexicon.build.stages.figures import ACCEPTED, source_infos, store_figures
from lexicon.build.stages.half_converted import without_half_converted
from lexicon.build.stages.inner_words import inner_words
from lexicon.build.stages.labels import BLOCKED, source_labels, user_labels
from lexicon.build.version import code_version
from lexicon.build.workers import in_background
from lexicon.collector import paused
from lexicon.db.formats import is_store
from lexicon.db.store import Store
from lexicon.db.writer import Writer, writing
from lexicon.errors import StoreError
from lexicon.progress import Progress

_IS_ACCEPTED = pl.col("verdict").is_in(ACCEPTED)


def build(
    recipe: Recipe, db: Path, force: bool, offline: bool, scheduler: str | None, progress: Progress
) -> None:
    """Build a store. Until the new one is whole, the old one stays in place."""
    target = db.resolve()
    _check_target(target, recipe, force)
    with _locked(target, progress):
        _check_target(target, recipe, force)
        words = user_words.user_words(recipe.words, recipe.encoding)
        sources = gather(recipe, offline, scheduler, progress)
        with replacing(target) as draft, writing(draft) as store, paused():
            _fill(store, recipe, sources, words, progress)
    shards.prune()


def _fill(
    store: Writer, recipe: Recipe, sources: list[Evidence], words: pl.DataFrame, progress: Progress
) -> None:
    """Work out every table of the store, from the sources' shards and the user's word files."""
    runs = in_background(partial(mining.counted_runs, sources, recipe.thresholds))
    in_hangul = in_background(partial(candidates.hangul_counts, sources))
    labels = source_labels(sources, words["source"].to_list())
    meanings = senses.source_senses(sources, user_words.as_senses(words))
    facts = senses.word_facts(meanings)
    store.table("hangul_words", senses.hangul_words(facts, sources))
    store.documents(pl.concat(scan_all(sources, name)["key"] for name in ("documents", "passages")))

    progress("Validating pairs", None)
    claims = source_claims(sources, facts)
    variants, model, claims = dictionary(sources, claims, recipe.variants, progress)
    claims = without_half_converted(claims, facts, sources)
    users = user_words.as_claims(model, words, facts)
    user_words.teach(model, users)
    claims = pl.concat([claims, users.filter(pl.col("source") != BLOCKED)], how="diagonal")

    progress("Mining runs", None)
    known = claims.select("hanja", "verdict").filter(_IS_ACCEPTED)["hanja"]
    mined = mining.kept_runs(model, runs.result(), known, recipe.thresholds)
    claims = pl.concat([claims, mining.with_readings(model, mined)], how="diagonal")
    claims = user_words.obeyed(claims, users)
    for note in user_words.idle_blocks(claims, users):
        progress(note, None)
    accepted, rejected = claims.filter(_IS_ACCEPTED), claims.filter(~_IS_ACCEPTED)
    inner = user_words.obeyed(inner_words(accepted, labels), users).filter(_IS_ACCEPTED)
    store.table("rejected", verdicts.rejections(rejected))

    progress("Ranking", None)
    described = senses.described_pairs(accepted)
    meanings = senses.under_candidates(meanings, described)
    for name, rows in senses.stored_senses(meanings).items():
        store.table(name, rows)
    collocations = senses.under_candidates(scan_all(sources, "collocations"), described)
    table = candidates.merged(pl.concat([accepted, inner], how="diagonal"), labels)
    table = candidates.with_collocations(table, collocations)
    table = candidates.with_form_counts(table, in_hangul.result(), labels, rejected)
    table = ranking.with_totals(table, labels)
    table = respellings.with_words(table, respellings.dictionary_spellings(meanings, model))
    table = ranking.ranked(table, labels, recipe.weights)
    stored = candidates.stored(table, labels, user_labels(sources))
    store.table("candidates", stored)

    progress("Writing the store", None)
    store.model(variants, model)
    store.table("hun", senses.stored_hun(scan_all(sources, "hun"), described))
    store.table("spellings", spelling_counts(stored, model))
    store.table("completions", completions(stored))
    figures, hard_words = store_figures(table, rejected)
    store.table("hard_words", hard_words)
    store.sources(source_infos(sources, claims, runs.result()))
    store.meta(
        {
            "fingerprint": _fingerprint(recipe, sources, words),
            "recipe": public_recipe(recipe),
            "origins": {owner.source.name: owner.origin for owner in sources if owner.origin},
            "labels": [label._asdict() for label in labels],
            "evidence": candidates.evidence_columns(table),
            "figures": figures,
        }
    )


def _fingerprint(recipe: Recipe, sources: list[Evidence], words: pl.DataFrame) -> str:
    """The same for the same content, settings and code, wherever the files are."""
    settings = (recipe.holdout, recipe.thresholds, recipe.weights, recipe.variants)
    content = [
        (msgspec.structs.replace(owner.source, path=None, url=None), owner.checksum)
        for owner in sources
    ]
    return shards.value_key(code_version(), settings, content, words.drop("place").rows())


def _check_target(target: Path, recipe: Recipe, force: bool) -> None:
    if not target.exists() or (target.is_file() and target.stat().st_size == 0):
        return
    if not is_store(target):
        raise StoreError(f"{target} is not a lexicon store, so it stays. Choose another --db.")
    if force:
        return
    with Store(target, migrate=False) as store:
        lost = lost_sources(store, recipe)
    if lost:
        raise StoreError(
            f"{target} has sources that this build lacks: {', '.join(lost)}. "
            "Add them again, choose another --db, or replace it with --force."
        )


@contextmanager
def _locked(target: Path, progress: Progress) -> Iterator[None]:
    lock = FileLock(target.with_name(f".{target.name}.lock"))
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        progress(f"Note: waiting for another build of {target}.", None)
        lock.acquire()
    except OSError as error:
        raise StoreError(f"Cannot write {target}: {error.strerror}.") from error
    try:
        yield
    finally:
        lock.release()
