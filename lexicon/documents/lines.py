"""Regroup a stream of text, or of results, at its line ends."""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

from lexicon.script.hanja import HANJA, SELECTORS

if TYPE_CHECKING:
    from lexicon.convert.conversion import Conversion
    from lexicon.documents.read_text import Reading

Result = TypeVar("Result", "Conversion", "Reading")

_LINE = re.compile(r".*\n|.+")
_LONGEST_HELD = 1 << 20
# Where to cut a line that has gone on for too long, the best first, as matches in reversed text:
# after a sentence, a space or anything that is not part of a run of Hanja.
_CUTS = (r" [.?!]|。", r"\s", f"[^{HANJA}{SELECTORS}0-9０-９]")


def whole_lines(blocks: Iterable[str]) -> Iterator[str]:
    """The same text in parts that end with a line, or in a huge line where no word is cut."""
    held: list[str] = []
    size = 0
    for block in blocks:
        size += len(block)
        if cut := block.rfind("\n") + 1 or (size > _LONGEST_HELD and _cut_in_line(block)):
            yield "".join([*held, block[:cut]])
            held, size = [], len(block) - cut
        held.append(block[cut:])
    if rest := "".join(held):
        yield rest


def each_line(blocks: Iterable[str]) -> Iterator[str]:
    """The lines with their ends, and a huge line in parts."""
    for part in whole_lines(blocks):
        yield from _LINE.findall(part)


def _cut_in_line(block: str) -> int:
    backwards = block[::-1]
    found = next(filter(None, (re.search(cut, backwards) for cut in _CUTS)), None)
    return len(block) - found.start() if found else 0


def by_line(pieces: Iterable[Result]) -> Iterator[Result]:
    """The results for a document's pieces as whole lines, without their line ends."""
    held: list[Result] = []
    for piece in pieces:
        held.append(piece)
        if piece.text.endswith("\n"):
            yield _line(held)
            held = []
    if held:
        yield _line(held)


def _line(pieces: list[Result]) -> Result:
    from msgspec.structs import replace

    spans, size = [], 0
    for piece in pieces:
        spans += [
            replace(span, start=span.start + size, end=span.end + size) for span in piece.spans
        ]
        size += len(piece.text)
    text = "".join(piece.text for piece in pieces)
    line = text[:-1].removesuffix("\r") if text.endswith("\n") else text
    return replace(pieces[0], text=line, spans=spans)
