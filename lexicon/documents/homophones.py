"""Tell which words a reader of today could mistake, were they written in Hangul alone."""

from collections.abc import Callable
from functools import lru_cache

from lexicon.db.entries import Candidate, candidate_spelt
from lexicon.db.store import Store

_RIVAL_SHARE = 0.05
"""The part of a form's modern evidence that its other words must have between them."""


class Homophones:
    """Judges by a store's modern ranking."""

    def __init__(self, store: Store, unify: Callable[[str], str]) -> None:
        self._store, self._unify = store, unify
        self.mistakable = lru_cache(1 << 16)(self._mistakable)

    def _mistakable(self, form: str, hanja: str) -> bool:
        """Whether the form often means something other than this Hanja."""
        entry = self._store.entry(form, era="modern") if len(form) > 1 else None
        if entry is None:
            return False
        if any(sense.level for sense in entry.native_senses):  # 소리 is not read as 小利
            return True
        spelling = self._unify(hanja)
        own = candidate_spelt(entry, spelling)
        word = _word(own) if own else spelling
        rivals = [rival for rival in entry.candidates if _word(rival) != word and _in_use(rival)]
        return sum(rival.share for rival in rivals) >= _RIVAL_SHARE


def _word(candidate: Candidate) -> str:
    """Two spellings of one word are not homophones: 勞動 and 勞働."""
    return candidate.spelling_of or candidate.hanja


def _in_use(candidate: Candidate) -> bool:
    """No reader thinks of a word that stands only in a word list."""
    return bool(candidate.count or candidate.modern_count or candidate.surveyed or candidate.level)
