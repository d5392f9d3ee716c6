"""Refuse to test on documents that a store or a scorer was built from."""

from collections.abc import Callable, Iterable

from lexicon.convert.labelled import Labelled
from lexicon.db.reader import Store
from lexicon.errors import LeakError
from lexicon.sources.records import opening_key, text_key

_SHARED_LINES, _SHORTEST_LINE = 3, 30
_ENOUGH_OPENINGS = 5000


class LeakGuard:
    """Knows a document by its key, and text that was cut up or reformatted by its openings."""

    def __init__(
        self, counted: Callable[[Iterable[int]], int], what: str, advice: str, held_out: bool
    ) -> None:
        self._counted, self._what, self._advice = counted, what, advice
        self._tried = self._known = 0
        # A store keeps only one opening in eight of a large file. But the held-out part of a
        # corpus shares notices and mastheads with the rest, and that is no leak.
        self._tolerance = 0.5 if held_out else 0.04

    @classmethod
    def of(cls, store: Store, advice: str) -> "LeakGuard":
        """A guard against what a store has counted."""
        recipe = store.meta("recipe")
        if recipe["holdout"] and any(source.get("embedded") for source in recipe["sources"]):
            advice = (
                f"Its recipe holds out {' and '.join(recipe['holdout'])}: use only that, and mind "
                "that the starter's embedded kaebyok, chosun and kowiki hold nothing out. For text "
                "that overlaps them, give those sources a `path`, or leave them out of the recipe."
            )
        return cls(store.counted, str(store.path), advice, bool(recipe["holdout"]))

    def check(self, document: Labelled) -> None:
        """A document was seen if its key was, or if it joins several documents that were."""
        text = document.original.text
        lines = [line for line in text.split("\n") if len(line) >= _SHORTEST_LINE]
        inner = set(map(text_key, lines)) if document.original.joined else ()
        if self._counted([document.key]) or self._counted(inner) >= _SHARED_LINES:
            self._refuse(f"the document {document.id}")
        if self._tried < _ENOUGH_OPENINGS:
            openings = set(filter(None, map(opening_key, [text, *lines])))
            self._tried += len(openings)
            self._known += self._counted(openings)
            if self._tried >= _ENOUGH_OPENINGS:
                self.finish()

    def finish(self) -> None:
        """Judge the documents checked so far as a whole."""
        if self._known > self._tolerance * self._tried:
            self._refuse(f"{self._known:,} of {self._tried:,} passages of this text")

    def _refuse(self, seen: str) -> None:
        raise LeakError(
            f"{self._what} was built from {seen}, so testing on it would flatter every figure. "
            f"{self._advice}"
        )
