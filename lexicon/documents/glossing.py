"""Choose the words that an editor would show in Hanja: the mistakable ones, or first uses."""

import unicodedata
from collections.abc import Callable, Sequence
from typing import Protocol

from lexicon.errors import LexiconError
from lexicon.script.glosses import find_glosses, unspaced

SCOPES = ("words", "all", "homophones")
_AUTHORS = -1  # in place of a word's index: a gloss that the author wrote is a first use too


class SpeltSpan(Protocol):
    """A span of either direction."""

    @property
    def start(self) -> int: ...
    @property
    def form(self) -> str: ...
    @property
    def hanja(self) -> str: ...


def check_scope(scope: str) -> None:
    """Refuse a name that is not in `SCOPES`."""
    if scope not in SCOPES:
        raise LexiconError(f"Unknown scope `{scope}`. Choose from: {', '.join(SCOPES)}.")


def _key(word: str) -> str:
    return unspaced(unicodedata.normalize("NFC", word))


class Glossing:
    """The choice for one document, whose parts must be given in order."""

    def __init__(
        self, wanted: Callable[[str, str], bool] | None, first: bool, body_start: int = 0
    ) -> None:
        """`wanted` is asked about a form and its Hanja. With none, every word is wanted.

        First uses are counted anew from `body_start`: a reader of the body has not read the title.
        """
        self._wanted, self._first, self._body_start = wanted, first, body_start
        self._used: set[tuple[bool, str]] = set()

    def shown(self, text: str, words: Sequence[SpeltSpan]) -> list[bool]:
        """For each word of the text, whether its Hanja is to be shown."""
        shown = [True] * len(words)
        if wanted := self._wanted:
            shown = [wanted(_key(word.form), word.hanja) for word in words]
        if not self._first:
            return shown
        uses = [(gloss.bracket, _AUTHORS, gloss.hanja) for gloss in find_glosses(text)]
        uses += [(word.start, at, word.hanja) for at, word in enumerate(words) if shown[at]]
        for start, at, hanja in sorted(uses):
            use = (start >= self._body_start, _key(hanja))
            if at != _AUTHORS:
                shown[at] = use not in self._used
            self._used.add(use)
        return shown
