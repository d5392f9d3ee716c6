"""Hanja as characters: their ranges, repeat marks, and the spelling of a look-up key."""

import re
import unicodedata
from functools import cache

HANJA = "\u2f00-\u2fd5々〇㐀-䶿一-鿿\uf900-\ufaff\U00020000-\U0003347f"
"""Ideographs, radicals, 々 and 〇, for use inside brackets in Python's and polars' patterns."""

SELECTORS = "\ufe00-\ufe0f\U000e0100-\U000e01ef"
"""Variation selectors, which choose the glyph of the character before them."""

INVISIBLE = f"\u00ad\u034f\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff{SELECTORS}"
"""What takes no room and so parts no word: soft hyphens, zero-width and direction marks, and
selectors. For use inside brackets in Python's and polars' patterns."""

SELECTOR = re.compile(f"[{SELECTORS}]")
ANY_HANJA = re.compile(f"[{HANJA}]")
HANJA_RUN = re.compile(f"[{HANJA}]+")

_REPEAT = "([^々]{2})々々(?!々)|([^々])(々+)"
# Spaces, and the marks that dictionaries put in headwords: 각인-하다, 국제^연합.
_NOT_SPELLING = rf"[\s\-^{INVISIBLE}]+"


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """A pattern, compiled when first needed. Each class of Hanja or Hangul takes a millisecond."""
    return re.compile(pattern)


def expand_repeats(text: str) -> str:
    """Write out 々: 着々 → 着着, 一步々々 → 一步一步."""
    if "々" not in text:
        return text
    return compiled(_REPEAT).sub(_written_out, text)


def _written_out(repeat: re.Match[str]) -> str:
    pair, single, marks = repeat.groups()
    return pair * 2 if pair else single * (len(marks) + 1)


def headword(text: str) -> str:
    """The key under which a word is filed: composed, with no spaces or dictionary marks."""
    text = unicodedata.normalize("NFC", text)
    return text if text.isalpha() else compiled(_NOT_SPELLING).sub("", text)
