"""Looking words up."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from lexicon.api.opened import OpenStore, as_locations, as_texts
from lexicon.caching import cached_property
from lexicon.db import search
from lexicon.errors import LexiconError
from lexicon.paths import StrPath
from lexicon.progress import Progress, quiet
from lexicon.script.hanja import ANY_HANJA, headword
from lexicon.search.patterns import matching

if TYPE_CHECKING:
    import polars as pl

    from lexicon.db.entries import Candidate, Entry, Sense
    from lexicon.db.results import Era, Rejection
    from lexicon.search.concordance import Line
    from lexicon.search.semantic import SemanticIndex

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
"""The encoder of a semantic search, unless another is named."""
_LONGEST_WORD = 64
_MOST_REMEMBERED = 1 << 12  # entries


def checked_limit(limit: int) -> int:
    """A number of results that SQLite can be asked for."""
    if limit < 1:
        raise LexiconError(f"The limit must be 1 or more, and is {limit}.")
    return min(limit, sys.maxsize)


class Queries(OpenStore):
    """Looking words up."""

    def lookup(self, form: str, era: Era = "modern") -> Entry | None:
        """A Hangul form's ranked candidates, or `None` if it has none."""
        if entry := self._remembered.get((form, era)):
            return entry
        if (entry := self._store.entry(form, era)) is None:
            return self.lookup(key, era) if (key := headword(form)) != form else None
        # Running text is mostly common words, and their entries are the largest.
        if entry.n_hanja + entry.n_hangul >= search.OFTEN:
            if len(self._remembered) >= _MOST_REMEMBERED:
                self._remembered.clear()
            self._remembered[form, era] = entry
        return entry

    def entries(self, forms: Iterable[str], era: Era = "modern") -> list[Entry | None]:
        """`lookup` for each form, in one query."""
        keys = list(map(headword, as_texts(forms)))
        return list(map(self._store.entries(keys, era).get, keys))

    def __contains__(self, form: object) -> bool:
        return isinstance(form, str) and self.lookup(form) is not None

    def lookup_many(self, forms: Iterable[str] | pl.Series, era: Era = "modern") -> pl.DataFrame:
        """A row for each form, in order. An unknown form has no candidates."""
        from lexicon.db.frames import entries

        return entries(self._store, as_texts(forms), era)

    def senses(self, form: str) -> list[Sense]:
        """A form's senses. Those of a native word or a loanword have no `hanja`."""
        return self._store.senses(headword(form))

    def match(
        self, pattern: str, limit: int = 50, era: Era = "modern"
    ) -> list[tuple[str, Candidate]]:
        """Forms and candidates that fit a pattern like 발전*, *電* or 電?, most used first."""
        if ANY_HANJA.search(pattern := headword(pattern)):
            pattern = self._reader.model.unify(pattern)
        return matching(self._store, pattern, checked_limit(limit), era)

    def complete(self, prefix: str, limit: int = 10, era: Era = "modern") -> list[str]:
        """The forms that start with this Hangul, the most used first."""
        return search.forms_starting(self._store, headword(prefix), checked_limit(limit), era)

    def suggest(self, word: str, *, native: bool = False) -> str | None:
        """The known form that is left when particles or an ending come off: 발전 for 발전을.

        With `native`, it may be a word that has no Hanja.
        """
        from lexicon.rules import stems

        word = headword(word)
        for stem in stems(word):
            if stem != word and (stem in self or (native and self.senses(stem))):
                return stem
        return None

    def search(
        self,
        meaning: str,
        limit: int = 50,
        era: Era = "modern",
        *,
        semantic: bool = False,
        encoder: StrPath = ENCODER,
        progress: Progress = quiet,
    ) -> list[tuple[str, Candidate]]:
        """Forms and candidates with this text in a definition or 훈음, the most used first.

        With `semantic`, those closest to it in meaning, in whatever language they are defined.
        """
        meaning, limit = meaning.strip(), checked_limit(limit)
        if not meaning:
            return []
        if not semantic:
            return search.candidates_meaning(self._store, meaning, limit, era)
        if (name := str(encoder)) not in self._semantic_indexes:
            from lexicon.search.semantic import SemanticIndex

            self._semantic_indexes[name] = SemanticIndex(self._store, name, progress)
        pairs = self._semantic_indexes[name].nearest(meaning, limit)
        return search.candidates_of(self._store, pairs, era)

    @cached_property
    def _semantic_indexes(self) -> dict[str, SemanticIndex]:
        return {}

    def concordance(
        self,
        word: str,
        texts: StrPath | Iterable[StrPath] = (),
        *,
        limit: int = 50,
        width: int = 16,
        encoding: str | None = None,
        progress: Progress = quiet,
    ) -> list[Line]:
        """A word's uses in `[KIND:]PATH` files and folders, then in the store's examples."""
        from lexicon.search.concordance import Concordance
        from lexicon.search.searched_files import SearchedFiles

        word = headword(word)
        if not 0 < len(word) <= _LONGEST_WORD:
            raise LexiconError(f"Give one word of up to {_LONGEST_WORD} characters.")
        if ANY_HANJA.search(word):
            forms, spellings = self._reader.readings(word), [self._reader.model.spelling(word)]
        else:
            entry = self.lookup(word)
            forms, spellings = [word], [c.hanja for c in entry.candidates] if entry else []
        if width < 0:
            raise LexiconError(f"The width must be 0 or more, and is {width}.")
        uses = Concordance(self._store, self._reader.model, forms, spellings, word in forms, width)
        files = SearchedFiles(as_locations(texts), encoding, progress)
        return list(islice(uses.lines(files), checked_limit(limit)))

    def rejections(self, word: str | Iterable[str] | None = None) -> Iterator[Rejection]:
        """The pairs that the build rejected: those of some forms or spellings, or all of them."""
        if word is None:
            return self._store.rejections()
        keys = map(headword, as_texts(word))
        return self._store.rejections_of(
            [self._reader.model.spelling(key) if ANY_HANJA.search(key) else key for key in keys]
        )
