"""Adapt the context scorer to modern prose, of which there is no mixed-script text to train on."""

import re
from collections.abc import Sequence
from functools import lru_cache

from lexicon.convert.candidates.offers import Offers
from lexicon.convert.scorers.context import ContextScorer
from lexicon.convert.scorers.question import Question
from lexicon.script.hangul import HANGUL

_BEFORE = re.compile(f"[{HANGUL}]{{2,4}} $")
_AFTER = re.compile(f" [{HANGUL}]{{2,3}}")
_ODDS = 12.0


class ProseScorer:
    """Favours usual words, and what a longer word attests: 수력 발전, since there is 水力發電."""

    def __init__(self, scorer: ContextScorer, offers: Offers) -> None:
        self.documents, self._scorer, self._offers = scorer.documents, scorer, offers
        self._spelling = lru_cache(1 << 16)(self._first_spelling)

    def _first_spelling(self, form: str) -> str:
        entry = self._offers.entry(form)
        return entry.candidates[0].hanja if entry else ""

    def score(self, questions: Sequence[Question]) -> list[list[float]]:
        """The probabilities of each question's candidates."""
        answers = self._scorer.score(questions)
        for question, answer in zip(questions, answers):
            if len(answer) > 1 and not question.historical:
                _favour_usual(question, answer, self._attested(question))
        return answers

    def _attested(self, question: Question) -> set[str]:
        text, start, end = question.text, question.start, question.end
        form, found = text[start:end], set()
        if before := _BEFORE.search(text, max(start - 5, 0), start):
            found.add(self._spelling(before[0][:-1] + form)[start - end :])
        if after := _AFTER.match(text, end):
            for word in {after[0][1:3], after[0][1:]}:
                found.add(self._spelling(form + word)[: end - start])
        return found


def _favour_usual(question: Question, answer: list[float], attested: set[str]) -> None:
    """The scorer's modern examples are glosses, which run to rare words; prose does not."""
    odds = [
        chance * (_ODDS if offer.hanja in attested else offer.usual)
        for chance, offer in zip(answer, question.candidates)
    ]
    total = sum(odds)
    answer[:] = [each / total for each in odds]
