"""Write training records as Parquet shards, split by document."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import polars as pl

from lexicon.atomic import replacing
from lexicon.build.workers import each
from lexicon.db.reader import Store
from lexicon.errors import LexiconError, StoreError
from lexicon.evaluation.gold import text_files
from lexicon.export.examples import Examples, Settings
from lexicon.export.provenance import Export, as_json, provenance
from lexicon.sources.catalogue import KINDS
from lexicon.sources.records import SPLITS, split_of
from lexicon.training.record_sets import MANIFEST


class _Job(NamedTuple):
    db: Path
    fingerprint: str
    kind: str
    path: Path
    settings: Settings
    prefix: Path


def _write_parts(job: _Job) -> dict[str, list[tuple[Path, int]]]:
    """One file's records as parts of each split. This is the step that may run on a cluster."""
    parts: dict[str, list[tuple[Path, int]]] = {split: [] for split in SPLITS}
    with Store(job.db) as store:
        if store.fingerprint != job.fingerprint:
            raise StoreError(f"{job.db} has been rebuilt since it was opened. Export again.")
        for number, frame in enumerate(Examples(store, job.settings).frames(job.kind, job.path)):
            keys = frame["document_key"].unique()
            for split in SPLITS:
                own = keys.filter([split_of(key) == split for key in keys])
                if len(part := frame.filter(pl.col("document_key").is_in(own.implode()))):
                    path = job.prefix.with_name(f"{job.prefix.name}-{split}-{number}")
                    part.write_parquet(path, compression="lz4", statistics=False)
                    parts[split].append((path, len(part)))
    return parts


def _distinct(files: list[list[tuple[Path, int]]]) -> Iterator[tuple[Path, int]]:
    """Each file's parts, less the documents that an earlier file has too."""
    seen: set[int] = set()
    for parts in files:
        own: set[int] = set()
        for path, rows in parts:
            part = pl.scan_parquet(path, glob=False)
            keys = set(part.select(pl.col("document_key").unique()).collect().to_series().to_list())
            own |= keys
            if again := keys & seen:
                rest = part.filter(~pl.col("document_key").is_in(again)).collect()
                rest.write_parquet(path := path.with_name(f"{path.name}-rest"))
                rows = len(rest)
            if rows:
                yield path, rows
        seen |= own


def _write_shards(
    parts: list[tuple[Path, int]], folder: Path, split: str, shards: int, note: str
) -> dict[str, Any]:
    """Deal the records out in turn, so that every shard is a sample of all the text."""
    total = sum(rows for _, rows in parts)
    if total < shards:
        raise LexiconError(f"There are {total} `{split}` records, too few for {shards} shards.")
    names = [f"{split}-{index:05}-of-{shards:05}.parquet" for index in range(shards)]
    rows = pl.scan_parquet([path for path, _ in parts], glob=False).head(total - total % shards)
    pl.collect_all(
        rows.gather_every(shards, index).sink_parquet(
            folder / name, row_group_size=1 << 14, metadata={"lexicon": note}, lazy=True
        )
        for index, name in enumerate(names)
    )
    ambiguous = rows.select((pl.col("candidates").list.len() > 1).sum()).collect().item()
    sizes = {"rows_per_shard": total // shards, "left_over": total % shards, "ambiguous": ambiguous}
    return {"files": names, **sizes}


def export_records(
    store: Store,
    folder: Path,
    texts: Sequence[str],
    settings: Settings,
    shards: int = 8,
    scheduler: str | None = None,
) -> Export:
    """Write the train split as equal shards, and each other split as one."""
    if shards < 1 or settings.max_candidates < 2:
        raise LexiconError("Records need at least 1 shard and 2 candidates.")
    _check_target(folder, settings.splits)
    files = text_files(texts)
    details = provenance(store) | settings._asdict()
    details["texts"] = {f"{kind}:{path.name}": KINDS[kind].licence for kind, path in files}
    with replacing(folder) as draft, TemporaryDirectory(dir=draft.parent) as scratch:
        draft.mkdir()
        db = store.path.resolve()
        jobs = [
            _Job(db, store.fingerprint, kind, path.resolve(), settings, Path(scratch, str(index)))
            for index, (kind, path) in enumerate(files)
        ]
        done = dict(each(_write_parts, jobs, scheduler))
        note, splits = as_json(details), {}
        for split in SPLITS:
            if parts := list(_distinct([done[index][split] for index in sorted(done)])):
                count = shards if split == "train" else 1
                splits[split] = _write_shards(parts, draft, split, count, note)
        if not splits:
            raise LexiconError(f"{', '.join(texts)} gave no records. Check the kind and the split.")
        details["splits"] = splits
        (draft / MANIFEST).write_text(as_json(details) + "\n", "utf-8")
    rows = sum(len(split["files"]) * split["rows_per_shard"] for split in splits.values())
    return Export(folder, rows, details)


def _check_target(folder: Path, splits: Sequence[str]) -> None:
    """The folder is replaced whole, so it may hold nothing but an earlier export."""
    if not folder.exists():
        return
    ours = re.compile(rf"({'|'.join(SPLITS)})-\d+-of-\d+\.parquet|{re.escape(MANIFEST)}")
    names = [path.name for path in folder.iterdir()] if folder.is_dir() else ["a file"]
    if not all(map(ours.fullmatch, names)) or (names and MANIFEST not in names):
        raise LexiconError(f"{folder} holds more than an earlier export. Name a new folder.")
    if lost := sorted({name.partition("-")[0] for name in names} - {MANIFEST, *splits}):
        raise LexiconError(
            f"{folder} holds the {lost[0]} split, which this export would delete. "
            "Export the splits together, or name a new folder."
        )
