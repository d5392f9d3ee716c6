"""Write beside the target and rename into place, so that no one sees half a result."""

import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path

from lexicon.errors import LexiconError

_SUFFIX = ".partial"
_LOCK = ".writing"
"""A file in each draft's folder, locked for as long as its writer lives."""
_SECONDS_TO_LOCK = 60


@contextmanager
def replacing(target: Path, durable: bool = True) -> Iterator[Path]:
    """Yield a path for a new file or folder, which takes the target's place on success.

    A cached file that carries its own checksum need not be `durable`, that is, flushed to the
    disk, and kept under another name if the target is in use.
    """
    target = target.resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if durable:
            _remove_drafts(target)
        with ExitStack() as held:
            folder = held.enter_context(
                tempfile.TemporaryDirectory(_SUFFIX, f".{target.name}.", target.parent)
            )
            if durable:
                with suppress(OSError):  # some network drives have no locks
                    held.enter_context(_lock(Path(folder)))
            draft = Path(folder, "draft", target.name)
            draft.parent.mkdir()
            yield draft
            if durable and draft.is_file():
                flush(draft, target)
            try:
                _move_into_place(draft, target)
            except PermissionError as error:
                if not durable or not target.exists():
                    raise
                raise _kept_beside(draft, target) from error
    except OSError as error:
        raise LexiconError(f"Cannot write {target}: {error.strerror or error}.") from error


def flush(draft: Path, target: Path) -> None:
    """Put a draft on the disk, with the permissions of the file that it is to replace."""
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    if target.is_file():
        shutil.copymode(target, draft)


def _move_into_place(draft: Path, target: Path) -> None:
    if not (draft.is_dir() and target.is_dir()):
        draft.replace(target)
        return
    old = target.rename(draft.with_name(f"{target.name}.old"))
    try:
        draft.replace(target)
    except OSError:
        old.rename(target)
        raise


def _kept_beside(draft: Path, target: Path) -> LexiconError:
    """Windows will not replace a file that is open. The work that went into the new one is kept."""
    kept, number = target.with_stem(f"{target.stem}.new"), 1
    while kept.exists():
        number += 1
        kept = target.with_stem(f"{target.stem}.new{number}")
    draft.rename(kept)
    return LexiconError(
        f"Cannot replace {target}: it is open or protected. The new one is {kept}. "
        f"Close whatever has the old one open, such as `lexicon serve` or a notebook, "
        f"and rename {kept.name} to {target.name}."
    )


def _remove_drafts(target: Path) -> None:
    """Delete the drafts of this target whose writers were killed."""
    for folder in target.parent.glob(f".*{_SUFFIX}"):
        if folder.name.rsplit(".", 2)[0] == f".{target.name}" and _is_abandoned(folder):
            shutil.rmtree(folder, ignore_errors=True)


def _is_abandoned(folder: Path) -> bool:
    with suppress(OSError):  # a lock that is held gives a TimeoutError
        has_draft = any(path.name != _LOCK for path in folder.iterdir())
        # A writer makes its folder, then takes its lock, and only then begins its draft.
        if has_draft or time.time() - folder.stat().st_mtime > _SECONDS_TO_LOCK:
            with _lock(folder, blocking=False):
                return True
    return False


def _lock(folder: Path, blocking: bool = True) -> AbstractContextManager[object]:
    from filelock import FileLock  # it loads asyncio, which a look-up should not wait for

    return FileLock(folder / _LOCK, blocking=blocking)
