"""The reader's tables, filled from a store as characters are met."""

from typing import Any

from lexicon.db.reader import Store
from lexicon.reading.model import Tables


def model_meta(tables: Tables) -> dict[str, Any]:
    """The small tables, which a store keeps whole among its meta."""
    return {name: getattr(tables, name) for name in ("hints", "surnames", "exceptions")}


class StoredTables(Tables):
    """Memory is bounded by the store's known words, however much text is read."""

    def __init__(self, store: Store) -> None:
        super().__init__(
            hints=store.meta("hints"),
            surnames=store.meta("surnames"),
            exceptions=store.meta("exceptions"),
            weights=store.character("")[3],
        )
        self.link(store.variants())
        self._store = store
        self._loaded: set[str] = set()

    def syllables(self, char: str) -> str:
        return self.readings.get(char) or self._store.readings(char) or ""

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
            self.weights.update(weights)
            self._loaded.add(char)  # last, so that another thread never sees half a character
