"""The exceptions that the package raises on purpose."""

from collections.abc import Iterator
from contextlib import contextmanager


class LexiconError(Exception):
    """Base of every error. The message names the cause and the next step."""


class SourceError(LexiconError):
    """An input file cannot be found, fetched or read."""


class RecipeError(LexiconError):
    """A recipe is malformed."""


class StoreError(LexiconError):
    """A store is missing, damaged, too new, or may not be replaced."""


class LeakError(LexiconError):
    """Text meant for testing was seen by the store or the scorer."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import of an optional library into advice."""
    try:
        yield
    except ImportError as error:
        raise LexiconError(
            f"{error.name} is not installed. "
            f"In the hanja-lexicon checkout, run: pip install '.[{extra}]'"
        ) from error
