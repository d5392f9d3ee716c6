"""One read-only connection that threads share and forks inherit."""

import os
import sqlite3
import threading
import weakref
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from lexicon.errors import StoreError

_OPEN: "weakref.WeakSet[Connection]" = weakref.WeakSet()
_REGISTRY = threading.Lock()
_HELD: list["Connection"] = []


class Connection:
    """It stays on the file that it opened, so a rebuild never changes its answers midway."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.Lock()
        # A store is replaced but never edited, so SQLite need take no locks and write nothing.
        uri = f"{path.resolve().as_uri()}?mode=ro&immutable=1"
        with _REGISTRY:  # opening takes SQLite's global mutex, which a fork must not inherit
            try:
                self._sqlite = sqlite3.connect(uri, uri=True, check_same_thread=False)
                self._sqlite.execute("PRAGMA cache_size = -32000")  # kB, taken only as needed
            except sqlite3.Error as error:
                raise self._failure(error) from error
            self._cursor = self._sqlite.cursor()
            _OPEN.add(self)

    def rows(self, sql: str, parameters: Sequence[object] | dict[str, object] = ()) -> list[Any]:
        """All the rows of a query."""
        try:
            with self._lock:
                return self._cursor.execute(sql, parameters).fetchall()
        except UnicodeEncodeError:  # a lone surrogate is in no store
            return []
        except sqlite3.Error as error:
            raise self._failure(error) from error

    def batches(self, sql: str) -> Iterator[list[Any]]:
        """The rows of a large query, some at a time."""
        try:
            with self._lock:
                cursor = self._sqlite.execute(sql)
            while True:
                with self._lock:
                    batch = cursor.fetchmany(20_000)
                if not batch:
                    return
                yield batch
        except sqlite3.Error as error:
            raise self._failure(error) from error

    def _failure(self, error: Exception) -> StoreError:
        if isinstance(error, sqlite3.ProgrammingError):
            return StoreError(f"{self.path} has been closed. Open it again.")
        return damaged(self.path, str(error))

    def close(self) -> None:
        """Let go of the file."""
        with self._lock:
            self._sqlite.close()


def damaged(path: Path, cause: str) -> StoreError:
    """The error for a store that cannot be trusted."""
    return StoreError(f"{path} is damaged ({cause}). Build it again with `lexicon build --force`.")


def _before_fork() -> None:
    """Wait for running queries, so that no child inherits a connection in mid-query."""
    _REGISTRY.acquire()
    _HELD.extend(_OPEN)
    for connection in _HELD:
        connection._lock.acquire()


def _after_fork() -> None:
    while _HELD:
        _HELD.pop()._lock.release()
    _REGISTRY.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_before_fork, after_in_parent=_after_fork, after_in_child=_after_fork
    )
