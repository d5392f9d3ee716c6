"""Cached shards: a file's table, keyed by its content, the settings and the counting code."""

import hashlib
import io
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
import polars as pl
from xxhash import xxh3_64_hexdigest, xxh3_128, xxh3_128_hexdigest

from lexicon.atomic import replacing
from lexicon.build.counting_files import Task, measure
from lexicon.build.version import code_version
from lexicon.paths import DATA, cache_path
from lexicon.sources.io.files import Report, naming_errors

_UNUSED_FOR = 30 * 24 * 3600


class Facts(msgspec.Struct):
    """What a shard records about its file."""

    checksum: str
    size: int
    read: int
    skipped: dict[str, int]
    malformed: list[str]
    version: str | None
    rows: dict[str, int]
    """The number of rows in each part."""

    @property
    def report(self) -> Report:
        """The report of reading the file."""
        report = Report(self.read, malformed=self.malformed, version=self.version)
        report.skipped.update(self.skipped)
        return report


class Shard(NamedTuple):
    """A Parquet file in the layout of `measure.SCHEMA`."""

    path: Path
    facts: Facts

    @property
    def identity(self) -> str:
        """The key that it is cached under, or for an embedded one the hash of its bytes."""
        embedded = self.path.is_relative_to(DATA)
        return xxh3_64_hexdigest(self.path.read_bytes()) if embedded else self.path.parent.name

    @classmethod
    def at(cls, path: Path) -> "Shard":
        """The shard in a file that is known to be sound."""
        with path.open("rb") as file:
            facts = pl.read_parquet_metadata(file)["lexicon"]
        return cls(path, msgspec.json.decode(facts, type=Facts))


def cache_key(*parts: object) -> str:
    """A key for what follows from these values and this code."""
    return xxh3_128_hexdigest(msgspec.json.encode([code_version(), *parts], order="sorted"))


def is_sound(path: Path) -> bool:
    """A cached file's name is the hash of its bytes."""
    return path.is_file() and xxh3_64_hexdigest(path.read_bytes()) == path.stem


def find(key: str) -> Path | None:
    """The cached file of this key."""
    for path in (cache_path() / "shards" / key).glob("*.parquet"):
        if is_sound(path):
            path.touch()
            return path
        path.unlink(missing_ok=True)
    return None


def keep(key: str, content: bytes) -> Path:
    """Put a file in the cache."""
    path = cache_path() / "shards" / key / f"{xxh3_64_hexdigest(content)}.parquet"
    with replacing(path, durable=False) as draft:
        draft.write_bytes(content)
    return path


class Memo(NamedTuple):
    """A later stage's result, kept for the next build."""

    table: pl.DataFrame
    note: bytes


def remember(key: str, table: pl.DataFrame, note: bytes = b"") -> None:
    """Replace the memo of this key. On disk it is a checksum, the note, and the table."""
    content = io.BytesIO()
    table.write_ipc(content, compression="lz4")
    parts: list[bytes | memoryview] = [len(note).to_bytes(8), note, content.getbuffer()]
    digest = xxh3_128()
    for part in parts:
        digest.update(part)
    with replacing(_memo_path(key), durable=False) as draft, draft.open("wb") as file:
        file.writelines([digest.digest(), *parts])


def _memo_path(key: str) -> Path:
    return cache_path() / "shards" / key / "memo"


def recall(key: str) -> Memo | None:
    """The memo of this key, if there is a sound one."""
    path = _memo_path(key)
    content = memoryview(path.read_bytes() if path.is_file() else b"")
    if xxh3_128(content[16:]).digest() != content[:16]:
        return None
    path.touch()
    end = 24 + int.from_bytes(content[16:24])
    return Memo(pl.read_ipc(bytes(content[end:])), bytes(content[24:end]))


def prune() -> None:
    """Delete the shards and memos that no build has used for a month."""
    for path in (cache_path() / "shards").glob("*/**/*"):
        with suppress(OSError):  # another build may be pruning too
            if path.is_file() and time.time() - path.stat().st_mtime > _UNUSED_FOR:
                path.unlink()
                path.parent.rmdir()


def file_checksum(path: Path) -> str:
    """A file's SHA-256."""
    with naming_errors(str(path)), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def shard_key(task: Task, checksum: str) -> str:
    """The name counts too: it decides how a file is read, and stands in its messages."""
    source = task.source
    return cache_key(checksum, task.path.name, source.kind, source.options, task.holdout, task.only)


def shard_content(job: tuple[Task, str], smallest: bool = False) -> bytes:
    """Count a file whose checksum is given. This is the step that may run on a cluster."""
    task, checksum = job
    table, report = measure(task)
    if smallest and "run" not in table["part"]:  # the starter has no room for its pages' hashes
        table = table.filter(pl.col("part") != "text")
    rows = dict(table["part"].value_counts().sort("part").iter_rows())
    skipped = dict(sorted(report.skipped.items()))
    size = task.path.stat().st_size
    facts = Facts(checksum, size, report.read, skipped, report.malformed, report.version, rows)
    if smallest:
        table = table.sort("part", "hangul", "rank", "hanja", "count", "note")
    content = io.BytesIO()
    table.write_parquet(
        content,
        compression="zstd" if smallest else "lz4",
        compression_level=22 if smallest else None,
        data_page_size=1 << 24 if smallest else None,
        row_group_size=1 << 21 if smallest else 1 << 16,
        metadata={"lexicon": msgspec.json.encode(facts).decode()},
    )
    return content.getvalue()
