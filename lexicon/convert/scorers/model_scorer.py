"""The conversion model as a scorer, for spans that a caller has chosen."""

from collections.abc import Sequence
from math import log

import numpy as np
from msgspec.structs import replace

from lexicon.arrays import softmax
from lexicon.convert.lattice import Lattice
from lexicon.convert.lattice_maker import LatticeMaker
from lexicon.convert.model.scoring import Model
from lexicon.convert.pieces import LONGEST_PIECE, analysed
from lexicon.convert.scorers.question import Question

_UNLISTED = -12.0  # how far a candidate that the lattice lacks is behind the best that it has


class ModelScorer:
    """It shares each question among the candidates asked about, as conversion would."""

    def __init__(self, model: Model, lattice_maker: LatticeMaker) -> None:
        self._model, self._lattice_maker = model, lattice_maker

    def with_scores(self, questions: Sequence[Question]) -> list[Question]:
        """The questions with the model's log probabilities in them."""
        return [
            replace(question, scores=tuple(log(chance + 1e-12) for chance in answer))
            for question, answer in zip(questions, self.score(questions))
        ]

    def score(self, questions: Sequence[Question]) -> list[list[float]]:
        """The probabilities of each question's candidates."""
        answers = [question.priors() for question in questions]
        for historical in {question.historical for question in questions}:
            asked: dict[str, list[tuple[int, int]]] = {}
            for number, question in enumerate(questions):
                if question.historical == historical and len(question.candidates) > 1:
                    # A long text is cut down to the part around the span.
                    shift = max(question.end - LONGEST_PIECE // 2, 0)
                    shift *= len(question.text) > LONGEST_PIECE
                    line = question.text[shift : shift + LONGEST_PIECE]
                    asked.setdefault(line, []).append((number, shift))
            for batch in analysed(asked):
                lines, morphemes = [one.text for one in batch], [one.morphemes for one in batch]
                if not (lattice := self._lattice_maker.of(lines, morphemes, historical)):
                    continue
                scores = _SpanScores(lattice, self._model)
                for piece, line_start in zip(batch, lattice.analysis.line_starts.tolist()):
                    for number, shift in asked[piece.original] if piece.offsets is None else ():
                        answers[number] = scores.answer(questions[number], line_start - shift)
        return answers


class _SpanScores:
    def __init__(self, lattice: Lattice, model: Model) -> None:
        self._lattice, self._scores = lattice, model.scores(lattice).tolist()
        self._spellings = lattice.candidates["spelling"][lattice.edge_candidates]

    def answer(self, question: Question, shift: int) -> list[float]:
        start, end = np.array([[question.start], [question.end]]) + shift
        if (span := self._lattice.spans_at(start, end)[0]) < 0:
            return question.priors()
        first = self._lattice.first_edges[span]
        edges = slice(first, first + self._lattice.sizes[span])
        known = dict(zip(self._spellings[edges].tolist(), self._scores[edges]))
        listed = [known[offer.hanja] for offer in question.candidates if offer.hanja in known]
        if not listed:
            return question.priors()
        scores = [known.get(offer.hanja, max(listed) + _UNLISTED) for offer in question.candidates]
        return list(softmax(np.array(scores), np.array([len(scores)])).tolist())
