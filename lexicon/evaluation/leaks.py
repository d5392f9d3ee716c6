"""Refuse to test on text that a store or a scorer was built from."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from typing import Self

from lexicon.db.store import Store
from lexicon.errors import LeakError
from lexicon.sources.passages import is_sampled, passages, whole_passage_key
from lexicon.sources.records import (
    CorpusText,
    document_key,
    format_1_document_key,
    passage_key,
    text_key,
)

_SHORTEST_DOCUMENT = 32  # characters; a shorter one may be a stock phrase, so it is a passage
_SHORTEST_LINE = 30
_FEWEST_MATCHES = 3
_PASSAGES_JUDGED_TOGETHER = 5000
_TOLERANCE = 0.04  # an honest held-out split shares up to 0.5% of its passages with the rest


class LeakGuard:
    """Knows a document by its key, and text that was cut up or joined by its passages."""

    def __init__(
        self,
        counted: Callable[[Iterable[int]], int],
        what: str,
        advice: str,
        built_format: int | None,
    ) -> None:
        """`counted` gives how many of some keys are known. A scorer's format is not known."""
        self._counted, self._what, self._advice = counted, what, advice
        self._format = built_format
        self._uses: Counter[int] = Counter()
        self._lengths: dict[int, int] = {}

    @classmethod
    def of_store(cls, store: Store, advice: str) -> Self:
        """A guard against what a store has counted."""
        recipe = store.meta("recipe")
        if recipe["holdout"]:
            advice = (
                f"Its recipe holds out {' and '.join(recipe['holdout'])}: use only that, from the "
                "files that the build read, since text that is cut otherwise is split otherwise."
            )
            if any(source.get("embedded") for source in recipe["sources"]):
                advice += (
                    " The starter's embedded sources hold nothing out. For text that overlaps "
                    "them, give those sources a `path`, or leave them out of the recipe."
                )
        return cls(store.counted, str(store.path), advice, store.built_format)

    @classmethod
    def of_scorer(cls, keys: Collection[int], advice: str) -> Self:
        """A guard against what a converter's models were fitted to."""
        return cls(lambda asked: sum(key in keys for key in asked), "The scorer", advice, None)

    def check(self, document: CorpusText) -> None:
        """Refuse a known document at once, and keep its passages for `finish`."""
        text, key = document.text, document_key(document.text)
        own = passages(text, passage_key if self._format == 1 else whole_passage_key)
        if len(text) < _SHORTEST_DOCUMENT:
            own[key] = len(text)
        elif self._counted([key]):
            raise self._refusal(f"the document {document.id}")
        if self._format in (1, None) and self._is_known_by_a_line(document):
            raise self._refusal(f"the document {document.id}")
        self._uses.update(own.keys())
        self._lengths |= own
        if len(self._uses) >= _PASSAGES_JUDGED_TOGETHER:
            self.finish()

    def _is_known_by_a_line(self, document: CorpusText) -> bool:
        """Format 1 knows a document by its longest line. Plain text may join several."""
        lines = document.text.split("\n") if document.joined else []
        inner = {text_key(line) for line in lines if len(line) >= _SHORTEST_LINE}
        longest = format_1_document_key(document.text)
        return bool(self._counted([longest])) or self._counted(inner) >= _FEWEST_MATCHES

    def finish(self) -> None:
        """Judge the passages since the last call, which comes at the end of each file."""
        # A masthead or a copyright notice recurs in the text itself, and is no leak.
        tried = {key: self._lengths[key] for key, uses in self._uses.items() if uses == 1}
        self._uses, self._lengths = Counter(), {}
        known = [key for key in tried if self._counted([key])]
        # Of a large file only the sampled passages are remembered, so they show the true share.
        sample = [list(filter(is_sampled, keys)) for keys in (known, tried)]
        if (
            _is_too_many(known, tried)
            or _is_too_many(*sample)
            or 2 * sum(tried[key] for key in known) > sum(tried.values())
        ):
            raise self._refusal(f"at least {len(known):,} of {len(tried):,} passages of this text")

    def _refusal(self, seen: str) -> LeakError:
        return LeakError(
            f"{self._what} was built from {seen}, so testing on it would flatter every figure. "
            f"{self._advice}"
        )


def _is_too_many(known: Collection[int], tried: Collection[int]) -> bool:
    return len(known) >= _FEWEST_MATCHES and len(known) > _TOLERANCE * len(tried)
