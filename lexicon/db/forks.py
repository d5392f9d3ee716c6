"""A fork leaves polars' threads behind, and work that needs them would wait for ever."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from lexicon.errors import LexiconError

_POOL_THREAD = re.compile(r"polars-\d|async-executor|tokio|rayon")
_THREADS = Path("/proc/self/task")
_parent_used_polars = False
_orphaned = False


def polars_has_threads() -> bool:
    """False in a fork of a process that has used polars."""
    return not _orphaned


def refuse_in_fork(work: str) -> None:
    """Raise instead of hanging. Call it before any work in polars."""
    if _orphaned:
        raise LexiconError(
            f"{work} cannot run in a fork of a process that has used polars. Run it in the parent, "
            'or start the worker with multiprocessing.get_context("spawn").'
        )


def _polars_has_started() -> bool:
    """Only Linux lists a process's threads. Elsewhere an import counts as a use."""
    if "polars" not in sys.modules:
        return False
    if not _THREADS.is_dir():
        return True
    for thread in _THREADS.iterdir():
        with suppress(OSError):  # the thread has just ended
            if _POOL_THREAD.match((thread / "comm").read_text(errors="replace")):
                return True
    return False


def _before_fork() -> None:
    global _parent_used_polars
    _parent_used_polars = _orphaned or _polars_has_started()


def _in_child() -> None:
    global _orphaned
    _orphaned = _parent_used_polars


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before_fork, after_in_child=_in_child)
