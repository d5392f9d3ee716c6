"""Convert Hangul to mixed script: make a lattice, score it, and decode it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import starmap

import numpy as np
from numpy.typing import ArrayLike

from lexicon.collector import paused
from lexicon.convert import overruling
from lexicon.convert.arrays import Floats, Integers
from lexicon.convert.batches import Answers, Batch
from lexicon.convert.choices import Words
from lexicon.convert.conversion import Choice, Conversion
from lexicon.convert.decoder import Decoding, decode
from lexicon.convert.lattice import Lattice
from lexicon.convert.lattices import Lattices
from lexicon.convert.model.model import Model
from lexicon.convert.paths import Paths
from lexicon.convert.pieces import Piece, analysed, batched, by_text, composed, pieces, relocated
from lexicon.convert.presets import Preset
from lexicon.convert.scorers.model_scorer import ModelScorer
from lexicon.convert.scorers.plugins import ask
from lexicon.convert.scorers.question import Question, Scorer
from lexicon.convert.settled import DocumentMemory, Draft, Settled
from lexicon.convert.terms import Terms
from lexicon.reading.model import Tables

LOOKAHEAD = 1_000_000
"""Characters that are searched for glosses before any of them is converted."""

_MADE_UP_IN_A_BATCH = 24


@dataclass
class _Document:
    memory: DocumentMemory
    answers: Answers | None = None
    converted: int = 0
    """How many of its characters are done."""


@dataclass(eq=False)
class Converter:
    """One way of converting, from `Lexicon.converter`. It keeps nothing between documents."""

    lattices: Lattices = field(repr=False)
    tables: Tables = field(repr=False)
    user_words: overruling.UserWords = field(repr=False)
    model: Model = field(repr=False)
    scorer: Scorer | None
    """What shares a span among its candidates in place of the model, if anything."""
    preset: Preset
    scope: str
    glossary: Terms = field(repr=False)
    batch_size: int | None

    @property
    def fitted_documents(self) -> set[int]:
        """The keys of the documents that its models were fitted to."""
        return {*self.model.documents.tolist(), *map(int, getattr(self.scorer, "documents", ()))}

    def convert(self, text: str) -> Conversion:
        """One document in mixed script."""
        return next(self.documents([text]))

    def documents(self, texts: Iterable[str]) -> Iterator[Conversion]:
        """Convert many texts, each a document of its own."""
        for block in batched(texts, LOOKAHEAD):
            yield from self._converted(block, [None] * len(block))

    def decode(self, batch: Batch, logits: ArrayLike) -> list[Conversion]:
        """Convert a batch's texts, with a logit for each place of its `mask` as the scorer."""
        return list(self._converted(batch.texts, batch.answers(logits)))

    def _converted(
        self, texts: list[str], answers: Sequence[Answers | None]
    ) -> Iterator[Conversion]:
        documents = [_Document(self._memory(), own) for own in answers]
        for document, text in zip(documents, texts):
            document.memory.look_ahead(composed(text)[0])

        def work(batch: list[Piece], owners: list[int]) -> list[list[Choice]]:
            return self._choices(batch, [documents[owner] for owner in owners])

        return starmap(Conversion, by_text(texts, work))

    def document(self, blocks: Iterable[str], look_ahead: bool = True) -> Iterator[Conversion]:
        """Convert one document piece by piece. A gloss holds for every use of its word."""
        document = _Document(self._memory())
        for block in batched(pieces(blocks), LOOKAHEAD if look_ahead else 1):
            for text in block:
                document.memory.look_ahead(composed(text)[0])
            for batch in analysed(block):
                choices = self._choices(batch, [document] * len(batch))
                yield from map(Conversion, [piece.original for piece in batch], choices)

    def answers(self, questions: list[Question]) -> list[list[float]]:
        """The scorer's probabilities for spans that the caller has chosen."""
        own = ModelScorer(self.model, self.lattices)
        if self.scorer is None:
            return own.score(questions)
        return ask(self.scorer, own.with_scores(questions), self.batch_size)

    def _memory(self) -> DocumentMemory:
        return DocumentMemory(
            self.tables, self.lattices.finder.offers, self.glossary, self.preset.historical
        )

    @paused()
    def _choices(self, batch: list[Piece], documents: list[_Document]) -> list[list[Choice]]:
        """The converted words of each piece. The pieces of a document must come in order."""
        shifts = []
        for piece, document in zip(batch, documents):
            shifts.append(document.converted)
            document.converted += len(piece.original)
        lines, morphemes = [piece.text for piece in batch], [piece.morphemes for piece in batch]
        is_answered = documents[0].answers is not None
        is_shared_out = is_answered or self.scorer is not None
        made_up = _MADE_UP_IN_A_BATCH if is_answered else None
        lattice = self.lattices.of(lines, morphemes, self.preset.historical, made_up, is_shared_out)
        if lattice is None:
            return [[] for _ in batch]

        paths = Paths(lattice)
        scores = self.model.scores(lattice)
        scores = overruling.favoured(lattice, scores, self.user_words.odds(lattice))
        probabilities = paths.probabilities(scores)
        decoding = decode(lattice, paths, probabilities)
        drafts = _drafts(lattice, decoding)
        settled = [document.memory.settle(draft) for document, draft in zip(documents, drafts)]

        def answering(owners: Integers, questions: list[Question]) -> list[list[float]]:
            if self.scorer is not None and not is_answered:
                return ask(self.scorer, questions, self.batch_size)
            return [
                _given_answer(documents[line], shifts[line], batch[line], question)
                for line, question in zip(owners.tolist(), questions)
            ]

        drafted = probabilities
        if stretches := _stretches(lattice, settled):
            probabilities = paths.probabilities(overruling.barred(lattice, scores, stretches))
        if self.preset.gate:
            probabilities = overruling.gated(lattice, probabilities, self.preset.gate)
        if is_shared_out:
            probabilities = overruling.shared_out(lattice, probabilities, answering)
        if probabilities is not drafted:
            decoding = decode(lattice, paths, probabilities)
        choices = self._chosen(lattice, probabilities, decoding, settled)
        return [relocated(own, piece.offsets) for own, piece in zip(choices, batch)]

    def _chosen(
        self,
        lattice: Lattice,
        probabilities: Floats,
        decoding: Decoding,
        settled: list[list[Settled]],
    ) -> list[list[Choice]]:
        """For each line, what is settled, and the decoded words that are sure and in scope."""
        terms = [[stretch for stretch in own if stretch.choice] for own in settled]
        words = Words(lattice, probabilities, decoding)
        wanted = words.probabilities > self.preset.tau
        if self.scope == "words":
            wanted &= words.in_scope({at for term in _stretches(lattice, terms) for at in term})
        choices = [[term.choice for term in own if term.choice] for own in terms]
        for line, choice in words.choices(np.flatnonzero(wanted)):
            choices[line].append(choice)
        return [sorted(own, key=lambda choice: choice.start) for own in choices]


def _drafts(lattice: Lattice, decoding: Decoding) -> Iterator[Draft]:
    analysis = lattice.analysis
    output, confidence = decoding.text, decoding.confidence.tolist()
    for start, line, own in zip(analysis.line_starts.tolist(), analysis.lines, analysis.morphemes):
        end = start + len(line)
        yield Draft(line, own, output[start:end], confidence[start:end])


def _stretches(lattice: Lattice, settled: list[list[Settled]]) -> list[tuple[int, int]]:
    """What is settled in each line, as positions of the lattice."""
    return [
        (shift + start, shift + end)
        for shift, own in zip(lattice.analysis.line_starts.tolist(), settled)
        for start, end, _ in own
    ]


def _given_answer(document: _Document, shift: int, piece: Piece, question: Question) -> list[float]:
    """The answer that was given for a span. Where there is none, the model's own stands."""
    start, end = question.start, question.end
    if piece.offsets:
        start, end = piece.offsets[start], piece.offsets[end]
    given = (document.answers or {}).get((shift + start, shift + end), {})
    answer = [given.get(offer.hanja, 0.0) for offer in question.candidates]
    total = sum(answer)
    return [share / total for share in answer] if total else np.exp(question.scores).tolist()
