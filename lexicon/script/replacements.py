"""An edit of a text, and the text that edits give."""

from collections.abc import Iterable

Edit = tuple[int, int, str]
"""Start, end and replacement, in code points of the text as given."""


def applied(text: str, edits: Iterable[Edit]) -> str:
    """The text with these edits, which are in order and do not overlap."""
    parts: list[str] = []
    done = 0
    for start, end, replacement in edits:
        parts += text[done:start], replacement
        done = end
    return "".join([*parts, text[done:]])


def masked(text: str, ranges: Iterable[tuple[int, int]], mark: str) -> str:
    """The text with the mark for each character in these ranges, which may overlap."""
    for start, end in ranges:
        text = text[:start] + mark * (end - start) + text[end:]
    return text
