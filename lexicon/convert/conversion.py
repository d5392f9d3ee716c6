"""A converted text, and the ways to write it out."""

from collections.abc import Callable, Iterable, Iterator
from html import escape

from msgspec import Struct
from msgspec.structs import replace


class Option(Struct, frozen=True, gc=False):
    """A candidate of a converted span."""

    hanja: str
    probability: float
    origin: str
    """As for `Offer`, or `glossary`, or `gloss` for one that the document itself gives."""


class Choice(Struct, frozen=True, gc=False):
    """A converted span. What its candidates' probabilities lack of 1 is that of none of them."""

    start: int
    end: int
    form: str
    hanja: str
    probability: float
    sino_prior: float | None
    candidates: tuple[Option, ...]


class Conversion(Struct, frozen=True):
    """A text with the spans chosen in it. As a string it is its `output`."""

    text: str
    spans: list[Choice]

    @property
    def output(self) -> str:
        """Mixed script: 政府는."""
        return self._written(str, lambda _, hanja: hanja)

    @property
    def glossed(self) -> str:
        """Hangul with glosses: 정부(政府)는."""
        return self._written(str, "{}({})".format)

    @property
    def ruby(self) -> str:
        """HTML, with the Hangul as ruby over the Hanja."""
        return self._written(escape, "<ruby>{1}<rp>(</rp><rt>{0}</rt><rp>)</rp></ruby>".format)

    def _written(self, plain: Callable[[str], str], word: Callable[[str, str], str]) -> str:
        parts, done = [], 0
        for span in self.spans:
            hangul = plain(self.text[span.start : span.end])
            parts += [plain(self.text[done : span.start]), word(hangul, plain(span.hanja))]
            done = span.end
        return "".join(parts) + plain(self.text[done:])

    def __str__(self) -> str:
        return self.output


def by_line(pieces: Iterable[Conversion]) -> Iterator[Conversion]:
    """A document's converted pieces as whole lines, without their line ends."""
    texts: list[str] = []
    spans: list[Choice] = []
    size = 0
    for piece in pieces:
        texts.append(piece.text)
        spans += [replace(s, start=s.start + size, end=s.end + size) for s in piece.spans]
        size += len(piece.text)
        if piece.text.endswith("\n"):
            yield Conversion("".join(texts)[:-1].removesuffix("\r"), spans)
            texts, spans, size = [], [], 0
    if texts:
        yield Conversion("".join(texts), spans)
