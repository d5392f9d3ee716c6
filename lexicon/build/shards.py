"""Shards: the counted tables of some files, cached under their content and settings."""

import hashlib
import io
import os
import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
import polars as pl
from xxhash import xxh3_128, xxh3_128_hexdigest

from lexicon.atomic import replacing
from lexicon.build.counting_files import Task, count_files
from lexicon.build.version import counting_version
from lexicon.paths import cache_path
from lexicon.sources.io.files import Report, naming_errors

_UNUSED_FOR = 30 * 24 * 3600
_FACTS, _DIGEST = "facts.json", "digest"

Files = dict[str, bytes]
"""A shard before it is saved: the name and content of each of its files."""


class Facts(msgspec.Struct):
    """What a shard records about the files that it was counted from."""

    checksum: str
    size: int
    read: int
    skipped: dict[str, int]
    malformed: list[str]
    version: str | None
    rows: dict[str, int]
    """The number of rows in each table that has any."""

    @property
    def report(self) -> Report:
        """The report of reading the files."""
        report = Report(self.read, malformed=self.malformed, version=self.version)
        report.skipped.update(self.skipped)
        return report


class Shard(NamedTuple):
    """A folder with a Parquet file for each table of `shard_tables` that has rows."""

    folder: Path
    facts: Facts
    digest: str

    @classmethod
    def at(cls, folder: Path) -> "Shard":
        """The shard in a folder that is known to be sound."""
        facts = msgspec.json.decode((folder / _FACTS).read_bytes(), type=Facts)
        return cls(folder, facts, (folder / _DIGEST).read_text("ascii"))


def value_key(*values: object) -> str:
    """A hash that stands for these values."""
    return xxh3_128_hexdigest(msgspec.json.encode(values, order="sorted"))


def file_checksum(path: Path) -> str:
    """A file's SHA-256."""
    with naming_errors(str(path)), path.open("rb") as file:
        if os.fstat(file.fileno()).st_size < 1 << 18:  # less than `file_digest` would allocate
            return hashlib.sha256(file.read()).hexdigest()
        return hashlib.file_digest(file, "sha256").hexdigest()


def joint_checksum(checksums: Sequence[str]) -> str:
    """One SHA-256 for some files: a lone file's own, else that of their checksums, a line each."""
    if len(checksums) == 1:
        return checksums[0]
    return hashlib.sha256("\n".join(checksums).encode()).hexdigest()


def counted(task: Task) -> Files:
    """Count a task's files. This is the step that runs in other processes, or on a cluster."""
    return packed(task, *count_files(task))


def packed(
    task: Task, tables: dict[str, pl.DataFrame], report: Report, smallest: bool = False
) -> Files:
    """The files of a shard with these tables."""
    facts = Facts(
        checksum=joint_checksum(task.checksums),
        size=sum(path.stat().st_size for path in task.paths),
        read=report.read,
        skipped=dict(sorted(report.skipped.items())),
        malformed=report.malformed,
        version=report.version,
        rows={name: len(table) for name, table in tables.items()},
    )
    files = {f"{name}.parquet": parquet(table, smallest) for name, table in tables.items()}
    files[_FACTS] = msgspec.json.encode(facts)
    return with_digest(files)


def with_digest(files: Files) -> Files:
    """The files, and one more by which `is_cached` knows that they are whole."""
    return files | {_DIGEST: _digest(files).encode()}


def parquet(table: pl.DataFrame, smallest: bool) -> bytes:
    """A table as a file that is either quick to write, or as small as it can be."""
    content = io.BytesIO()
    if smallest:
        table.write_parquet(
            content, compression_level=22, data_page_size=1 << 24, row_group_size=1 << 21
        )
    else:
        table.write_parquet(content, compression="lz4", statistics=False)
    return content.getvalue()


def _digest(files: Files) -> str:
    digest = xxh3_128()
    for name in sorted(files):
        digest.update(files[name])
    return digest.hexdigest()


def save(folder: Path, files: Files) -> None:
    """Put files in a folder, in place of what is there."""
    with replacing(folder, durable=False) as draft:
        draft.mkdir()
        for name, content in files.items():
            (draft / name).write_bytes(content)


def cache_folder(*values: object) -> Path:
    """The folder of the cache for what is made from these values."""
    return cache_path() / "shards" / value_key(*values)


def task_folder(task: Task) -> Path:
    """The names count too: they decide how files are read, and stand in their messages."""
    source, names = task.source, [path.name for path in task.paths]
    settings = (source.kind, source.options, task.holdout, task.only)
    return cache_folder(counting_version(), task.checksums, names, settings)


def is_cached(folder: Path) -> bool:
    """Whether this folder of the cache is there and whole. If so, it counts as used today."""
    try:
        files = {path.name: path.read_bytes() for path in folder.iterdir()}
        os.utime(folder)
    except OSError:
        return False
    return files.pop(_DIGEST, None) == _digest(files).encode()


def prune() -> None:
    """Delete the shards and the migrated stores that nothing has used for a month."""
    for folder in [*cache_path().glob("shards/*"), *cache_path().glob("migrated/*")]:
        with suppress(OSError):  # another build may be pruning too
            if time.time() - folder.stat().st_mtime > _UNUSED_FOR:
                shutil.rmtree(folder)
