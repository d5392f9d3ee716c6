"""The store's tables. docs/store.md explains each column."""

from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Computed,
    Float,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()


def _table(name: str, keys: int, *columns: tuple[Any, ...], rowid: bool = False) -> Table:
    """A table whose first `keys` columns are its primary key. A trailing `?` allows null."""
    return Table(
        name,
        metadata,
        *(
            Column(title.rstrip("?"), *rest, primary_key=at < keys, nullable=title.endswith("?"))
            for at, (title, *rest) in enumerate(columns)
        ),
        sqlite_with_rowid=rowid,
    )


meta = _table("meta", 1, ("key", Text), ("value", JSON), rowid=True)

sources = _table(
    "sources",
    1,
    ("name", Text),
    ("kind", Text),
    ("location", Text),
    ("version?", Text),
    ("checksum", Text),
    ("licence", Text),
    ("commercial", Boolean),
    ("read", Integer),
    ("kept", Integer),
    ("skipped", JSON),
    ("rejected", JSON),
    ("malformed", JSON),
    rowid=True,
)

# A form's figures are repeated on each of its rows, so that a look-up is one index seek.
_PRIOR = "CASE WHEN n_hanja + n_hangul THEN n_hanja / (n_hanja + n_hangul + 1.0) END"
candidates = _table(
    "candidates",
    2,
    ("form", Text),
    ("rank", Integer),
    ("hanja", Text),
    ("count", Integer),
    ("share", Float),
    ("n_hanja", Integer),
    ("n_hangul", Integer),
    ("verdict", Text),
    ("glossed", Integer),
    ("listed", Integer),
    ("compounds", Integer),
    ("sources", Text),
    ("ranks?", Text),
    ("hangul_counts?", Text),
    ("variants?", Text),
    ("meanings?", Text),
    ("sino_prior?", Float, Computed(_PRIOR, persisted=False)),
)

rejected = _table(
    "rejected",
    3,
    ("form", Text),
    ("hanja", Text),
    ("source", Text),
    ("count", Integer),
    ("reason", Text),
    ("alignment?", Text),
)

variants = _table(
    "variants", 1, ("variant", Text), ("standard", Text), ("evidence", Text), ("folded", Boolean)
)

characters = _table(
    "characters",
    1,
    ("character", Text),
    ("readings?", Text),
    ("name_cost?", Float),
    ("words", Text),
    ("weights", Text),
    rowid=True,
)

spellings = _table("spellings", 2, ("model", Text), ("hangul", Text), ("counts", Text))

hard_words = _table("hard_words", 1, ("form", Text), ("tokens", Integer), ("baseline", Float))

documents = _table("documents", 1, ("bucket", Integer), ("keys", LargeBinary), rowid=True)

Index("rejected_by_hanja", rejected.c.hanja)
# A search of the meanings scans this index instead of millions of rows that have none.
Index("with_meanings", candidates.c.meanings, sqlite_where=candidates.c.meanings.is_not(None))

FORMS_VIEW = """CREATE VIEW forms AS
SELECT form, hanja AS first_hanja, n_hanja, n_hangul, sino_prior, hangul_counts
FROM candidates WHERE rank = 1"""
