"""How a long job tells of its progress."""

from collections.abc import Callable

Progress = Callable[[str, float | None], None]
"""Told what is being done and, where known, the share of it that is finished."""


def quiet(stage: str, share: float | None) -> None:
    """No one is told."""
