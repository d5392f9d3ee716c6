"""The open store that every part of the API works on."""

from __future__ import annotations

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Self

from lexicon.caching import cached_property
from lexicon.db.store import Store
from lexicon.paths import StrPath, store_path

if TYPE_CHECKING:
    from lexicon.db.entries import Entry
    from lexicon.reading.reader import Reader


def as_locations(items: StrPath | Iterable[StrPath]) -> list[str]:
    """One path or `KIND:PATH`, or several, as a list."""
    return [str(items)] if isinstance(items, str | PathLike) else list(map(str, items))


def as_texts(texts: Iterable[str]) -> Iterable[str]:
    """One string is one text, not a text for each of its characters."""
    return [texts] if isinstance(texts, str) else texts


class OpenStore:
    """The open store that every part of the API works on."""

    def __init__(self, path: StrPath | None = None) -> None:
        self._store = Store(store_path(path).absolute())
        self._remembered: dict[tuple[str, str], Entry] = {}

    @property
    def path(self) -> Path:
        """Where the store is."""
        return self._store.path

    def close(self) -> None:
        """Let go of the file."""
        self._remembered.clear()
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[type[Self], tuple[Path]]:
        return type(self), (self.path,)

    def __repr__(self) -> str:
        return f"Lexicon.open({str(self.path)!r})"

    @cached_property
    def _reader(self) -> Reader:
        from lexicon.db.stored_model import StoredReadingModel
        from lexicon.reading.reader import Reader

        return Reader(StoredReadingModel(self._store))
