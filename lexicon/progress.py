"""How a long job tells of its progress, and of what it passes over."""

from collections.abc import Callable, Sequence

Progress = Callable[[str, float | None], None]
"""Told what is being done and, where known, the share of it that is finished."""


def quiet(stage: str, share: float | None) -> None:
    """No one is told."""


def first_few(names: Sequence[str], most: int, separator: str = ", ") -> str:
    """The first names and a count of the rest: `a.png, b.png and 3 more`."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return separator.join(names[:most]) + more
