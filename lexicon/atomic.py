"""Write beside the target and rename into place, so that no one sees half a result."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lexicon.errors import LexiconError


@contextmanager
def replacing(target: Path, durable: bool = True) -> Iterator[Path]:
    """Yield a path for a new file or folder, which takes the target's place on success.

    A file that carries its own checksum need not be `durable`, that is, flushed to the disk.
    """
    target = target.resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(".partial", f".{target.name}.", target.parent) as folder:
            draft = Path(folder, target.name)
            yield draft
            if draft.is_file() and durable:
                with draft.open("rb+") as file:
                    os.fsync(file.fileno())
                if target.is_file():
                    shutil.copymode(target, draft)
            elif draft.is_dir() and target.is_dir():
                target.rename(Path(folder, f"{target.name}.old"))
            draft.replace(target)
    except OSError as error:
        raise LexiconError(f"Cannot write {target}: {error.strerror or error}.") from error


def remove_drafts(target: Path) -> None:
    """Delete what killed writers left behind. The caller must be the target's only writer."""
    target = target.resolve()
    for path in target.parent.glob(".*.partial"):
        if path.name.rsplit(".", 2)[0] == f".{target.name}":
            shutil.rmtree(path, ignore_errors=True)
