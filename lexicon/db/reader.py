"""Query a store. Nothing here loads more than its answer needs."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from lexicon.db.connection import Connection, damaged
from lexicon.db.results import (
    Candidate,
    Entry,
    HardWord,
    Label,
    Rejection,
    SourceInfo,
    Stats,
    Variant,
)
from lexicon.errors import StoreError

APPLICATION_ID = int.from_bytes(b"HJLX")
FORMAT = 1
BUCKET_SHIFT = 51
"""A document's key, shifted right by this much, is its row in `documents`."""

_ENTRY = (
    f"SELECT {Candidate.COLUMNS}, n_hanja, n_hangul FROM candidates WHERE form = ? ORDER BY rank"
)


def _header(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(100)
    except IsADirectoryError:
        return b""
    except FileNotFoundError:
        raise StoreError(
            f"There is no lexicon at {path}. Build one with `lexicon build`, or name another "
            "with --db or LEXICON_DB."
        ) from None
    except OSError as error:
        raise StoreError(f"Cannot read {path}: {error.strerror}.") from error


def is_store(path: Path) -> bool:
    """Whether the file was written as a store, of whatever format and in whatever state."""
    header = _header(path)
    return header.startswith(b"SQLite format 3") and int.from_bytes(header[68:72]) == APPLICATION_ID


class Store:
    """An open store."""

    def __init__(self, path: Path) -> None:
        if not is_store(path):
            raise StoreError(
                f"{path} is not a lexicon store, or is damaged. "
                "Check --db, or make one with `lexicon build`."
            )
        self.path = path
        self.connection = Connection(path)
        self._rows = self.connection.rows
        try:
            self._check()
        except StoreError:
            self.close()
            raise

    def _check(self) -> None:
        if (found := self._rows("PRAGMA user_version")[0][0]) > FORMAT:
            raise StoreError(
                f"{self.path} has the newer format {found}; this version reads {FORMAT}. "
                "Upgrade hanja-lexicon, or build it again with `lexicon build --force`."
            )
        # SQLite notices missing pages, but would read the rest of a cut-off last one as zeros.
        if self.path.stat().st_size % 512:
            raise damaged(self.path, "it is cut off")
        self.fingerprint: str = self.meta("fingerprint")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the file."""
        self.connection.close()

    def parse(self, text: str, loads: Callable[[str], Any] = json.loads) -> Any:
        """A JSON cell of this store."""
        try:
            return loads(text)
        except (ValueError, TypeError) as error:
            raise damaged(self.path, "a cell is not JSON") from error

    @cached_property
    def _quick(self) -> Callable[[str], Any]:
        """The models are megabytes of JSON, worth the import that a look-up is spared."""
        import msgspec

        return msgspec.json.decode

    def meta(self, key: str) -> Any:
        """One of the values in `meta`."""
        rows = self._rows("SELECT value FROM meta WHERE key = ?", (key,))
        return self.parse(rows[0][0] if rows else "")

    @cached_property
    def labels(self) -> list[Label]:
        """The keys that candidates' `sources` may have."""
        return [Label(**label) for label in self.meta("labels")]

    def entry(self, form: str) -> Entry | None:
        """The entry under exactly this key."""
        if rows := self._rows(_ENTRY, (form,)):
            return tuple.__new__(Entry, (form, tuple(map(Candidate, rows)), *rows[0][-2:]))
        return None

    def next_form(self, text: str) -> str:
        """The first form that sorts at or after the text, which tells if any starts with it."""
        rows = self._rows("SELECT form FROM candidates WHERE form >= ? LIMIT 1", (text,))
        return rows[0][0] if rows else ""

    def search(self, text: str, limit: int) -> list[tuple[str, Candidate]]:
        """The candidates with this text in a meaning, the most used first."""
        escaped = text.replace("\\", "\\\\").replace("%", "\\%").replace("_", "\\_")
        in_json = json.dumps(text, ensure_ascii=False)[1:-1].replace("\\", "\\\\")
        rows = self._rows(
            f"""SELECT {Candidate.COLUMNS}, form FROM candidates INDEXED BY with_meanings
            WHERE meanings IS NOT NULL AND meanings LIKE ? ESCAPE '\\' AND EXISTS (
                SELECT 1 FROM json_each(meanings)
                WHERE json_extract(value, '$.text') LIKE ? ESCAPE '\\')
            ORDER BY count DESC, form, rank LIMIT ?""",
            (f"%{in_json}%", f"%{escaped}%", limit),
        )
        return [(row[-1], Candidate(row)) for row in rows]

    def rejections(self, word: str | None = None) -> Iterator[Rejection]:
        """The rejected pairs with this form or spelling, or all of them."""
        sql = "SELECT * FROM rejected {} ORDER BY form, hanja, source"
        if word is not None:
            rows = self._rows(sql.format("WHERE form = ? OR hanja = ?"), (word, word))
            yield from map(Rejection._make, rows)
            return
        for batch in self.connection.batches(sql.format("")):
            yield from map(Rejection._make, batch)

    def variants(self) -> list[Variant]:
        """The whole variant table."""
        rows = self._rows("SELECT * FROM variants ORDER BY variant")
        return [Variant(a, b, evidence, bool(folded)) for a, b, evidence, folded in rows]

    def character(self, char: str) -> tuple[str | None, float | None, Any, Any]:
        """A character's readings, cost in names, known words and weights."""
        sql = "SELECT readings, name_cost, words, weights FROM characters WHERE character = ?"
        for readings, name_cost, words, weights in self._rows(sql, (char,)):
            return (
                readings,
                name_cost,
                self.parse(words, self._quick),
                self.parse(weights, self._quick),
            )
        return None, None, {}, {}

    def readings(self, char: str) -> str | None:
        """A character's base syllables alone."""
        rows = self._rows("SELECT readings FROM characters WHERE character = ?", (char,))
        return rows[0][0] if rows else None

    def spellings(self, model: str, hangul: str) -> dict[str, int]:
        """How often each spelling of one or two syllables is seen, the commonest first."""
        sql = "SELECT counts FROM spellings WHERE model = ? AND hangul = ?"
        rows = self._rows(sql, (model, hangul))
        counts: dict[str, int] = self.parse(rows[0][0], self._quick) if rows else {}
        return counts

    def counted(self, keys: Iterable[int]) -> int:
        """How many of these document keys the build counted."""
        total = 0
        for key in keys:
            sql = "SELECT instr(keys, ?) > 0 FROM documents WHERE bucket = ?"
            rows = self._rows(sql, (key.to_bytes(8, "little"), key >> BUCKET_SHIFT))
            total += bool(rows and rows[0][0])
        return total

    def hard_words(self) -> list[HardWord]:
        """The hard words, the most frequent first."""
        rows = self._rows("SELECT * FROM hard_words ORDER BY tokens DESC, form")
        return list(map(HardWord._make, rows))

    def sources(self) -> list[SourceInfo]:
        """The sources, in the recipe's order."""
        return [
            SourceInfo._make((*row[:6], bool(row[6]), *row[7:9], *map(self.parse, row[9:])))
            for row in self._rows("SELECT * FROM sources ORDER BY rowid")
        ]

    def stats(self) -> Stats:
        """The figures that the build recorded."""
        return Stats(**self.meta("figures"), fingerprint=self.fingerprint, sources=self.sources())
