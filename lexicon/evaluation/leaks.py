"""Refuse to test on documents that a store or a scorer was built from."""

from collections.abc import Callable, Collection, Iterable

from lexicon.db.reader import Store
from lexicon.errors import LeakError
from lexicon.evaluation.gold import Labelled
from lexicon.sources.records import passage_key, split_of, text_key

_SHARED_LINES, _SHORTEST_LINE = 3, 30
_ENOUGH_PASSAGES = 5000
_TOLERANCE = 0.04  # of a large file, a store keeps one passage in eight


class LeakGuard:
    """Knows a document by its key, and text that was cut up or reformatted by its passages."""

    def __init__(
        self,
        counted: Callable[[Iterable[int]], int],
        what: str,
        advice: str,
        holdout: Collection[str] = (),
    ) -> None:
        self._counted, self._what, self._advice, self._holdout = counted, what, advice, holdout
        self._tried = self._known = 0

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
        return cls(store.counted, str(store.path), advice, recipe["holdout"])

    def check(self, document: Labelled) -> None:
        """A document was seen if its key was, or if it joins several documents that were."""
        text = document.original.text
        lines = [line for line in text.split("\n") if len(line) >= _SHORTEST_LINE]
        inner = set(map(text_key, lines)) if document.original.joined else ()
        if self._counted([document.key]) or self._counted(inner) >= _SHARED_LINES:
            self._refuse(f"the document {document.original.id}")
        # A held-out split shares notices and mastheads with the rest, and that is no leak.
        if self._tried < _ENOUGH_PASSAGES and split_of(document.key) not in self._holdout:
            passages = set(filter(None, map(passage_key, [text, *lines])))
            self._tried += len(passages)
            self._known += self._counted(passages)
            if self._tried >= _ENOUGH_PASSAGES:
                self.finish()

    def finish(self) -> None:
        """Judge the documents checked so far as a whole."""
        if self._known > _TOLERANCE * self._tried:
            self._refuse(f"{self._known:,} of {self._tried:,} passages of this text")

    def _refuse(self, seen: str) -> None:
        raise LeakError(
            f"{self._what} was built from {seen}, so testing on it would flatter every figure. "
            f"{self._advice}"
        )
