"""The keys by which text is known again when it has been cut into other documents."""

from array import array
from collections.abc import Callable

from lexicon.sources.records import document_key

_SHORTEST_LINE = 12  # characters without spaces; shorter lines recur in unrelated text
_KEPT_IN_FULL = 5000
_SAMPLE = 8


def whole_passage_key(passage: str) -> int | None:
    """All of it counts, since articles may share their opening and their footer."""
    if len(passage) - passage.count(" ") < _SHORTEST_LINE:
        return None
    return document_key(f"¶{passage}")  # the mark keeps a line apart from a whole document


def passages(text: str, key_of: Callable[[str], int | None] = whole_passage_key) -> dict[int, int]:
    """The key and the length of the whole text, and of each of its lines."""
    parts = [text, *text.split("\n")] if "\n" in text else [text]
    return {key: len(part) for part in parts if (key := key_of(part))}


def is_sampled(key: int) -> bool:
    """Whether a passage is remembered however long its file is."""
    return key % _SAMPLE == 0


class PassageKeys:
    """What is remembered of one file: its first passages, and then those that are sampled."""

    def __init__(self) -> None:
        self.keys = array("q")

    def add(self, text: str) -> None:
        """Remember a document's passages. Its `document_key` is the caller's to keep."""
        keys = passages(text)
        self.keys.extend(keys if len(self.keys) < _KEPT_IN_FULL else filter(is_sampled, keys))
