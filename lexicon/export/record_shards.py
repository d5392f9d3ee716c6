"""Write training records as Parquet shards, split by document."""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from lexicon.atomic import replacing
from lexicon.build.workers import each
from lexicon.db.eras import check_era
from lexicon.db.store import Store
from lexicon.errors import LexiconError, StoreError
from lexicon.evaluation.gold import TEXT_KINDS, text_files
from lexicon.export.examples import IS_AMBIGUOUS, Examples, FoundSpans, Settings
from lexicon.export.provenance import Export, as_json, provenance
from lexicon.export.text_licences import text_licence
from lexicon.sources.io.files import Report
from lexicon.sources.passages import PassageKeys
from lexicon.sources.records import SPLITS
from lexicon.training.record_sets import MANIFEST, PASSAGES

_ROW_GROUP = 1 << 14
_QUICKEST_COMPRESSION = 1
_BYTES_FOR_A_PROCESS = 2_000_000  # to read less takes about as long as to start one
_SHARD_NAME = re.compile(rf"({'|'.join(SPLITS)})-\d+-of-\d+\.parquet")


class _Job(NamedTuple):
    db: Path
    fingerprint: str
    kind: str
    path: Path
    settings: Settings
    prefix: Path


class _Part(NamedTuple):
    path: Path
    rows: int


class _Done(NamedTuple):
    """What one file gave, by split."""

    parts: dict[str, list[_Part]]
    passages: dict[str, PassageKeys]
    report: Report
    licence: str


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
    if settings.era is not None:
        check_era(settings.era)
    _check_target(folder, settings.splits)
    report = Report()
    files = text_files(texts, (*TEXT_KINDS, "nikl"), report)
    with replacing(folder) as draft, TemporaryDirectory(dir=draft.parent) as scratch:
        draft.mkdir()
        db = store.path.resolve()
        jobs = [
            _Job(db, store.fingerprint, kind, path.resolve(), settings, Path(scratch, str(index)))
            for index, (kind, path) in enumerate(files)
        ]
        size = sum(path.stat().st_size for _, path in files)
        by_index = dict(each(_write_parts, jobs, scheduler, size // _BYTES_FOR_A_PROCESS))
        done = [by_index[index] for index in range(len(jobs))]
        details = provenance(store) | settings._asdict()
        details["texts"] = _licences(files, done)
        details |= _write_splits(done, report, draft, shards, as_json(details))
        if not details["splits"]:
            reasons = "; ".join(f"{reason} ({count:,})" for reason, count in report.skipped.items())
            left_out = f" Left out: {reasons}." if reasons else ""
            raise LexiconError(
                f"{', '.join(texts)} gave no records.{left_out} Check the kind and the split."
            )
        (draft / MANIFEST).write_text(as_json(details) + "\n", "utf-8")
    return Export(folder, sum(split["records"] for split in details["splits"].values()), details)


@contextmanager
def _writing() -> Iterator[None]:
    """polars reports a full disk as an error of its own, which `replacing` would not explain."""
    try:
        yield
    except pl.exceptions.PolarsError as error:
        raise OSError(str(error).partition("\n")[0].rpartition(": ")[2]) from error


def _write_parts(job: _Job) -> _Done:
    """One file's records as parts of each split. This is the step that may run on a cluster."""
    parts: dict[str, list[_Part]] = {split: [] for split in SPLITS}
    with Store(job.db) as store:
        if store.fingerprint != job.fingerprint:
            raise StoreError(f"{job.db} has been rebuilt since it was opened. Export again.")
        examples = Examples(store, job.settings, job.kind, job.path)

        def write(number: int, found: FoundSpans) -> None:
            records = examples.records(found)
            for split in SPLITS:
                if len(part := records.filter(split=split).drop("split")):
                    path = job.prefix.with_name(f"{job.prefix.name}-{split}-{number}")
                    with _writing():
                        part.write_parquet(path, compression="lz4", statistics=False)
                    parts[split].append(_Part(path, len(part)))

        # polars works outside the GIL, so one part is written while the next is read.
        with ThreadPoolExecutor(1) as thread:
            written = thread.submit(lambda: None)
            for number, found in enumerate(examples.found_spans()):
                written.result()
                written = thread.submit(write, number, found)
            written.result()
        licence = text_licence(store, job.kind, job.path)
    return _Done(parts, examples.passages, examples.report, licence)


def _licences(files: list[tuple[str, Path]], done: list[_Done]) -> dict[str, str]:
    """By the records' `source`. Files of one name in two folders may differ in licence."""
    licences: dict[str, set[str]] = {}
    for (kind, path), file in zip(files, done):
        licences.setdefault(f"{kind}:{path.name}", set()).add(file.licence)
    return {source: "; ".join(sorted(own)) for source, own in licences.items()}


def _write_splits(
    done: list[_Done], report: Report, folder: Path, shards: int, note: str
) -> dict[str, Any]:
    """Write every split, and return what the manifest says of them."""
    splits = {}
    passages: dict[str, Any] = {}
    for file in done:
        report.add(file.report)
    for split in SPLITS:
        with _writing():
            if parts := list(_distinct([file.parts[split] for file in done], report)):
                count = shards if split == "train" else 1
                splits[split] = _write_shards(parts, folder, split, count, note)
                passages[split] = np.concatenate([file.passages[split].keys for file in done])
    np.savez(folder / PASSAGES, **passages)
    return {"splits": splits, "skipped": dict(report.skipped), "malformed": report.malformed}


def _distinct(files: list[list[_Part]], report: Report) -> Iterator[_Part]:
    """Each file's parts, less the documents that an earlier file has too."""
    seen: set[int] = set()
    for parts in files:
        for path, rows in parts:
            part = pl.scan_parquet(path, glob=False)
            keys = set(part.select(pl.col("document_key").unique()).collect().to_series().to_list())
            if again := keys & seen:
                report.skipped["duplicate"] += len(again)
                rest = part.filter(~pl.col("document_key").is_in(again)).collect()
                path, rows = path.with_name(f"{path.name}-rest"), len(rest)
                rest.write_parquet(path)
            seen |= keys
            if rows:
                yield _Part(path, rows)


def _write_shards(
    parts: list[_Part], folder: Path, split: str, shards: int, note: str
) -> dict[str, Any]:
    """Deal the records out in turn, so that every shard is a sample of all the text."""
    total = sum(part.rows for part in parts)
    if total < shards:
        raise LexiconError(f"There are {total} `{split}` records, too few for {shards} shards.")
    rows_per_shard, left_over = divmod(total, shards)
    names = [f"{split}-{index:05}-of-{shards:05}.parquet" for index in range(shards)]
    rows = pl.scan_parquet([part.path for part in parts], glob=False).head(total - left_over)
    pl.collect_all(
        rows.gather_every(shards, index).sink_parquet(
            folder / name,
            compression_level=_QUICKEST_COMPRESSION,
            row_group_size=_ROW_GROUP,
            metadata={"lexicon": note},
            lazy=True,
        )
        for index, name in enumerate(names)
    )
    figures = rows.select(
        records=pl.len(),
        one_candidate=(pl.col("candidates").list.len() == 1).sum(),
        gold_added=(~pl.col("in_lexicon")).sum(),
        ambiguous=IS_AMBIGUOUS.sum(),
    ).collect()
    sizes = {"files": names, "rows_per_shard": rows_per_shard, "left_over": left_over}
    return sizes | figures.row(0, named=True)


def _check_target(folder: Path, splits: Sequence[str]) -> None:
    """The folder is replaced whole, so it may hold nothing but an earlier export."""
    if not folder.exists():
        return
    names = {path.name for path in folder.iterdir()} if folder.is_dir() else {"a file"}
    shards = names - {MANIFEST, PASSAGES}
    if not all(map(_SHARD_NAME.fullmatch, shards)) or (names and MANIFEST not in names):
        raise LexiconError(f"{folder} holds more than an earlier export. Name a new folder.")
    if lost := sorted({name.partition("-")[0] for name in shards} - set(splits)):
        raise LexiconError(
            f"{folder} holds the {lost[0]} split, which this export would delete. "
            "Export the splits together, or name a new folder."
        )
