"""Aligned tables for a terminal, on which Hangul and Hanja are two columns wide."""

from collections.abc import Iterable, Sequence
from unicodedata import category, east_asian_width

from lexicon.cli.streams import write_lines


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(2 if east_asian_width(c) in "WF" else category(c) != "Mn" for c in text)


def cell(value: object) -> str:
    """A value as it is shown. A source's control characters never reach the terminal."""
    if value is None:
        return "-"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{value:,}"
    if isinstance(value, float):
        return f"{value:.3f}"
    if isinstance(value, dict):
        return ", ".join(f"{cell(key)} {cell(n)}" if n else cell(key) for key, n in value.items())
    text = str(value)
    return (
        text
        if text.isprintable()
        else "".join(" " if c < " " or "\x7f" <= c <= "\x9f" else c for c in text)
    )


def write_table(header: Sequence[str], rows: Iterable[Sequence[object]], indent: str = "") -> None:
    """Numbers go to the right, and a column that is empty throughout is left out."""
    columns = []
    for title, values in zip(header, zip(*rows)):
        cells = list(map(cell, values))
        if any(cells):
            cells = [title, *cells] if any(header) else cells
            widths = list(map(_width, cells))
            widest = max(widths)
            pads = [" " * (widest - width) for width in widths]
            number = all(type(value) in (int, float) or value is None for value in values)
            columns.append([pad + c if number else c + pad for c, pad in zip(cells, pads)])
    write_lines((indent + "  ".join(line)).rstrip() for line in zip(*columns))
