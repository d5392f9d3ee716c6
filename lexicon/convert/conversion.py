"""A converted text, and the ways to write it out."""

from itertools import compress

from msgspec import Struct

from lexicon.documents import edits as writing
from lexicon.documents.edits import Edit
from lexicon.documents.glossing import Glossing

DIGITS = 4
"""A probability is rounded to so many."""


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
    def edits(self) -> list[Edit]:
        """The start, end and Hanja of each span."""
        return [(span.start, span.end, span.hanja) for span in self.spans]

    @property
    def output(self) -> str:
        """Mixed script: 政府는."""
        return writing.applied(self.text, self.edits)

    @property
    def glossed(self) -> str:
        """Hangul with glosses: 정부(政府)는."""
        return writing.glossed(self.text, self.edits)

    @property
    def ruby(self) -> str:
        """HTML, with the Hangul as ruby over the Hanja."""
        return writing.ruby(self.text, self.edits)

    def glossed_and_bare(self) -> tuple[list[Edit], list[Edit]]:
        """As for `Reading`. Here every edit is glossed."""
        return self.edits, []

    def narrowed(self, glossing: Glossing) -> "Conversion":
        """With only the spans whose Hanja is to be shown."""
        shown = glossing.shown(self.text, self.spans)
        return Conversion(self.text, list(compress(self.spans, shown)))

    def __str__(self) -> str:
        return self.output
