"""The build, from a recipe to a store."""

from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import msgspec
import polars as pl
from filelock import FileLock, Timeout

from lexicon.atomic import remove_drafts, replacing
from lexicon.build import shards
from lexicon.build.evidence import Evidence, gather, scan_all
from lexicon.build.recipe import Recipe, Source
from lexicon.build.stages import candidates, mining, verdicts
from lexicon.build.stages import user_words as words
from lexicon.build.stages.character_model import spelling_counts
from lexicon.build.stages.dictionary import dictionary
from lexicon.build.stages.figures import ACCEPTED, source_infos, store_figures
from lexicon.build.stages.ranking import PINNED, ranked
from lexicon.db.reader import Store, is_store
from lexicon.db.results import Label, SourceInfo
from lexicon.db.writer import Contents, write_store
from lexicon.errors import SourceError, StoreError
from lexicon.progress import Progress
from lexicon.sources.catalogue import KINDS
from lexicon.sources.io.files import find_files


def build(
    plan: Recipe, db: Path, force: bool, offline: bool, scheduler: str | None, progress: Progress
) -> None:
    """Build a store. Until the new one is whole, the old one stays in place."""
    target = db.resolve()
    _check_target(target, plan, force)
    with _locked(target, progress), ThreadPoolExecutor(1) as aside:
        _check_target(target, plan, force)
        remove_drafts(target)
        own = words.user_words(plan.words)
        contents = _compile(plan, gather(plan, offline, scheduler, progress), own, aside, progress)
        progress("Writing the store", None)
        with replacing(target) as draft:
            write_store(draft, contents)
    shards.prune()


def _compile(
    recipe: Recipe, sources: list[Evidence], own: pl.DataFrame, aside: Executor, progress: Progress
) -> Contents:
    """polars works outside the GIL, so what is put `aside` takes the core that Python leaves."""
    summing = aside.submit(mining.counted_runs, sources, recipe.thresholds)
    known = dictionary(sources, recipe.variants, progress)
    tables, accepted = known.tables, pl.col("verdict").is_in(ACCEPTED)
    own = words.as_claims(tables, own)
    changed = known.added + words.teach(tables, own)
    claims = pl.concat(
        [own.filter(pl.col("source") != words.BLOCKED), known.claims], how="diagonal"
    )

    progress("Mining runs", None)
    runs = summing.result()
    stems = aside.submit(mining.counted_stems, sources)
    documents = aside.submit(scan_all, sources, "document", "count")
    found = mining.kept_runs(tables, runs, claims.filter(accepted)["hanja"], recipe.thresholds)
    found = mining.with_readings(tables, found, known.key, changed)
    claims = words.obeyed(pl.concat([claims, found], how="diagonal"), own)

    progress("Ranking", None)
    kept = claims.filter(accepted)
    labels = _labels(sources, kept)
    table = mining.with_hangul_counts(candidates.merged(kept, labels), stems.result())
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
        variants=known.variants,
        tables=tables,
        candidates=table,
        rejected=verdicts.rejections(claims.filter(~accepted)),
        spellings=aside.submit(spelling_counts, table, tables),
        hard_words=hard_words,
        documents=documents.result()["count"],
    )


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
        sources, had = store.sources(), store.meta("recipe")["words"]
    now = {source.name: source for source in recipe.sources}
    lost = [old.name for old in sources if old.name not in now]
    lost += [old.location for old in sources if old.name in now and _ousted(old, now[old.name])]
    lost += [
        f"user:{key}" for key, files in had.items() if files and not getattr(recipe.words, key)
    ]
    if lost:
        raise StoreError(
            f"{target} has sources that this build lacks: {', '.join(lost)}. "
            "Add them again, choose another --db, or replace it with --force."
        )


def _ousted(old: SourceInfo, new: Source) -> bool:
    """Whether other files have taken a local source's name, while its own are still there."""
    if not Path(old.location).is_absolute():
        return False
    try:
        own = {file.resolve() for file in find_files(old.location, KINDS[old.kind].patterns)}
    except SourceError:
        return False
    files = find_files(new.path, KINDS[new.kind].patterns) if new.path else []
    if own <= {file.resolve() for file in files}:
        return False
    return len(files) != 1 or shards.file_checksum(files[0]) != old.checksum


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
