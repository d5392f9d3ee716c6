"""What every export says of the store that it came from."""

import json
from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

from lexicon.db.formats import is_store
from lexicon.db.store import Store
from lexicon.errors import LexiconError


class Export(NamedTuple):
    """What an export wrote."""

    path: Path
    rows: int
    details: dict[str, Any]
    """The store's fingerprint, the licences, and the figures of this kind of export."""


def provenance(store: Store, sources: Collection[str] | None = None) -> dict[str, Any]:
    """The fingerprint, and the licence of each source that is used."""
    used = [source for source in store.sources() if sources is None or source.name in sources]
    return {"fingerprint": store.fingerprint, "licences": {s.name: s.licence for s in used}}


def as_json(details: object) -> str:
    """On one line, and the same on every run."""
    return json.dumps(details, ensure_ascii=False, sort_keys=True)


def check_file_target(path: Path) -> None:
    """An export replaces an earlier file, but never a store or a folder."""
    if path.exists() and not path.is_file():
        raise LexiconError(f"{path} is not a regular file. Give the name of a file to write.")
    if path.exists() and is_store(path):
        raise LexiconError(f"{path} is a lexicon store, so it stays. Choose another name.")
