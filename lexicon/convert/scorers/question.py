"""What a scorer is asked, what it answers, and the simplest one."""

from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct

from lexicon.convert.candidates.offers import Offer


class Question(Struct, frozen=True, gc=False):
    """Which of the candidates spells `text[start:end]`?"""

    text: str
    start: int
    end: int
    candidates: tuple[Offer, ...]
    historical: bool = False
    """Whether the text is as old as the mixed-script documents."""

    scores: tuple[float, ...] = ()
    """The default model's log probability for each candidate, where the converter asks."""

    def priors(self) -> list[float]:
        """Each candidate's probability before the context is seen."""
        if not self.historical:
            return [offer.share for offer in self.candidates]
        total = sum([offer.mined for offer in self.candidates]) + 1
        return [(offer.mined + offer.share) / total for offer in self.candidates]


class Scorer(Protocol):
    """Anything with this method can be given to `convert` and `evaluate`."""

    def score(self, questions: Sequence[Question]) -> Sequence[Sequence[float]]:
        """For each question, its candidates' probabilities. What is short of 1 favours Hangul."""


class FrequencyScorer:
    """The commonest Hanja, whatever the context."""

    def score(self, questions: Sequence[Question]) -> list[list[float]]:
        """Each question's priors."""
        return [question.priors() for question in questions]
