"""The per-file step: read one file and sum its records into one mergeable table."""

import unicodedata
from array import array
from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

import polars as pl

from lexicon.build.counting import MixedText
from lexicon.build.recipe import Source
from lexicon.script.glosses import find_glosses
from lexicon.sources.catalogue import records
from lexicon.sources.files import Report
from lexicon.sources.records import (
    Document,
    Gloss,
    Link,
    Pair,
    Reading,
    document_key,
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
pair      hanja, hangul, rank, note, pos    document  count (its key)
gloss     hanja, hangul, count              text      count (a mined document's hash)
"""


class Task(NamedTuple):
    """One file, and all that affects how it is counted."""

    source: Source
    path: Path
    holdout: tuple[str, ...] = ()
    only: tuple[int, ...] | None = None
    """Count just the mined documents of these hashes, to take them out of the totals again."""


def measure(task: Task) -> tuple[pl.DataFrame, Report]:
    """The file's table, and what was read and skipped."""
    report, skipped = Report(), Counter[str]()
    mixed = MixedText(skipped)
    entries: dict[Pair | Reading | Link, None] = {}
    glosses: Counter[tuple[str, str]] = Counter()
    seen: set[int] = set()
    keys, mined = array("q"), array("q")
    only: Collection[int] | None = task.only and frozenset(task.only)
    for record in records(task.source.kind, task.path, report, task.source.options):
        if isinstance(record, Gloss):
            glosses[record] += 1
        elif not isinstance(record, Document):
            entries[record] = None
        elif (whole := text_key(record.text)) in seen:
            skipped["duplicate"] += 1
        elif only and (record.glossed or whole not in only):
            continue
        elif (
            split_of(key := document_key(record.text) if "\n" in record.text else whole)
            in task.holdout
        ):
            skipped["held out"] += 1
        else:
            seen.add(whole)
            keys.append(key)
            if record.glossed:
                text = unicodedata.normalize("NFC", record.text)
                glosses.update(found[:2] for found in find_glosses(text))
            else:
                mined.append(whole)
                mixed.add(record.text)
    mixed.flush()
    report.skipped.update(skipped)
    parts = {
        "reading": _rows(entries, Reading, "note"),
        "link": _rows(entries, Link, "note"),
        "pair": _rows(entries, Pair, "rank", "note", "pos"),
        "gloss": _frame([(*pair, count) for pair, count in glosses.items()], "count"),
        "run": mixed.runs.total().rename({"text": "hanja"}),
        "stem": mixed.stems.total().rename({"text": "hangul"}),
        "document": pl.DataFrame({"count": pl.Series(keys, dtype=pl.Int64)}),
        "text": pl.DataFrame({"count": pl.Series(mined, dtype=pl.Int64)}),
    }
    named = [table.with_columns(part=pl.lit(part)) for part, table in parts.items()]
    return pl.concat([SCHEMA.to_frame(), *named], how="diagonal"), report


def _rows(entries: dict[Pair | Reading | Link, None], shape: type, *columns: str) -> pl.DataFrame:
    return _frame([entry for entry in entries if type(entry) is shape], *columns)


def _frame(rows: list[tuple[object, ...]], *columns: str) -> pl.DataFrame:
    schema = {name: SCHEMA[name] for name in ("hanja", "hangul", *columns)}
    return pl.DataFrame(dict(zip(schema, zip(*rows))) if rows else None, schema)
