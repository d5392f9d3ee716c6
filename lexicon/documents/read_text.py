"""A text that was read, and the ways to write it out."""

from msgspec import Struct
from msgspec.structs import replace

from lexicon.documents import edits as writing
from lexicon.documents.edits import Edit
from lexicon.documents.glossing import Glossing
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


def reading_of(text: str, edits: list[Edit], glossing: Glossing) -> Reading:
    """The result of a reader's edits."""
    spans = [ReadSpan(start, end, form, text[start:end]) for start, end, form in edits]
    return Reading(text, spans).narrowed(glossing)
