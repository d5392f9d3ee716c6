"""Training records: a Hangul sentence, one span of it, its candidates and the right one."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import polars as pl

from lexicon.atomic import replacing
from lexicon.build.workers import each
from lexicon.convert.labelled import Labelled, labelled, text_files
from lexicon.convert.leaks import refuse_seen
from lexicon.convert.record_sets import MANIFEST
from lexicon.db.reader import Store
from lexicon.db.tables import StoredTables
from lexicon.errors import LexiconError, StoreError
from lexicon.export.provenance import Export, as_json, provenance
from lexicon.rules import tail_pattern
from lexicon.script.hangul import HANGUL
from lexicon.script.hanja import HANJA
from lexicon.script.reading import Reader
from lexicon.sources.catalogue import KINDS
from lexicon.sources.records import SPLITS, split_of

_PART = 100_000  # records held in memory
_HANGUL_WORD = re.compile(f"(?<![{HANJA}{HANGUL}])[{HANGUL}]{{2,}}")
_ADVICE = 'Build with `holdout = ["validation", "test"]` in the recipe, or export only `train`.'
_SENTENCE = {
    "text": pl.String,
    "mixed": pl.String,
    "glossed": pl.Boolean,
    "document": pl.String,
    "document_key": pl.Int64,
}
_ANSWER = {
    "form": pl.String,
    "gold": pl.String,
    "candidates": pl.String,
    "gold_index": pl.Int32,
    "in_lexicon": pl.Boolean,
}
_COLUMNS = ("text", "start", "end", *_ANSWER, "source", *list(_SENTENCE)[1:])


class Settings(NamedTuple):
    """What decides the records, beside the store and the text."""

    splits: tuple[str, ...] = SPLITS
    max_candidates: int = 12
    keep_hangul: bool = False
    hard_only: bool = False


class _Job(NamedTuple):
    db: Path
    fingerprint: str
    kind: str
    path: Path
    settings: Settings
    prefix: Path


class _Maker:
    """Turns one file's documents into records."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self._store, self._settings = store, settings
        self._hard = {word.form for word in store.hard_words()} if settings.hard_only else None
        self._spellings = lru_cache(1 << 17)(store.spellings_of)
        self._answer = lru_cache(1 << 17)(self._new_answer)
        self._stem = lru_cache(1 << 17)(self._known_stem)
        self._tail = re.compile(tail_pattern())

    def _new_answer(self, form: str, gold: str) -> tuple[str, str, str, int, bool]:
        """The gold keeps its place, or takes the last one if it would be cut."""
        known = self._spellings(form)
        kept = known[: self._settings.max_candidates - self._settings.keep_hangul]
        if gold not in kept and gold != form:
            kept = [*known[: self._settings.max_candidates - self._settings.keep_hangul - 1], gold]
        names = [*kept, form] if self._settings.keep_hangul else kept
        return form, gold, "\t".join(names), names.index(gold), gold in known or gold == form

    def _known_stem(self, word: str) -> str | None:
        stems = (word[:size] for size in range(min(len(word), 8), 1, -1))
        return next(
            (s for s in stems if self._tail.match(word[len(s) :]) and self._spellings(s)), None
        )

    def frames(self, documents: Iterable[Labelled]) -> Iterator[pl.DataFrame]:
        """The records, some thousands at a time."""
        sentences: list[tuple[Any, ...]] = []
        places: list[tuple[int, int, int]] = []
        answers: list[tuple[Any, ...]] = []
        for document in documents:
            if split_of(document.key) != "train":
                refuse_seen(document, self._store.counted, str(self._store.path), _ADVICE)
            for sentence in document.sentences:
                text, mixed = sentence
                spans = sentence.answers()
                if self._settings.keep_hangul and not document.glossed:
                    for word in _HANGUL_WORD.finditer(mixed):
                        if stem := self._stem(word[0]):
                            spans.append((word.start(), word.start() + len(stem)))
                    spans.sort()
                if self._hard is not None:
                    spans = [(a, b) for a, b in spans if text[a:b] in self._hard]
                if spans:
                    places += [(len(sentences), a, b) for a, b in spans]
                    answers += [self._answer(text[a:b], mixed[a:b]) for a, b in spans]
                    sentences.append((text, mixed, document.glossed, document.id, document.key))
            if len(places) >= _PART:
                yield _frame(sentences, places, answers)
                sentences, places, answers = [], [], []
        if places:
            yield _frame(sentences, places, answers)


def _frame(sentences: list[Any], places: list[Any], answers: list[Any]) -> pl.DataFrame:
    def table(rows: list[Any], schema: dict[str, Any]) -> pl.DataFrame:
        return pl.DataFrame(dict(zip(schema, zip(*rows))), schema)

    where = table(places, {"row": pl.UInt32, "start": pl.Int32, "end": pl.Int32})
    frame = pl.DataFrame(
        [*table(sentences, _SENTENCE)[where["row"]], *where, *table(answers, _ANSWER)]
    )
    return frame.with_columns(pl.col("candidates").str.split("\t"))


def _write_parts(job: _Job) -> dict[str, list[tuple[Path, int]]]:
    """One file's records as parts of each split. This is the step that may run on a cluster."""
    parts: dict[str, list[tuple[Path, int]]] = {split: [] for split in SPLITS}
    with Store(job.db) as store:
        if store.fingerprint != job.fingerprint:
            raise StoreError(f"{job.db} has been rebuilt since it was opened. Export again.")
        documents = labelled(Reader(StoredTables(store)), job.kind, job.path, job.settings.splits)
        for number, frame in enumerate(_Maker(store, job.settings).frames(documents)):
            frame = frame.with_columns(source=pl.lit(f"{job.kind}:{job.path.name}")).select(
                _COLUMNS
            )
            keys = frame["document_key"].unique()
            for split in SPLITS:
                own = keys.filter([split_of(key) == split for key in keys])
                if len(part := frame.filter(pl.col("document_key").is_in(own.implode()))):
                    path = job.prefix.with_name(f"{job.prefix.name}-{split}-{number}")
                    part.write_parquet(path, compression="lz4", statistics=False)
                    parts[split].append((path, len(part)))
    return parts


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
    _check_target(folder)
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
            if parts := [part for index in sorted(done) for part in done[index][split]]:
                count = shards if split == "train" else 1
                splits[split] = _write_shards(parts, draft, split, count, note)
        if not splits:
            raise LexiconError(f"{', '.join(texts)} gave no records. Check the kind and the split.")
        details["splits"] = splits
        (draft / MANIFEST).write_text(as_json(details) + "\n", "utf-8")
    rows = sum(len(split["files"]) * split["rows_per_shard"] for split in splits.values())
    return Export(folder, rows, details)


def _check_target(folder: Path) -> None:
    """The folder is replaced whole, so it may hold nothing but an earlier export."""
    if not folder.exists():
        return
    ours = re.compile(rf"({'|'.join(SPLITS)})-\d+-of-\d+\.parquet|{re.escape(MANIFEST)}")
    names = [path.name for path in folder.iterdir()] if folder.is_dir() else ["a file"]
    if not all(map(ours.fullmatch, names)) or (names and MANIFEST not in names):
        raise LexiconError(f"{folder} holds more than an earlier export. Name a new folder.")
