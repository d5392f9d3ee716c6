"""The reading model, filled from a store as characters are met."""

from functools import cache
from typing import Any

from lexicon.caching import cached_property
from lexicon.db.short_feature_names import spelt_out
from lexicon.db.store import Store
from lexicon.reading.model import ReadingModel

_SMALL_TABLES = ("hints", "surnames", "exceptions", "mixed_words", "attested")


def model_meta(model: ReadingModel) -> dict[str, Any]:
    """The small tables, which a store keeps whole among its meta."""
    return {name: getattr(model, name) for name in _SMALL_TABLES}


class StoredReadingModel(ReadingModel):
    """Memory is bounded by the store's known words, however much text is read."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._stored_readings = cache(store.readings)
        super().__init__(
            hints=store.meta("hints"),
            surnames=store.meta("surnames"),
            exceptions=store.meta("exceptions"),
            mixed_words=self._since_format_2("mixed_words"),
            weights=spelt_out(store.character("")[3]),
        )
        self.link(store.variants())
        self._loaded: set[str] = set()

    def _since_format_2(self, name: str) -> dict[str, Any]:
        present = self._store.connection.rows("SELECT 1 FROM meta WHERE key = ?", (name,))
        table: dict[str, Any] = self._store.meta(name) if present else {}
        return table

    @cached_property
    def _attested(self) -> dict[str, dict[str, str]]:
        return self._since_format_2("attested")

    def attested_forms(self, word: str) -> dict[str, str]:
        return self._attested.get(word, {})

    def syllables(self, char: str) -> str:
        return self.readings.get(char) or self._stored_readings(char) or ""

    def need(self, text: str) -> None:
        if self._loaded.issuperset(text):
            return
        for char in set(text) - self._loaded:
            readings, name_cost, words, weights = self._store.character(char)
            if readings:
                self.readings[char] = readings
            if name_cost is not None:
                self.name_costs[char] = name_cost
            self.words.update(words)
            self.weights.update(spelt_out(weights))
            self._loaded.add(char)  # last, so that another thread never sees half a character
