"""Write a new store."""

import errno
import shutil
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl
import sqlalchemy
from adbc_driver_manager import Error as BulkError
from adbc_driver_sqlite import dbapi
from sqlalchemy.exc import OperationalError

from lexicon.db import schema
from lexicon.db.drafts import UNJOURNALLED, as_json, new_store
from lexicon.db.formats import BUCKET_SHIFT
from lexicon.db.results import SourceInfo, Variant
from lexicon.db.stored_model import model_meta
from lexicon.reading.model import Tables
from lexicon.script.hanja import ANY_HANJA


class Contents(NamedTuple):
    """All that a store holds."""

    meta: dict[str, Any]
    sources: list[SourceInfo]
    variants: list[Variant]
    tables: Tables
    documents: pl.Series
    frames: dict[str, pl.DataFrame]
    """The large tables by name, each sorted by its key."""


def write_store(path: Path, contents: Contents) -> None:
    """Create the store at a path that is free. A failure of the disk is an `OSError`."""
    try:
        _write_small_tables(path, contents)
        _write_frames(path, contents.frames | {"characters": _characters(contents.tables)})
    except (OperationalError, BulkError) as error:
        if shutil.disk_usage(path.parent).free < 1 << 20:
            raise OSError(errno.ENOSPC, "the disk is full") from error
        raise OSError(errno.EIO, str(getattr(error, "orig", error))) from error


def _write_small_tables(path: Path, contents: Contents) -> None:
    meta = contents.meta | model_meta(contents.tables)
    keys = contents.documents.unique().sort().to_numpy().astype("<i8")
    buckets, starts = np.unique(keys >> BUCKET_SHIFT, return_index=True)
    rows: dict[sqlalchemy.Table, list[dict[str, Any]]] = {
        schema.meta: [{"key": key, "value": value} for key, value in meta.items()],
        schema.sources: [source._asdict() for source in contents.sources],
        schema.variants: [variant._asdict() for variant in contents.variants],
        schema.documents: [
            {"bucket": int(bucket), "keys": part.tobytes()}
            for bucket, part in zip(buckets, np.split(keys, starts[1:]))
        ],
    }
    with new_store(path) as connection:
        for table, values in rows.items():
            if values:
                connection.execute(table.insert(), values)


def _characters(tables: Tables) -> pl.DataFrame:
    """The reading model cut up by first character, so that a query loads only what it meets."""
    words: dict[str, dict[str, tuple[str, int]]] = defaultdict(dict)
    for word, known in tables.words.items():
        words[word[0]][word] = known
    weights: dict[str, dict[str, float]] = defaultdict(dict)
    for name, weight in tables.weights.items():
        weights[name[0] if ANY_HANJA.match(name) else ""][name] = weight
    chars = sorted({"", *tables.readings, *words, *weights})
    return pl.DataFrame(
        {
            "character": chars,
            "readings": list(map(tables.readings.get, chars)),
            "name_cost": pl.Series(list(map(tables.name_costs.get, chars)), dtype=pl.Float64),
            "words": [as_json(words[char]) for char in chars],
            "weights": [as_json(weights[char]) for char in chars],
        }
    )


def _write_frames(path: Path, frames: dict[str, pl.DataFrame]) -> None:
    """ADBC loads Arrow columns without making a Python object of each cell."""
    with dbapi.connect(path.as_uri(), autocommit=True) as connection, connection.cursor() as cursor:
        for pragma in UNJOURNALLED:
            cursor.execute(pragma)
        for name, frame in frames.items():
            cursor.adbc_ingest(name, frame, mode="append")
