"""Gather a recipe's sources as shards: fetch, count what is not cached, and drop duplicates."""

from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

import polars as pl
from xxhash import xxh3_64_intdigest

from lexicon.build import shards
from lexicon.build.counting_files import Task
from lexicon.build.evidence import Evidence, scan_shards
from lexicon.build.origins import origin
from lexicon.build.recipe import GENERIC_KINDS, Recipe, Source
from lexicon.build.shard_tables import YIELD
from lexicon.build.shards import Shard
from lexicon.build.workers import each
from lexicon.errors import SourceError
from lexicon.paths import DATA
from lexicon.progress import Progress, first_few
from lexicon.sources.catalogue import KINDS, Published
from lexicon.sources.io.finding import find_files, left_out

_BYTES_FOR_A_RECORD = 500_000  # a source that yields less has changed its format
# A shard has a fixed cost, so a source of more than a few files has many of them in each.
_FEW_FILES, _FILES_IN_SHARD, _BYTES_IN_SHARD = 8, 1000, 16_000_000
_BYTES_FOR_A_PROCESS = 10_000_000  # to read less takes about as long as to start one
_BYTES_FOR_A_THREAD = 1 << 19
_BYTES_TO_OPEN = 4000  # to open a file takes as long as to read this much
_FILES_NAMED = 10
_NEARLY_WHOLE = 0.9  # of a dictionary's entries, since its editions differ

_Stamps = dict[Path, tuple[int, int]]


def gather(
    recipe: Recipe, offline: bool, scheduler: str | None, progress: Progress
) -> list[Evidence]:
    """Every source of the recipe, in its order."""
    files = _locate(recipe, offline, progress)
    progress("Checking files", None)
    stamps = {path: _stamp(path) for paths in files.values() for path in paths}
    checksums = _checksums(stamps)
    sources = {source.name: Evidence(source) for source in recipe.sources}
    tasks: list[Task] = []
    for name, owner in sources.items():
        if owner.source.embedded:
            owner.shards.append(Shard.at(DATA / "starter" / name))
            owner.checksum = owner.shards[0].facts.checksum
            continue
        _describe(owner, files[name], [checksums[path] for path in files[name]])
        tasks += [
            Task(owner.source, batch, tuple(checksums[p] for p in batch), tuple(recipe.holdout))
            for batch in _batches(files[name], stamps)
        ]
    embedded = [shard for owner in sources.values() for shard in owner.shards]
    counted = _shards(tasks, stamps, scheduler, progress)
    for task, shard in zip(tasks, counted):
        sources[task.source.name].shards.append(shard)
    again = [tasks[at]._replace(only=keys) for at, keys in _repeats(embedded, counted)]
    for task, shard in zip(again, _shards(again, stamps, scheduler, progress)):
        sources[task.source.name].duplicates.append(shard)
    for owner in sources.values():
        _check_yield(owner)
    _drop_copies(list(sources.values()))
    return list(sources.values())


def _locate(recipe: Recipe, offline: bool, progress: Progress) -> dict[str, list[Path]]:
    """The files of each source that has any. Local paths are checked before any download."""
    paths = {
        source.name: _local_files(source, source.path, progress)
        for source in recipe.sources
        if source.path
    }
    for source in recipe.sources:
        if "-NC" in str(source.licence):
            progress(f"Note: {source.name} ({source.licence}) forbids commercial use.", None)
    if remote := {source.name: source.published for source in recipe.sources if source.published}:
        paths |= _downloaded(remote, recipe.contact, offline, progress)
    return paths


def _downloaded(
    remote: dict[str, Published], contact: str | None, offline: bool, progress: Progress
) -> dict[str, list[Path]]:
    from lexicon.sources.io import cache, client  # most builds need no network library

    missing = [name for name, published in remote.items() if not cache.cached_files(published)]
    if missing and offline:
        raise SourceError(f"Not in the cache: {', '.join(missing)}. Build once without --offline.")
    if missing:
        size = sum(remote[name].megabytes for name in missing) / 1000
        progress(f"Note: downloading up to {size:.2f} GB for {', '.join(missing)}.", None)
    if offline:
        return {name: cache.cached_files(published) for name, published in remote.items()}
    with client.session(contact) as http:
        return {name: cache.fetch(published, http, progress) for name, published in remote.items()}


def _local_files(source: Source, location: str, progress: Progress) -> list[Path]:
    patterns = KINDS[source.kind].patterns
    paths = find_files(location, patterns)
    if passed := left_out(location, patterns):
        names = first_few([path.name for path in passed], _FILES_NAMED)
        progress(
            f"Note: {source.name} leaves out {names}. "
            f"A `{source.kind}` source reads {' '.join(patterns)}.",
            None,
        )
    return paths


def _stamp(path: Path) -> tuple[int, int]:
    """A file's size, and when it was last changed."""
    status = path.stat()
    return status.st_size, status.st_mtime_ns


def _checksums(stamps: _Stamps) -> dict[Path, str]:
    """Only a large file is worth a thread."""
    large = [path for path, (size, _) in stamps.items() if size > _BYTES_FOR_A_THREAD]
    found = {large[index]: checksum for index, checksum in each(shards.file_checksum, large)}
    return {path: found.get(path) or shards.file_checksum(path) for path in stamps}


def _describe(owner: Evidence, paths: list[Path], checksums: list[str]) -> None:
    source = owner.source
    if source.sha256 and source.sha256.lower() not in checksums:
        raise SourceError(f"No file of {source.name} has the `sha256` in the recipe.")
    owner.checksum = shards.joint_checksum(checksums)
    if source.path:
        owner.origin = origin(source.path, paths, checksums)
    else:
        from lexicon.sources.io.download import receipt

        owner.modified = receipt(paths[0]).modified


def _batches(paths: list[Path], stamps: _Stamps) -> Iterator[tuple[Path, ...]]:
    """The hash of a file's name may end a batch, so a new file leaves most batches as they were."""
    batch: list[Path] = []
    size = 0
    for path in paths:
        batch.append(path)
        size += stamps[path][0]
        by_name = xxh3_64_intdigest(ascii(path.name).encode()) % _FILES_IN_SHARD == 0
        if by_name or size >= _BYTES_IN_SHARD or len(paths) <= _FEW_FILES:
            yield tuple(batch)
            batch, size = [], 0
    if batch:
        yield tuple(batch)


def _shards(
    tasks: list[Task], stamps: _Stamps, scheduler: str | None, progress: Progress
) -> list[Shard]:
    folders = list(map(shards.task_folder, tasks))
    done = {at: Shard.at(folder) for at, folder in enumerate(folders) if shards.is_cached(folder)}
    if todo := [at for at in range(len(tasks)) if at not in done]:
        progress("Reading sources", len(done) / len(tasks))
        jobs = [tasks[at] for at in todo]
        size = sum(stamps[path][0] + _BYTES_TO_OPEN for job in jobs for path in job.paths)
        for index, files in each(shards.counted, jobs, scheduler, size // _BYTES_FOR_A_PROCESS):
            at = todo[index]
            for path in tasks[at].paths:
                if _stamp(path) != stamps[path]:  # since its checksum was taken
                    raise SourceError(f"{path} changed while it was read. Build again.")
            shards.save(folders[at], files)
            done[at] = Shard.at(folders[at])
            progress("Reading sources", len(done) / len(tasks))
    return [done[at] for at in range(len(tasks))]


def _repeats(embedded: list[Shard], counted: list[Shard]) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Each counted shard that has documents of an earlier shard, by index, with their keys."""
    if not any("documents" in shard.facts.rows for shard in counted):
        return
    keys = pl.concat(
        scan_shards([shard], "documents").with_columns(shard=pl.lit(index))
        for index, shard in enumerate(embedded + counted, -len(embedded))
    ).collect()
    repeats = keys.filter(~pl.col("key").is_first_distinct(), pl.col("shard") >= 0)
    by_shard = repeats.group_by("shard").agg(pl.col("key").sort()).sort("shard")
    for index, repeated in by_shard.iter_rows():
        yield index, tuple(repeated)


def _drop_copies(sources: list[Evidence]) -> None:
    """A dictionary that is both embedded and given counts once, and so does a list given twice."""
    for first, second in combinations(sources, 2):
        if first.source.kind != second.source.kind or not (first.shards and second.shards):
            continue
        kind, had, has = first.source.kind, first.report, second.report
        if kind in ("libhangul", "nikl") and first.source.embedded:
            # The user's copy has the definitions, so it is the one that counts.
            is_copy = had.version == has.version and has.read >= _NEARLY_WHOLE * had.read
            dropped = first
        else:
            is_copy = kind in ("pairs", "parallel") and first.checksum == second.checksum
            dropped = second
        if is_copy:
            dropped.superseded, dropped.shards = dropped.report.read, []


def _check_yield(owner: Evidence) -> None:
    facts = [shard.facts for shard in owner.shards]
    rows = sum(map(owner.rows, YIELD))
    size, report = sum(each.size for each in facts), owner.report
    if rows * _BYTES_FOR_A_RECORD > size or report.skipped["held out"]:
        return
    source = owner.source
    # A small file may simply hold no Hanja, if its layout shows that it is of the right kind.
    unread = report.skipped["other language"] + report.skipped["malformed"]
    understood = unread < report.read <= report.skipped.total()
    if size < _BYTES_FOR_A_RECORD and understood and source.kind not in GENERIC_KINDS:
        return
    skipped = ", ".join(f"{count:,} {reason}" for reason, count in (+report.skipped).most_common())
    example = f", such as {report.malformed[0]}" if report.malformed else ""
    raise SourceError(
        f"{source.path or source.name} yields {'almost ' if rows else ''}nothing as a "
        f"`{source.kind}` source ({report.read:,} records read; skipped: {skipped or 'none'}"
        f"{example}). "
        "Check that it is whole and of that kind."
    )
