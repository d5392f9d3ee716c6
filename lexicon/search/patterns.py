"""Patterns, in which `*` stands for any characters and `?` for one: 발전*, *電*, 電?."""

import re

from lexicon.db import search
from lexicon.db.entries import Candidate
from lexicon.db.results import Era
from lexicon.db.store import Store
from lexicon.errors import LexiconError
from lexicon.script.hanja import ANY_HANJA

LONGEST_PATTERN = 64
_WILDCARD = re.compile("[*?＊？]")
# An input method in full-width mode types ＊ and ？. In SQLite's GLOB, [ would open a set.
_AS_GLOB = str.maketrans({"＊": "*", "？": "?", "[": "[[]"})


def is_pattern(text: str) -> bool:
    """Whether the text has a wildcard."""
    return _WILDCARD.search(text) is not None


def matching(store: Store, pattern: str, limit: int, era: Era) -> list[tuple[str, Candidate]]:
    """A pattern with Hanja in it is matched against spellings, and any other against forms."""
    if len(pattern) > LONGEST_PATTERN:
        raise LexiconError(f"A pattern may have {LONGEST_PATTERN} characters. Shorten it.")
    glob = pattern.translate(_AS_GLOB)
    if ANY_HANJA.search(glob):
        return search.candidates_like(store, "hanja", glob, limit, era)
    return search.candidates_like(store, "form", glob, limit, era)
