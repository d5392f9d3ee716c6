"""Read the prose of a text, and leave its links, addresses and file names."""

from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from lexicon.documents import edits as writing
from lexicon.documents.edits import Edit
from lexicon.documents.glossing import Glossing
from lexicon.documents.verbatim import verbatim_ranges
from lexicon.reading.reader import Reader
from lexicon.script.hanja import ANY_HANJA


class ReadSpan(Struct, frozen=True, gc=False):
    """Hanja as it is written, and the form that it is read as."""

    start: int
    end: int
    form: str
    hanja: str
    glossed: bool = True
    """Whether a gloss or ruby keeps its Hanja. `scope` and `first` decide."""


class Reading(Struct, frozen=True):
    """A text with the spans that were read in it. As a string it is its `output`."""

    text: str
    spans: list[ReadSpan]

    @property
    def edits(self) -> list[Edit]:
        """The start, end and Hangul of each span."""
        return [(span.start, span.end, span.form) for span in self.spans]

    @property
    def output(self) -> str:
        """Hangul: 정부는."""
        return writing.applied(self.text, self.edits)

    @property
    def glossed(self) -> str:
        """Hangul with glosses: 정부(政府)는."""
        return writing.glossed(self.text, *self.glossed_and_bare())

    @property
    def ruby(self) -> str:
        """HTML, with the Hangul as ruby over the Hanja."""
        return writing.ruby(self.text, *self.glossed_and_bare())

    def glossed_and_bare(self) -> tuple[list[Edit], list[Edit]]:
        """The edits whose Hanja a gloss keeps, and the others."""
        return (
            [(span.start, span.end, span.form) for span in self.spans if span.glossed],
            [(span.start, span.end, span.form) for span in self.spans if not span.glossed],
        )

    def narrowed(self, glossing: Glossing) -> "Reading":
        """With only the chosen spans `glossed`."""
        # Hanja in a form is an author's gloss, turned round: 數字(수자) → 수자(數字).
        spans = [
            span if shown and not ANY_HANJA.search(span.form) else replace(span, glossed=False)
            for span, shown in zip(self.spans, glossing.shown(self.text, self.spans))
        ]
        return Reading(self.text, spans)

    def __str__(self) -> str:
        return self.output


class ProseReader:
    """A reader with its options set."""

    def __init__(self, reader: Reader, northern: bool, glossary: Mapping[str, str] | None) -> None:
        self._reader, self._northern, self.glossary = reader, northern, glossary

    def text(self, text: str) -> str:
        """The text with its `edits` made, only quicker."""
        parts = []
        for start, end, next_start in _between_verbatim(text):
            parts.append(
                self._reader.text(text[start:end], northern=self._northern, glossary=self.glossary)
            )
            parts.append(text[end:next_start])
        return "".join(parts)

    def edits(self, text: str) -> list[Edit]:
        """What turns the text into Hangul."""
        edits: list[Edit] = []
        for start, end, _ in _between_verbatim(text):
            found = self._reader.edits(
                text[start:end], northern=self._northern, glossary=self.glossary
            )
            edits += [(start + a, start + b, form) for a, b, form in found] if start else found
        return edits

    def reading(self, text: str, glossing: Glossing) -> Reading:
        """The text with its spans."""
        spans = [
            ReadSpan(start, end, form, text[start:end]) for start, end, form in self.edits(text)
        ]
        return Reading(text, spans).narrowed(glossing)


def _between_verbatim(text: str) -> Iterator[tuple[int, int, int]]:
    """The start and end of each stretch of prose, and the start of the next."""
    start = 0
    for end, next_start in verbatim_ranges(text):
        yield start, end, next_start
        start = next_start
    yield start, len(text), len(text)
