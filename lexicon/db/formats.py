"""What marks a file as a store, and where the migrated copy of an older one is kept."""

import os
from pathlib import Path

from lexicon.errors import LexiconError, StoreError
from lexicon.paths import cache_path

APPLICATION_ID = int.from_bytes(b"HJLX")
FORMAT = 2
JSON_OF_SOURCE = ("skipped", "rejected", "malformed")
"""The columns of `sources` that hold JSON."""
BUCKET_SHIFT = 51
"""A document's key, shifted right by this much, is its row in `documents`."""


def _header(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(100)
    except IsADirectoryError:
        return b""
    except FileNotFoundError:
        raise StoreError(
            f"There is no lexicon at {path}. Build one with `lexicon build`, or name another "
            "with --db or LEXICON_DB."
        ) from None
    except OSError as error:
        raise StoreError(f"Cannot read {path}: {error.strerror}.") from error


def is_store(path: Path) -> bool:
    """Whether the file was written as a store, of whatever format and in whatever state."""
    header = _header(path)
    return header.startswith(b"SQLite format 3") and int.from_bytes(header[68:72]) == APPLICATION_ID


def migrated_copy(path: Path, fingerprint: str) -> Path:
    """A copy of an older store in the current format, which is made the first time it is opened.

    It is kept in the cache or, if that cannot be written, for as long as this process runs.
    """
    import hashlib  # it loads OpenSSL, which a look-up should not wait for

    code = [Path(__file__).with_name(name).read_bytes() for name in ("schema.py", "migrations.py")]
    identity = repr((fingerprint, path.stat().st_size, path.stat().st_mtime_ns, code))
    copy = (
        cache_path() / "migrated" / hashlib.sha256(identity.encode()).hexdigest()[:32] / "store.db"
    )
    try:
        os.utime(copy.parent)  # so that it is not pruned
        if is_store(copy):
            return copy
    except (OSError, StoreError):
        pass
    from lexicon.db.migrations import migrate, temporary_folder

    try:
        return migrate(path, copy)
    except StoreError:
        raise
    except LexiconError:
        return migrate(path, temporary_folder() / copy.parent.name)
