"""The per-file step: read one file and sum its records into one mergeable table."""

import unicodedata
from array import array
from collections import Counter
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

import polars as pl

from lexicon.build.counting import MixedText
from lexicon.build.recipe import Source
from lexicon.build.workers import until_cancelled
from lexicon.script.glosses import find_glosses
from lexicon.sources.catalogue import records
from lexicon.sources.io.files import Report
from lexicon.sources.records import (
    Document,
    Gloss,
    Link,
    Pair,
    Passage,
    Reading,
    Record,
    document_key,
    passage_key,
    split_of,
    text_key,
)

SCHEMA = pl.Schema(
    {
        "part": pl.String,
        "hanja": pl.String,
        "hangul": pl.String,
        "count": pl.Int64,
        "rank": pl.Int32,
        "note": pl.String,
        "pos": pl.String,
    }
)
"""A shard's columns. `part` says what a row is:

reading   hanja, hangul, note (flags)       run       hanja, count
link      hanja, hangul (other), note       stem      hangul, count
pair      hanja, hangul, rank, note, pos    document  count (its key, or a passage's)
gloss     hanja, hangul, count              text      count (a document's hash)
"""


class Task(NamedTuple):
    """One file, and all that affects how it is counted."""

    source: Source
    path: Path
    holdout: tuple[str, ...] = ()
    only: tuple[int, ...] | None = None
    """Count just the documents of these hashes, to take them out of the totals again."""


class _Passages:
    """Keys by which reformatted text is known again: of a file's first passages, then a sample."""

    def __init__(self) -> None:
        self.keys, self._seen = array("q"), 0

    def add(self, passages: Iterable[str]) -> None:
        for passage in passages:
            self._seen += 1
            if (self._seen <= 250 or self._seen % 8 == 0) and (key := passage_key(passage)):
                self.keys.append(key)


def measure(task: Task) -> tuple[pl.DataFrame, Report]:
    """The file's table, and what was read and skipped."""
    report, skipped = Report(), Counter[str]()
    mixed = MixedText(skipped)
    entries: dict[Record, None] = {}
    glosses: Counter[tuple[str, str]] = Counter()
    seen: set[int] = set()
    keys, wholes, passages = array("q"), array("q"), _Passages()
    only: Collection[int] | None = task.only and frozenset(task.only)
    stream = records(task.source.kind, task.path, report, task.source.options)
    for record in until_cancelled(stream):
        if isinstance(record, Document):
            text = record.text
            if (whole := text_key(text)) in seen:
                skipped["duplicate"] += 1
            elif only and whole not in only:
                continue
            elif split_of(key := document_key(text)) in task.holdout:
                skipped["held out"] += 1
            else:
                seen.add(whole)
                keys.append(key)
                wholes.append(whole)
                passages.add(text.split("\n") if record.joined else [text])
                if record.glossed:
                    text = unicodedata.normalize("NFC", text)
                    glosses.update(found[:2] for found in find_glosses(text))
                else:
                    mixed.add(text)
        elif isinstance(record, Gloss):
            glosses[record] += 1
        elif isinstance(record, Passage):
            passages.add(record)
        else:
            entries[record] = None
    mixed.flush()
    report.skipped.update(skipped)
    parts = {
        "reading": _rows(entries, Reading, "note"),
        "link": _rows(entries, Link, "note"),
        "pair": _frame([e[:5] for e in entries if type(e) is Pair], "rank", "note", "pos"),
        "gloss": _frame([(*pair, count) for pair, count in glosses.items()], "count"),
        "run": mixed.runs.total().rename({"text": "hanja"}),
        "stem": mixed.stems.total().rename({"text": "hangul"}),
        "document": pl.DataFrame({"count": pl.Series(keys + passages.keys, dtype=pl.Int64)}),
        "text": pl.DataFrame({"count": pl.Series(wholes, dtype=pl.Int64)}),
    }
    named = [table.with_columns(part=pl.lit(part)) for part, table in parts.items()]
    return pl.concat([SCHEMA.to_frame(), *named], how="diagonal"), report


def _rows(entries: dict[Record, None], shape: type, *columns: str) -> pl.DataFrame:
    return _frame([entry for entry in entries if type(entry) is shape], *columns)


def _frame(rows: list[tuple[object, ...]], *columns: str) -> pl.DataFrame:
    schema = {name: SCHEMA[name] for name in ("hanja", "hangul", *columns)}
    return pl.DataFrame(dict(zip(schema, zip(*rows))) if rows else None, schema)
