"""The build, from a recipe to a store."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
import polars as pl
from filelock import FileLock, Timeout

from lexicon.atomic import remove_drafts, replacing
from lexicon.build import candidates, mining, shards, validate, words
from lexicon.build.characters import character_tables
from lexicon.build.evidence import Evidence, gather, scan_all
from lexicon.build.figures import ACCEPTED, source_infos, store_figures
from lexicon.build.learning import learn
from lexicon.build.ranking import PINNED, ranked
from lexicon.build.recipe import Recipe
from lexicon.build.spellings import spelling_counts
from lexicon.build.variants import variant_table
from lexicon.db.reader import Store, is_store
from lexicon.db.results import Label
from lexicon.db.writer import Contents, write_store
from lexicon.errors import StoreError
from lexicon.script.reading import Reader
from lexicon.sources.download import Progress


def build(
    plan: Recipe, db: Path, force: bool, offline: bool, scheduler: str | None, progress: Progress
) -> None:
    """Build a store. Until the new one is whole, the old one stays in place."""
    target = db.resolve()
    _check_target(target, plan, force)
    with _locked(target, progress):
        _check_target(target, plan, force)
        remove_drafts(target)
        own = words.user_words(plan.words)
        contents = _compile(plan, gather(plan, offline, scheduler, progress), own, progress)
        progress("Writing the store", None)
        with replacing(target) as draft:
            write_store(draft, contents)
    shards.prune()


def _compile(
    recipe: Recipe, sources: list[Evidence], own: pl.DataFrame, progress: Progress
) -> Contents:
    progress("Unifying variants", None)
    readings = scan_all(sources, "reading", "hanja", "hangul", "note")
    links = scan_all(sources, "link", "hanja", "hangul", "note")
    claims = _claims(sources)
    pairs = claims.filter(~pl.col("glossed")).select(hanja="spelling", hangul="written")
    variants = variant_table(readings, links, pairs, recipe.variants)
    tables = character_tables(readings, pairs, variants)

    progress("Validating pairs", None)
    claims = validate.aligned(Reader(tables), claims)
    progress("Learning readings", None)
    learn(tables, claims)
    claims = validate.judged(Reader(tables), claims)
    own = words.as_claims(tables, own)
    words.teach(tables, own)

    progress("Mining runs", None)
    claims = pl.concat([own.filter(pl.col("source") != words.BLOCKED), claims], how="diagonal")
    accepted = pl.col("verdict").is_in(ACCEPTED)
    runs = mining.counted_runs(sources, recipe.thresholds)
    found = mining.mined(Reader(tables), runs, claims.filter(accepted)["hanja"], recipe.thresholds)
    claims = words.obeyed(pl.concat([claims, found], how="diagonal"), own)

    progress("Ranking", None)
    kept = claims.filter(accepted)
    labels = _labels(sources, kept)
    table = mining.with_hangul_counts(candidates.merged(kept, labels), sources)
    table = ranked(table, labels, recipe.weights)
    figures, hard_words = store_figures(table)
    table = candidates.stored(table, labels)
    infos = source_infos(sources, claims, runs)
    settings = msgspec.structs.replace(recipe, sources=[], words=type(recipe.words)())
    content = [msgspec.structs.replace(s.source, path=None) for s in sources]
    return Contents(
        fingerprint=shards.cache_key(settings, content, [i.checksum for i in infos], own.rows()),
        recipe=msgspec.to_builtins(recipe),
        labels=labels,
        figures=figures,
        sources=infos,
        variants=variants,
        tables=tables,
        candidates=table,
        rejected=validate.rejections(claims.filter(~accepted)),
        spellings=spelling_counts(table, tables),
        hard_words=hard_words,
        documents=scan_all(sources, "document", "count")["count"],
    )


def _claims(sources: list[Evidence]) -> pl.DataFrame:
    """Every dictionary pair and gloss. A mined source's glosses get a label of their own."""
    columns = ("hanja", "hangul", "count", "rank", "note", "pos")
    frames = []
    for owner in sources:
        name = owner.source.name
        pairs = owner.scan("pair", *columns).with_columns(count=pl.lit(0, pl.Int64))
        glosses = owner.scan("gloss", *columns)
        if len(owner.shards) > 1:
            glosses = glosses.group_by("hanja", "hangul").agg(pl.col("count").sum())
        label = f"{name}/glosses" if owner.has("run") else name
        frames.append(pairs.with_columns(source=pl.lit(name), glossed=False))
        frames.append(glosses.with_columns(source=pl.lit(label), glossed=True))
    claims = pl.concat(frames, how="diagonal").collect()
    return claims.rename({"hanja": "spelling", "hangul": "written"})


def _labels(sources: list[Evidence], claims: pl.DataFrame) -> list[Label]:
    labels = [Label(name, "dictionary", 1.0, None) for name in (PINNED, words.ADDED)]
    for owner in sources:
        name, weight = owner.source.name, owner.source.weight
        layer = "corpus" if owner.has("run") else "gloss" if owner.has("gloss") else "dictionary"
        labels += [
            Label(name, layer, weight, name),
            Label(f"{name}/glosses", "gloss", weight, name),
        ]
    used = set(claims["source"].unique())
    return [label for label in labels if label.name in used or label.layer == "corpus"]


def _check_target(target: Path, recipe: Recipe, force: bool) -> None:
    if not target.exists() or (target.is_file() and target.stat().st_size == 0):
        return
    if not is_store(target):
        raise StoreError(f"{target} is not a lexicon store, so it stays. Choose another --db.")
    if force:
        return
    with Store(target) as store:
        had = [source.name for source in store.sources()]
        had += [label.name for label in store.labels if label.source is None]
    has = [source.name for source in recipe.sources]
    has += [words.ADDED] * bool(recipe.words.add) + [PINNED] * bool(recipe.words.pin)
    if lost := [name for name in had if name not in has]:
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
