"""Refuse to test on documents that a store or a scorer was built from."""

from collections.abc import Callable, Iterable

from lexicon.convert.labelled import Labelled
from lexicon.errors import LeakError

_SHARED_LINES = 3


def refuse_seen(
    document: Labelled, counted: Callable[[Iterable[int]], int], what: str, advice: str
) -> None:
    """A document was seen if its key was, or if it joins several documents that were."""
    if counted([document.key]) or counted(document.inner_keys) >= _SHARED_LINES:
        raise LeakError(
            f"{what} was built from the document {document.id}, so testing on it would flatter "
            f"every figure. {advice}"
        )
