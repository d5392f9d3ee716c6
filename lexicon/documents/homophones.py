"""Tell which words a reader of today could mistake, were they written in Hangul alone."""

from collections.abc import Callable
from functools import lru_cache

from lexicon.db.reader import Store

_RIVAL_SHARE = 0.1
"""The part of a form's evidence that its other spellings must have between them."""


class Homophones:
    """Judges by a store's evidence."""

    def __init__(self, store: Store, unify: Callable[[str], str]) -> None:
        self._store, self._unify = store, unify
        self.mistakable = lru_cache(1 << 16)(self._mistakable)

    def _mistakable(self, form: str, hanja: str) -> bool:
        """Whether the form often means something other than this Hanja."""
        entry = self._store.entry(form) if len(form) > 1 else None
        if entry is None:
            return False
        spelling = self._unify(hanja)
        rivals = [rival for rival in entry.candidates if rival.hanja != spelling]
        return sum(rival.share for rival in rivals) >= _RIVAL_SHARE
