"""Aligned tables for a terminal, on which Hangul and Hanja are two columns wide."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from types import NoneType
from unicodedata import category, east_asian_width

from lexicon.cli.streams import write_lines

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


class Percent(float):
    """A part of a whole, to be shown as a percentage."""


@lru_cache(1 << 12)
def _width(text: str) -> int:
    """The number of columns that the text takes."""
    if text.isascii():
        return len(text)
    return sum(2 if east_asian_width(c) in "WF" else category(c) != "Mn" for c in text)


def cell(value: object) -> str:
    """A value as it is shown. A source's control characters never reach the terminal."""
    if isinstance(value, str):
        return value if value.isprintable() else _CONTROL.sub(" ", value)
    if value is None:
        return "-"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{value:,}"
    if isinstance(value, Percent):
        return "<1%" if value < 0.005 else f"{value:.0%}"
    if isinstance(value, float):
        return f"{value:.3f}"
    if isinstance(value, dict):
        return ", ".join(f"{cell(key)} {cell(n)}" if n else cell(key) for key, n in value.items())
    return cell(str(value))


def tab_separated(values: Iterable[object]) -> str:
    """The cells of one line, for another program."""
    return "\t".join(map(cell, values))


def padded(cells: Sequence[str], on_left: bool = False) -> list[str]:
    """The cells, with spaces that make them all as wide as the widest."""
    widths = list(map(_width, cells))
    widest = max(widths)
    pads = (" " * (widest - width) for width in widths)
    return [pad + text if on_left else text + pad for text, pad in zip(cells, pads)]


def table_lines(header: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    """Numbers go to the right, and a column that is empty throughout is left out."""
    columns = []
    for title, values in zip(header, zip(*rows)):
        cells = list(map(cell, values))
        if any(cells):
            numbers = all(type(value) in (int, float, Percent, NoneType) for value in values)
            columns.append(padded([title, *cells] if any(header) else cells, on_left=numbers))
    return ["  ".join(line).rstrip() for line in zip(*columns)]


def write_table(header: Sequence[str], rows: Iterable[Sequence[object]], indent: str = "") -> None:
    """The lines of `table_lines`, each after the indent."""
    write_lines(indent + line for line in table_lines(header, rows))
