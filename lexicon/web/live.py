"""A lexicon that follows its file through rebuilds."""

from contextlib import suppress

from lexicon.api.lexicon import Lexicon
from lexicon.errors import StoreError
from lexicon.paths import StrPath
from lexicon.web.editor.judged_spans import forget_texts


class LiveLexicon:
    """A request that has begun keeps the store it began with, which closes when the last ends."""

    def __init__(self, path: StrPath | None) -> None:
        self._lex = Lexicon.open(path)
        self._identity: tuple[int, int] | None = None

    def current(self) -> Lexicon:
        """The newest store that could be opened."""
        with suppress(OSError, StoreError):
            status = self._lex.path.stat()
            if (identity := (status.st_ino, status.st_mtime_ns)) != self._identity:
                self._lex, self._identity = Lexicon.open(self._lex.path), identity
                forget_texts()
        return self._lex
