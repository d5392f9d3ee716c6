"""Compose Hangul that was saved as its letters, as macOS may save it."""

import re
import unicodedata

JAMO = "ᄀ-ᇿ"
"""The conjoining letters, for use inside a regular expression's brackets."""

_DECOMPOSED = re.compile(f"[{JAMO}]+")


def composed(text: str) -> str:
    """Only the Hangul changes, since NFC would erase a compatibility ideograph's reading."""
    return _DECOMPOSED.sub(lambda jamo: unicodedata.normalize("NFC", jamo[0]), text)
