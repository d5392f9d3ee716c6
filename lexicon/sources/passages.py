"""The keys by which text is known again when it has been cut into other documents."""

from array import array
from collections.abc import Callable

from lexicon.sources.records import letters_by_line, letters_key

_SHORTEST_LINE = 12  # characters without spaces; shorter lines recur in unrelated text
_KEPT_IN_FULL = 5000  # passages of a file
_SAMPLE = 8  # of the rest, one in this many is kept
_MARK = "¶".encode()  # keeps a line apart from a whole document


def whole_passage_key(passage: str) -> int | None:
    """All of it counts, since articles may share their opening and their footer."""
    return letters_key(_MARK, *letters_by_line(passage)) if _is_long(passage) else None


def _is_long(passage: str) -> bool:
    return len(passage) - passage.count(" ") >= _SHORTEST_LINE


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

    def add(self, text: str, letters: list[bytes] | None = None) -> None:
        """Remember a document's `passages`. Its `document_key` is the caller's to keep.

        A caller that has its `letters_by_line` saves most of the time by passing them.
        """
        letters = letters or letters_by_line(text)
        keys = [letters_key(_MARK, *letters)] if _is_long(text) else []
        if len(letters) > 1:
            lines = zip(text.split("\n"), letters)
            keys += [letters_key(_MARK, own) for line, own in lines if _is_long(line)]
        if len(self.keys) >= _KEPT_IN_FULL:
            keys = list(filter(is_sampled, keys))
        self.keys.extend(dict.fromkeys(keys))
