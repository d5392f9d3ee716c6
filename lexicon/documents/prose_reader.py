"""Read the prose of a text, and leave its links, addresses and file names."""

from collections.abc import Iterator, Mapping
from functools import partial

from lexicon.documents.edits import Edit
from lexicon.documents.verbatim import verbatim_ranges
from lexicon.reading.reader import Reader


class ProseReader:
    """A reader with its options set."""

    def __init__(self, reader: Reader, northern: bool, glossary: Mapping[str, str] | None) -> None:
        self.glossary = glossary
        self._text = partial(reader.text, northern=northern, glossary=glossary)
        self._edits = partial(reader.edits, northern=northern, glossary=glossary)

    def text(self, text: str) -> str:
        """The text with its `edits` made, only quicker."""
        if not (verbatim := verbatim_ranges(text)):
            return self._text(text)
        return "".join(
            self._text(text[start:end]) + text[end:next_start]
            for start, end, next_start in _between(verbatim, len(text))
        )

    def edits(self, text: str) -> list[Edit]:
        """What turns the text into Hangul."""
        if not (verbatim := verbatim_ranges(text)):
            return self._edits(text)
        return [
            (offset + start, offset + end, form)
            for offset, stop, _ in _between(verbatim, len(text))
            for start, end, form in self._edits(text[offset:stop])
        ]


def _between(ranges: list[tuple[int, int]], size: int) -> Iterator[tuple[int, int, int]]:
    """The start and end of each stretch outside the ranges, and the start of the next."""
    start = 0
    for end, next_start in ranges:
        yield start, end, next_start
        start = next_start
    yield start, size, size
