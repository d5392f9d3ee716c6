"""A new, empty store of the current format, for the writer and the migrations to fill."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
import sqlalchemy

from lexicon.db import schema
from lexicon.db.formats import APPLICATION_ID, FORMAT

UNJOURNALLED = ("PRAGMA journal_mode = OFF", "PRAGMA synchronous = OFF")
"""The file is a draft until it is renamed, so a journal would protect nothing."""


def as_json(value: object) -> str:
    """The same text for the same value."""
    return msgspec.json.encode(value, order="deterministic").decode()


@contextmanager
def new_store(path: Path) -> Iterator[sqlalchemy.Connection]:
    """Create the tables at a path that is free. What is done inside is committed."""
    url = sqlalchemy.URL.create("sqlite", database=path.absolute().as_uri(), query={"uri": "true"})
    engine = sqlalchemy.create_engine(url, json_serializer=as_json, poolclass=sqlalchemy.NullPool)
    marks = (f"PRAGMA application_id = {APPLICATION_ID}", f"PRAGMA user_version = {FORMAT}")
    with engine.begin() as connection:
        for pragma in (*UNJOURNALLED, *marks):
            connection.exec_driver_sql(pragma)
        schema.metadata.create_all(connection)
        connection.exec_driver_sql(schema.FORMS_VIEW)
        yield connection
