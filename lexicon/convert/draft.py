"""A line as the model alone would spell it, and a spelling that overrules a part of it."""

from typing import NamedTuple

from lexicon.convert.morphemes import Morpheme


class Draft(NamedTuple):
    """The output matches the text character for character, and so does its confidence."""

    text: str
    morphemes: list[Morpheme]
    output: str
    confidence: list[float]

    def is_converted(self, at: int) -> bool:
        """Whether there is a syllable at this position, and the draft has Hanja for it."""
        return 0 <= at < len(self.text) and self.output[at] != self.text[at]

    def morpheme_at(self, at: int) -> Morpheme:
        """The first morpheme that covers this position or comes after it."""
        later = (morpheme for morpheme in self.morphemes if morpheme.end > at)
        return next(later, Morpheme(at, at, ""))


class Use(NamedTuple):
    """One use of a term or a name. If `hanja` is the Hangul itself, it stays in Hangul."""

    start: int
    end: int
    hanja: str
    origin: str
    probability: float = 1.0
