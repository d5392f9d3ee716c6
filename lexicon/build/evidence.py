"""Gather a recipe's sources as shards: fetch, count what is not cached, and drop duplicates."""

from dataclasses import dataclass, field
from pathlib import Path

import polars as pl

from lexicon.build import shards
from lexicon.build.counting_files import SCHEMA, Task
from lexicon.build.recipe import GENERIC_KINDS, Recipe, Source
from lexicon.build.shards import Shard
from lexicon.build.workers import each
from lexicon.errors import SourceError
from lexicon.paths import DATA
from lexicon.progress import Progress
from lexicon.sources.catalogue import KINDS
from lexicon.sources.io import cache
from lexicon.sources.io.download import receipt, session
from lexicon.sources.io.files import Report, find_files

_BYTES_FOR_A_RECORD = 500_000  # a source that yields less has changed its format


@dataclass
class Evidence:
    """One source's shards."""

    source: Source
    shards: list[Shard] = field(default_factory=list)
    duplicates: list[Shard] = field(default_factory=list)
    """Counts of documents that an earlier file has too. They are subtracted."""
    modified: str | None = None

    def has(self, part: str) -> bool:
        """Whether any shard has rows of this part."""
        return any(part in shard.facts.rows for shard in self.shards)

    def scan(self, part: str, *columns: str) -> pl.LazyFrame:
        """These columns of one part, over all the source's files."""
        paths = [shard.path for shard in self.shards if part in shard.facts.rows]
        return scan_part(paths, part).select(columns)

    @property
    def report(self) -> Report:
        """What reading all the files met."""
        report = Report()
        for shard in self.shards:
            report.add(shard.facts.report)
        for shard in self.duplicates:
            report.skipped["duplicate"] += shard.facts.rows.get("text", 0)
        return report


def scan_part(paths: list[Path], part: str) -> pl.LazyFrame:
    """The rows of one part in these shards."""
    table = pl.scan_parquet(paths, glob=False) if paths else SCHEMA.to_frame(eager=False)
    return table.filter(pl.col("part") == part)


def gather(
    recipe: Recipe, offline: bool, scheduler: str | None, progress: Progress
) -> list[Evidence]:
    """Every source of the recipe, in its order."""
    sources = [Evidence(source) for source in recipe.sources]
    files = _locate(recipe, sources, offline, progress)
    owners = [owner for owner, _ in files]
    tasks = [Task(owner.source, path, tuple(recipe.holdout)) for owner, path in files]
    progress("Checking files", None)
    stamps = {task.path: _stamp(task.path) for task in tasks}
    checksums = dict(each(shards.file_checksum, [task.path for task in tasks]))
    jobs = [(task, checksums[index]) for index, task in enumerate(tasks)]
    for source in (source for source in recipe.sources if source.sha256):
        own = [checksum for task, checksum in jobs if task.source is source]
        if str(source.sha256).lower() not in own:
            raise SourceError(f"No file of {source.name} has the `sha256` in the recipe.")
    counted = _shards(jobs, stamps, scheduler, progress)
    for owner, shard in zip(owners, counted):
        owner.shards.append(shard)
    embedded = [shard for owner in sources if owner.source.embedded for shard in owner.shards]
    repeats = {index - len(embedded): only for index, only in _repeats(embedded + counted).items()}
    again = [(tasks[i]._replace(only=only), checksums[i]) for i, only in repeats.items()]
    for index, shard in zip(repeats, _shards(again, stamps, scheduler, progress)):
        owners[index].duplicates.append(shard)
    for owner in sources:
        _check_yield(owner)
    return sources


def _locate(
    recipe: Recipe, sources: list[Evidence], offline: bool, progress: Progress
) -> list[tuple[Evidence, Path]]:
    """Local paths are checked before anything is downloaded."""
    paths = {s.name: find_files(s.path, KINDS[s.kind].patterns) for s in recipe.sources if s.path}
    remote = {s.name: published for s in recipe.sources if (published := s.published)}
    missing = [name for name, published in remote.items() if not cache.cached_files(published)]
    if missing and offline:
        raise SourceError(f"Not in the cache: {', '.join(missing)}. Build once without --offline.")
    if missing:
        size = sum(remote[name].megabytes for name in missing) / 1000
        progress(f"Note: downloading up to {size:.2f} GB for {', '.join(missing)}.", None)
    for source in recipe.sources:
        if "-NC" in str(source.licence):
            progress(f"Note: {source.name} ({source.licence}) forbids commercial use.", None)
    with session(recipe.contact) as http:
        for name, published in remote.items():
            paths[name] = (
                cache.cached_files(published) if offline else cache.fetch(published, http, progress)
            )
    for owner in sources:
        if owner.source.embedded:
            owner.shards.append(Shard.at(DATA / "starter" / f"{owner.source.name}.parquet"))
        elif owner.source.name in remote:
            owner.modified = receipt(paths[owner.source.name][0]).modified
    return [(owner, path) for owner in sources for path in paths.get(owner.source.name, ())]


def _stamp(path: Path) -> tuple[int, int]:
    return (status := path.stat()).st_size, status.st_mtime_ns


def _shards(
    jobs: list[tuple[Task, str]],
    stamps: dict[Path, tuple[int, int]],
    scheduler: str | None,
    progress: Progress,
) -> list[Shard]:
    keys = [shards.shard_key(*job) for job in jobs]
    paths = {index: path for index, key in enumerate(keys) if (path := shards.find(key))}
    todo = [index for index in range(len(jobs)) if index not in paths]
    if todo:
        progress("Reading sources", len(paths) / len(jobs))
        for at, content in each(shards.shard_content, [jobs[i] for i in todo], scheduler):
            if _stamp(path := jobs[todo[at]][0].path) != stamps[path]:  # since its checksum
                raise SourceError(f"{path} changed while it was read. Build again.")
            paths[todo[at]] = shards.keep(keys[todo[at]], content)
            progress("Reading sources", len(paths) / len(jobs))
    return [Shard.at(paths[index]) for index in range(len(jobs))]


def _repeats(files: list[Shard]) -> dict[int, tuple[int, ...]]:
    """For each file, the hashes of its documents that an earlier file has too."""
    hashes = [
        scan_part([shard.path], "text").select("count", file=pl.lit(index))
        for index, shard in enumerate(files)
        if "text" in shard.facts.rows
    ]
    if len(hashes) < 2:
        return {}
    repeats = pl.concat(hashes).collect().filter(~pl.col("count").is_first_distinct())
    groups = repeats.group_by("file").agg(pl.col("count").sort()).sort("file")
    return {file: tuple(only) for file, only in groups.iter_rows()}


def _check_yield(owner: Evidence) -> None:
    facts = [shard.facts for shard in owner.shards]
    parts = ("reading", "link", "pair", "gloss", "run")
    rows = sum(each.rows.get(part, 0) for each in facts for part in parts)
    size, report = sum(each.size for each in facts), owner.report
    if rows * _BYTES_FOR_A_RECORD > size or report.skipped["held out"]:
        return
    source = owner.source
    # A small file may simply hold no Hanja, if its layout shows that it is of the right kind.
    unread = report.skipped["other language"] + report.skipped["malformed"]
    understood = unread < report.read <= report.skipped.total()
    if size < _BYTES_FOR_A_RECORD and understood and source.kind not in GENERIC_KINDS:
        return
    skipped = ", ".join(f"{count:,} {reason}" for reason, count in report.skipped.most_common())
    raise SourceError(
        f"{source.path or source.name} yields {'almost ' if rows else ''}nothing as a "
        f"`{source.kind}` source ({report.read:,} records read; skipped: {skipped or 'none'}). "
        "Check that it is whole and of that kind."
    )


def scan_all(sources: list[Evidence], part: str, *columns: str) -> pl.DataFrame:
    """One part of every source, with the source's name."""
    frames = [
        owner.scan(part, *columns).with_columns(source=pl.lit(owner.source.name))
        for owner in sources
    ]
    return pl.concat(frames).collect()
