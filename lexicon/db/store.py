"""Query a store. Nothing here loads more than its answer needs."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from lexicon.db.connection import Connection, damaged
from lexicon.db.entries import Candidate, Entry, Sense
from lexicon.db.formats import BUCKET_SHIFT, FORMAT, is_store, migrated_copy
from lexicon.db.results import (
    ERAS,
    HangulWord,
    HardWord,
    Label,
    Rejection,
    SourceInfo,
    Stats,
    Variant,
)
from lexicon.errors import LexiconError, StoreError
from lexicon.script.parts_of_speech import PartOfSpeech

_ENTRY = f"""SELECT {Candidate.COLUMNS}, n_hanja, n_hangul, form_id,
    coalesce((SELECT modern_hangul FROM hangul_words WHERE form = ?1), 0),
    EXISTS (SELECT 1 FROM senses WHERE form = ?1)
    FROM candidates WHERE form = ?1 ORDER BY rank"""
_ENTRIES = {
    "modern": _ENTRY,
    "historical": _ENTRY.replace(" share,", " historical_share,").replace("BY ", "BY historical_"),
}
_SENSES = """SELECT hanja, pos, level, field, definition, language,
    (SELECT json_group_array(text) FROM examples WHERE examples.sense_id = senses.sense_id), source
    FROM senses WHERE form = ? ORDER BY sense_id"""
_HANGUL_WORD = """SELECT level, examples, parts_of_speech, modern_hangul FROM hangul_words
    WHERE form = ?"""


class Store:
    """An open store."""

    def __init__(self, path: Path, migrate: bool = True) -> None:
        """Unless it may `migrate`, an older store answers only for its `meta` and `sources`."""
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
        if migrate and self.built_format < FORMAT:
            self.close()
            self.connection = Connection(migrated_copy(path, self.fingerprint))
            self._rows = self.connection.rows

    def _check(self) -> None:
        self.built_format: int = self._rows("PRAGMA user_version")[0][0]
        if (found := self.built_format) > FORMAT:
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

    @cached_property
    def hun(self) -> dict[str, str]:
        """The 훈음 under each character with its syllable (`技기`), and one under it alone."""
        rows = self._rows("SELECT character, syllable, hun FROM hun")
        return {char: hun for char, _, hun in rows} | {a + b: hun for a, b, hun in rows}

    def entry(self, form: str, era: str = "modern") -> Entry | None:
        """The entry under exactly this key, if it has a candidate."""
        if era not in _ENTRIES:
            raise LexiconError(f"Unknown era `{era}`. Choose from: {', '.join(ERAS)}.")
        if not (rows := self._rows(_ENTRIES[era], (form,))):
            return None
        *figures, has_senses = rows[0][-5:]
        senses, hun = self._rows(_SENSES, (form,)) if has_senses else (), self.hun
        candidates = tuple([Candidate(row, senses, hun) for row in rows])
        native = tuple([Sense.from_row(row) for row in senses if row[0] is None]) if senses else ()
        return tuple.__new__(Entry, (form, candidates, *figures, native))

    def senses(self, form: str) -> list[Sense]:
        """All the senses of a form, those with no Hanja too."""
        return list(map(Sense.from_row, self._rows(_SENSES, (form,))))

    def hangul_word(self, form: str) -> HangulWord | None:
        """What speaks for leaving the form in Hangul, if anything does."""
        for level, examples, flags, modern_hangul in self._rows(_HANGUL_WORD, (form,)):
            return HangulWord(level, examples, PartOfSpeech(flags), modern_hangul)
        return None

    def next_form(self, text: str) -> str:
        """The first form that sorts at or after the text, which tells if any starts with it."""
        rows = self._rows("SELECT form FROM candidates WHERE form >= ? LIMIT 1", (text,))
        return rows[0][0] if rows else ""

    def candidate(self, row: tuple[Any, ...]) -> Candidate:
        """The candidate in a row of just `Candidate.COLUMNS`."""
        return Candidate(row, self._rows(_SENSES, (row[-1],)), self.hun)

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
            SourceInfo._make(
                (
                    *row[:6],
                    bool(row[6]),
                    *row[7:9],
                    *map(self.parse, row[9:12]),
                    *(row[12:] or [None]),
                )
            )
            for row in self._rows("SELECT * FROM sources ORDER BY rowid")
        ]

    def stats(self) -> Stats:
        """The figures that the build recorded."""
        return Stats(**self.meta("figures"), fingerprint=self.fingerprint, sources=self.sources())
