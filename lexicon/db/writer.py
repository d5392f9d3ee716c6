"""Write a new store."""

import errno
import shutil
from collections import defaultdict
from concurrent.futures import Future
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np
import polars as pl
import sqlalchemy
from adbc_driver_manager import Error as BulkError
from adbc_driver_sqlite import dbapi
from sqlalchemy.exc import OperationalError

from lexicon.db import schema
from lexicon.db.reader import APPLICATION_ID, BUCKET_SHIFT, FORMAT
from lexicon.db.results import Label, SourceInfo, Variant
from lexicon.reading.model import Tables, Word
from lexicon.script.hanja import ANY_HANJA

# The file is a draft until it is renamed, so a journal would protect nothing.
_UNJOURNALLED = ("PRAGMA journal_mode = OFF", "PRAGMA synchronous = OFF")


class Contents(NamedTuple):
    """All that a store holds. Frames are sorted by their table's key."""

    fingerprint: str
    recipe: dict[str, Any]
    labels: list[Label]
    figures: dict[str, Any]
    sources: list[SourceInfo]
    variants: list[Variant]
    tables: Tables
    candidates: pl.DataFrame
    rejected: pl.DataFrame
    spellings: Future[pl.DataFrame]
    """Still being counted while the candidates are written."""
    hard_words: pl.DataFrame
    documents: pl.Series


def write_store(path: Path, contents: Contents) -> None:
    """Create the store at a path that is free. A failure of the disk is an `OSError`."""
    try:
        _write_schema_and_small_tables(path, contents)
        _write_frames(path, contents)
    except (OperationalError, BulkError) as error:
        if shutil.disk_usage(path.parent).free < 1 << 20:
            raise OSError(errno.ENOSPC, "the disk is full") from error
        raise OSError(errno.EIO, str(getattr(error, "orig", error))) from error


def _json(value: object) -> str:
    return msgspec.json.encode(value, order="deterministic").decode()


def _write_schema_and_small_tables(path: Path, contents: Contents) -> None:
    tables = contents.tables
    pairs = contents.rejected.n_unique(["form", "hanja"]) if len(contents.rejected) else 0
    meta = {
        "fingerprint": contents.fingerprint,
        "recipe": contents.recipe,
        "labels": [label._asdict() for label in contents.labels],
        "figures": {**contents.figures, "rejected_pairs": pairs},
        "hints": tables.hints,
        "surnames": tables.surnames,
        "exceptions": tables.exceptions,
    }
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
    url = sqlalchemy.URL.create("sqlite", database=str(path))
    engine = sqlalchemy.create_engine(url, json_serializer=_json, poolclass=sqlalchemy.NullPool)
    with engine.begin() as connection:
        marks = (f"PRAGMA application_id = {APPLICATION_ID}", f"PRAGMA user_version = {FORMAT}")
        for pragma in (*_UNJOURNALLED, *marks):
            connection.exec_driver_sql(pragma)
        schema.metadata.create_all(connection)
        connection.exec_driver_sql(schema.FORMS_VIEW)
        for table, values in rows.items():
            if values:
                connection.execute(table.insert(), values)


def _characters(tables: Tables) -> pl.DataFrame:
    """The reading model cut up by first character, so that a query loads only what it meets."""
    words: dict[str, dict[str, Word]] = defaultdict(dict)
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
            "words": [_json(words[char]) for char in chars],
            "weights": [_json(weights[char]) for char in chars],
        }
    )


def _write_frames(path: Path, contents: Contents) -> None:
    """ADBC loads Arrow columns without making a Python object of each cell."""
    frames = {
        schema.candidates: contents.candidates,
        schema.rejected: contents.rejected,
        schema.characters: _characters(contents.tables),
        schema.hard_words: contents.hard_words,
    }
    with dbapi.connect(path.as_uri(), autocommit=True) as connection, connection.cursor() as cursor:
        for pragma in _UNJOURNALLED:
            cursor.execute(pragma)
        for table, frame in frames.items():
            cursor.adbc_ingest(table.name, frame, mode="append")
        cursor.adbc_ingest(schema.spellings.name, contents.spellings.result(), mode="append")
