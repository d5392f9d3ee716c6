"""Write a new store."""

import errno
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import adbc_driver_sqlite
import numpy as np
import polars as pl
from adbc_driver_manager import AdbcConnection, AdbcStatement
from adbc_driver_manager import Error as BulkError
from sqlalchemy.exc import OperationalError

from lexicon.db.drafts import UNJOURNALLED, as_json, new_store
from lexicon.db.formats import BUCKET_SHIFT, JSON_OF_SOURCE
from lexicon.db.results import SourceInfo, Variant
from lexicon.db.stored_model import model_meta
from lexicon.reading.model import KnownWord, ReadingModel
from lexicon.script.hanja import ANY_HANJA


class Writer:
    """Takes a store's tables as they are ready. Each is written while the next is worked out."""

    def __init__(self, ingest: Callable[[str, pl.DataFrame], None]) -> None:
        self.table = ingest
        """Add rows, sorted by the table's key, to the table of this name."""

    def meta(self, values: Mapping[str, Any]) -> None:
        """Add to `meta`."""
        self.table(
            "meta", pl.DataFrame({"key": list(values), "value": map(as_json, values.values())})
        )

    def model(self, variants: Sequence[Variant], model: ReadingModel) -> None:
        """The variant table and the reading model."""
        self.meta(model_meta(model))
        if variants:
            self.table("variants", pl.DataFrame(variants, Variant._fields, orient="row"))
        self.table("characters", _characters(model))

    def sources(self, infos: Sequence[SourceInfo]) -> None:
        """The sources, in the recipe's order."""
        rows = [
            info._asdict() | {name: as_json(getattr(info, name)) for name in JSON_OF_SOURCE}
            for info in infos
        ]
        texts = dict.fromkeys(("version", "era"), pl.String)
        self.table("sources", pl.DataFrame(rows, schema_overrides=texts))

    def documents(self, keys: pl.Series) -> None:
        """The keys of the text that was counted."""
        if len(ordered := keys.unique().sort().to_numpy().astype("<i8")):
            buckets, starts = np.unique(ordered >> BUCKET_SHIFT, return_index=True)
            parts = [part.tobytes() for part in np.split(ordered, starts[1:])]
            self.table("documents", pl.DataFrame({"bucket": buckets, "keys": parts}))


@contextmanager
def writing(path: Path) -> Iterator[Writer]:
    """Create the store at a path that is free. A failure of the disk is an `OSError`."""
    try:
        with new_store(path):
            pass
        with (
            adbc_driver_sqlite.connect(path.as_uri()) as database,
            AdbcConnection(database) as connection,
            ThreadPoolExecutor(1) as thread,
        ):
            for pragma in UNJOURNALLED:
                with AdbcStatement(connection) as statement:
                    statement.set_sql_query(pragma)
                    statement.execute_update()
            jobs: list[Future[None]] = []
            yield Writer(lambda *table: jobs.append(thread.submit(_ingest, connection, *table)))
            for job in jobs:
                job.result()
    except (OperationalError, BulkError) as error:
        if shutil.disk_usage(path.parent).free < 1 << 20:
            raise OSError(errno.ENOSPC, "the disk is full") from error
        raise OSError(errno.EIO, str(getattr(error, "orig", error))) from error


def _ingest(connection: AdbcConnection, name: str, rows: pl.DataFrame) -> None:
    """ADBC loads Arrow columns with no Python object for each cell, and lets go of the GIL.

    Its DB-API layer is passed by, since that imports pyarrow and pandas wherever they are found.
    """
    options = {"adbc.ingest.target_table": name, "adbc.ingest.mode": "adbc.ingest.mode.append"}
    with AdbcStatement(connection) as statement:
        statement.set_options(**options)
        statement.bind_stream(rows.__arrow_c_stream__())
        statement.execute_update()


def _characters(model: ReadingModel) -> pl.DataFrame:
    """The reading model cut up by first character, so that a query loads only what it meets."""
    words: dict[str, dict[str, KnownWord]] = defaultdict(dict)
    for word, known in model.words.items():
        words[word[0]][word] = known
    weights: dict[str, dict[str, float]] = defaultdict(dict)
    for name, weight in model.weights.items():
        weights[name[0] if ANY_HANJA.match(name) else ""][name] = weight
    chars = sorted({"", *model.readings, *words, *weights})
    return pl.DataFrame(
        {
            "character": chars,
            "readings": list(map(model.readings.get, chars)),
            "name_cost": pl.Series(list(map(model.name_costs.get, chars)), dtype=pl.Float64),
            "words": [as_json(words[char]) for char in chars],
            "weights": [as_json(weights[char]) for char in chars],
        }
    )
