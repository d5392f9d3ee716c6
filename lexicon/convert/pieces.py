"""Cut text of any length into pieces that Kiwi can take, and keep track of the user's offsets."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from lexicon.collector import paused
from lexicon.convert.conversion import Choice
from lexicon.convert.morphemes import Morpheme, analyse
from lexicon.convert.spans import Span, SpanFinder
from lexicon.script.hangul import HANGUL

S = TypeVar("S", Span, Choice)

LONGEST_PIECE = 1000
_BATCH = 20_000  # characters
_BATCHES_READ_AHEAD = 10
_COST_OF_A_TEXT = 10  # in characters, so that empty lines fill a batch too
# A line; or else up to the end of a sentence, of a written word, or of the most that Kiwi may get.
_PIECE = re.compile(
    rf"[^\n]{{0,{LONGEST_PIECE - 1}}}(?:\n|\Z)"
    rf"|.{{200,{LONGEST_PIECE - 2}}}[.?!。] "
    rf"|.{{200,{LONGEST_PIECE - 1}}}\s"
    rf"|.{{200,{LONGEST_PIECE}}}(?![ᅠ-ᇿ(（])(?<![{HANGUL}])|.{{{LONGEST_PIECE}}}"
)
_JAMO = re.compile("[ᄀ-ᇿ\ud800-\udfff\0]")
_CLUSTER = re.compile(f"[ᄀ-ᄒ][ᅡ-ᅵ][ᆨ-ᇂ]?|[{HANGUL}][ᆨ-ᇂ]|.", re.DOTALL)
_UNREADABLE = re.compile("[\ud800-\udfff\0]")


class Piece(NamedTuple):
    """A piece as the user gave it, and as it was analysed."""

    original: str
    text: str
    offsets: list[int] | None
    morphemes: list[Morpheme]


def pieces(blocks: Iterable[str]) -> Iterator[str]:
    """Lines, and parts of long ones. Where the text was parted into blocks makes no difference."""
    held = ""
    for block in blocks:
        held, at = held + block, 0
        while len(held) - at > LONGEST_PIECE + 1 or held.find("\n", at) >= 0:
            yield (piece := _piece(held, at))
            at += len(piece)
        held = held[at:]
    while held:
        yield (piece := _piece(held, 0))
        held = held[len(piece) :]


def _piece(text: str, at: int) -> str:
    match = _PIECE.match(text, at)
    assert match is not None
    return match[0]


def composed_with_offsets(piece: str) -> tuple[str, list[int] | None]:
    """The piece as Kiwi needs it and, if that differs, each character's offset in the piece."""
    piece = piece.rstrip("\r\n")  # so that a line is converted alike with any line end or none
    if not _JAMO.search(piece):
        return piece, None
    text, offsets = "", list[int]()
    for cluster in _CLUSTER.finditer(_UNREADABLE.sub("\ufffd", piece)):
        # A lone character stays, or a compatibility ideograph would lose its reading.
        letters = unicodedata.normalize("NFC", cluster[0]) if len(cluster[0]) > 1 else cluster[0]
        text += letters
        offsets += range(cluster.start(), cluster.start() + len(letters))
    return text, [*offsets, len(piece)]


def batched(texts: Iterable[str], size: int) -> Iterator[list[str]]:
    """Texts in lists of about so many characters."""
    batch, total = [], 0
    for text in texts:
        batch.append(text)
        if (total := total + len(text) + _COST_OF_A_TEXT) >= size:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def analysed(texts: Iterable[str]) -> Iterator[list[Piece]]:
    """Pieces in batches. While one is worked on, Kiwi's threads work on the next."""
    started = map(_started, batched(texts, _BATCH))
    for batch, _ in pairwise(chain(started, [iter(())])):
        with paused():
            found = list(batch)
        yield found


def _started(texts: list[str]) -> Iterator[Piece]:
    lines, offsets = zip(*map(composed_with_offsets, texts))
    return map(Piece, texts, lines, offsets, analyse(lines))


def relocated(spans: list[S], offsets: Sequence[int] | None) -> list[S]:
    """Spans with each offset replaced by the one at that place in `offsets`."""
    if offsets is None:
        return spans
    return [replace(span, start=offsets[span.start], end=offsets[span.end]) for span in spans]


def joined(cut: list[str], found: Iterator[list[S]]) -> list[S]:
    """The spans of a text that was cut into these pieces. Each piece's are taken from `found`."""
    spans: list[S] = []
    done = 0
    for piece in cut:
        spans += relocated(next(found), range(done, done + len(piece) + 1) if done else None)
        done += len(piece)
    return spans


def spans_of(finder: SpanFinder, texts: Iterable[str]) -> Iterator[list[Span]]:
    """The spans of each text, whatever its length."""

    @paused()
    def spans_in(batch: list[Piece]) -> list[list[Span]]:
        return [relocated(finder.find(one.text, one.morphemes), one.offsets) for one in batch]

    for block in batched(texts, _BATCHES_READ_AHEAD * _BATCH):
        cuts = [list(pieces([text])) for text in block]
        found = chain.from_iterable(map(spans_in, analysed(chain.from_iterable(cuts))))
        yield from (joined(cut, found) for cut in cuts)
