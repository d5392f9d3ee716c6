"""What is left of a text when its spacing and its normal form are set aside."""

import re
import unicodedata
from functools import cache
from typing import TYPE_CHECKING, Any

from lexicon.script.hanja import INVISIBLE

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_SPACES_IN_LINE = b" \t\r\v\f"
# Invisible characters, and the few spaces that normalising does not turn into ASCII.
_UNSEEN = re.compile(f"[{INVISIBLE}\x85\u2028\u2029]")

_SHORTEST_TO_LOOK_UP = 200  # characters; for less, calling numpy takes longer than it saves
_WIDTH = 9  # the bytes of a syllable's three letters
_PADDING, _UNLISTED = b"\xff", b"\xfe"  # neither occurs in UTF-8


def letters_of(text: str) -> bytes:
    """The text in NFKD and UTF-8, with its line ends but no spaces. Stores keep hashes of this."""
    return _computed(text) if len(text) < _SHORTEST_TO_LOOK_UP else _looked_up(text)


def _computed(text: str) -> bytes:
    # Two texts are the same in NFKD just when they are in NFKC, and NFKD is four times as quick.
    letters = unicodedata.normalize("NFKD", _UNSEEN.sub("", text)).encode(errors="replace")
    return letters.translate(None, _SPACES_IN_LINE)


def _looked_up(text: str) -> bytes:
    """The same, twice as quickly, from a table of what each character comes to."""
    units: Any = memoryview(text.encode("utf-16", "surrogatepass")).cast("H")[1:]  # after the BOM
    letters = _table().take(units).tobytes().translate(None, _PADDING)
    return _computed(text) if _UNLISTED in letters else letters


@cache
def _table() -> "NDArray[np.void]":
    import numpy as np

    characters = list(map(chr, range(1, 1 << 16)))
    rows = [b"\0", *_computed("\0".join(characters)).split(b"\0")]
    for code, row in enumerate(rows):
        # A surrogate is half a character, and a combining mark may change places with another.
        is_surrogate = 0xD800 <= code <= 0xDFFF
        if is_surrogate or len(row) > _WIDTH or _opens_with_mark(chr(code)):
            rows[code] = _UNLISTED
    return np.frombuffer(b"".join([row.ljust(_WIDTH, _PADDING) for row in rows]), f"V{_WIDTH}")


def _opens_with_mark(character: str) -> bool:
    return unicodedata.combining(unicodedata.normalize("NFKD", character)[0]) > 0
