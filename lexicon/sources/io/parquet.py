"""Stream the rows of a Parquet file."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import polars as pl

from lexicon.sources.io.files import InputFile

_ROWS_AT_A_TIME = 1000


def parquet_columns(file: InputFile) -> list[str]:
    """The names of the columns."""
    with _scanned(file) as table:
        return table.collect_schema().names()


def parquet_rows(file: InputFile, columns: Collection[str]) -> Iterator[dict[str, Any]]:
    """Each row, with those of these columns that the file has."""
    with _scanned(file) as table:
        present = [name for name in table.collect_schema().names() if name in columns]
        if not present:
            raise file.error(f"it has none of the columns {', '.join(columns)}")
        for batch in table.select(present).collect_batches(chunk_size=_ROWS_AT_A_TIME):
            yield from batch.iter_rows(named=True)


@contextmanager
def _scanned(file: InputFile) -> Iterator[pl.LazyFrame]:
    try:
        if file.name.lower().endswith(".parquet") and Path(file.name).is_file():
            yield pl.scan_parquet(file.name, glob=False)
        else:  # compressed or in a zip, where polars cannot seek
            with file.open() as stream:
                yield pl.scan_parquet(stream.read())
    except pl.exceptions.PolarsError as error:
        raise file.error("it is cut off, or is not Parquet") from error
