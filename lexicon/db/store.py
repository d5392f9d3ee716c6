"""Query a store. Nothing here loads more than its answer needs."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, Self

from lexicon.caching import cached_property
from lexicon.db.connection import Connection, damaged
from lexicon.db.entries import CANDIDATE_COLUMNS, Candidate, Entry, Sense
from lexicon.db.eras import era_columns
from lexicon.db.formats import BUCKET_SHIFT, FORMAT, JSON_OF_SOURCE, is_store, migrated_copy
from lexicon.db.hun import HUN_TEXT, HunTable
from lexicon.db.results import HardWord, Label, Rejection, SourceInfo, Stats, Variant
from lexicon.errors import StoreError

_SMALLEST_PAGE = 512  # bytes
_IN_ARRAY = "IN (SELECT value FROM json_each(?1))"
_form = itemgetter(len(CANDIDATE_COLUMNS))
_level = itemgetter(CANDIDATE_COLUMNS.index("level"))
_SENSES = """SELECT hanja, pos, level, field, definition, language,
    (SELECT json_group_array(text) FROM examples WHERE examples.sense_id = senses.sense_id), source
    FROM senses WHERE form = ? ORDER BY sense_id"""


@cache
def _entry_query(era: str, many: bool = False) -> str:
    """A row for each candidate of a form, or of a JSON array of `many` forms, by form and rank.

    It has `CANDIDATE_COLUMNS`, and then the form with its figures.
    """
    of_era = era_columns(era)
    columns = (of_era.share if name == "share" else name for name in CANDIDATE_COLUMNS)
    asked, own_form = (_IN_ARRAY, "candidates.form") if many else ("= ?1", "?1")
    return f"""SELECT {", ".join(columns)}, form, n_hanja, n_hangul, form_id,
        (SELECT modern_hangul FROM hangul_words WHERE form = {own_form}) AS modern_hangul
        FROM candidates WHERE form {asked} ORDER BY form, {of_era.rank}"""


def _as_array(words: Iterable[str]) -> tuple[str]:
    """The parameter of `_IN_ARRAY`. SQLite would cut a word off at a NUL, which no store has."""
    return (json.dumps([word for word in words if "\0" not in word]),)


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
        if self.path.stat().st_size % _SMALLEST_PAGE:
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

    def _parse_model(self, text: str) -> Any:
        """The models are megabytes of JSON, worth the import that a look-up is spared."""
        import msgspec

        return self.parse(text, msgspec.json.decode)

    def meta(self, key: str) -> Any:
        """One of the values in `meta`."""
        rows = self._rows("SELECT value FROM meta WHERE key = ?", (key,))
        return self.parse(rows[0][0] if rows else "")

    @cached_property
    def labels(self) -> list[Label]:
        """The keys that candidates' `sources` may have."""
        return [Label(**label) for label in self.meta("labels")]

    @cached_property
    def _hun(self) -> HunTable:
        return HunTable(self._rows(HUN_TEXT)[0][0] or "")

    def entry(self, form: str, era: str = "modern") -> Entry | None:
        """The entry under exactly this key, if it has a candidate."""
        rows = self._rows(_entry_query(era), (form,))
        return self._entry(rows) if rows else None

    def entries(self, forms: Iterable[str], era: str = "modern") -> dict[str, Entry]:
        """`entry` for many keys in one query. Those that have none are left out."""
        rows = self._rows(_entry_query(era, many=True), _as_array(forms))
        return {form: self._entry(list(own)) for form, own in groupby(rows, _form)}

    def _entry(self, rows: list[Any]) -> Entry:
        form, n_hanja, n_hangul, form_id, modern_hangul = rows[0][-5:]
        # Most forms have no sense, and their rows show it: a sense gives its spelling a level, or
        # its form a place in `hangul_words`. Only that of a bare character does neither.
        described = modern_hangul is not None or len(form) == 1 or any(map(_level, rows))
        senses = self._rows(_SENSES, (form,)) if described else ()
        native = tuple([Sense.from_row(row) for row in senses if row[0] is None]) if senses else ()
        hun = self._hun
        candidates = tuple([Candidate(form, row, senses, hun) for row in rows])
        fields = form, candidates, n_hanja, n_hangul, form_id, modern_hangul or 0, native
        return tuple.__new__(Entry, fields)  # which skips a call in Python

    def senses(self, form: str) -> list[Sense]:
        """All the senses of a form, those with no Hanja too."""
        return list(map(Sense.from_row, self._rows(_SENSES, (form,))))

    def next_form(self, text: str) -> str:
        """The first form that sorts at or after the text, which tells if any starts with it."""
        rows = self._rows("SELECT form FROM candidates WHERE form >= ? LIMIT 1", (text,))
        return rows[0][0] if rows else ""

    def rejections(self) -> Iterator[Rejection]:
        """All the rejected pairs."""
        for batch in self.connection.batches("SELECT * FROM rejected ORDER BY form, hanja, source"):
            yield from map(Rejection._make, batch)

    def rejections_of(self, words: Sequence[str]) -> Iterator[Rejection]:
        """The rejected pairs that have one of these words as their form or spelling."""
        is_asked, parameters = ("= ?1", words) if len(words) == 1 else (_IN_ARRAY, _as_array(words))
        sql = f"SELECT * FROM rejected WHERE form {is_asked} OR hanja {is_asked}"
        return map(Rejection._make, sorted(self._rows(sql, parameters)))

    def variants(self) -> list[Variant]:
        """The whole variant table."""
        rows = self._rows("SELECT * FROM variants ORDER BY variant")
        return [Variant(a, b, evidence, bool(folded)) for a, b, evidence, folded in rows]

    def character(self, char: str) -> tuple[str | None, float | None, Any, Any]:
        """A character's readings, cost in names, known words and weights."""
        sql = "SELECT readings, name_cost, words, weights FROM characters WHERE character = ?"
        for readings, name_cost, words, weights in self._rows(sql, (char,)):
            return readings, name_cost, self._parse_model(words), self._parse_model(weights)
        return None, None, {}, {}

    def readings(self, char: str) -> str | None:
        """A character's base syllables alone."""
        rows = self._rows("SELECT readings FROM characters WHERE character = ?", (char,))
        return rows[0][0] if rows else None

    def spellings(self, model: str, hangul: str) -> dict[str, int]:
        """How often each spelling of one or two syllables is seen, the commonest first."""
        sql = "SELECT counts FROM spellings WHERE model = ? AND hangul = ?"
        rows = self._rows(sql, (model, hangul))
        counts: dict[str, int] = self._parse_model(rows[0][0]) if rows else {}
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
        infos = [SourceInfo(*row) for row in self._rows("SELECT * FROM sources ORDER BY rowid")]
        return [
            info._replace(
                commercial=bool(info.commercial),
                **{name: self.parse(getattr(info, name)) for name in JSON_OF_SOURCE},
            )
            for info in infos
        ]

    def stats(self) -> Stats:
        """The figures that the build recorded."""
        return Stats(**self.meta("figures"), fingerprint=self.fingerprint, sources=self.sources())
