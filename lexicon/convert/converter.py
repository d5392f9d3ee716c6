"""Convert Hangul to mixed script: make a lattice, score it, decode it, and keep the sure words."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, repeat

from numpy.typing import ArrayLike

from lexicon.collector import paused
from lexicon.convert import rescoring
from lexicon.convert.batches import Batch
from lexicon.convert.conversion import Choice, Conversion
from lexicon.convert.drafting import Drafter
from lexicon.convert.pieces import Piece, analysed, batched, joined, pieces, relocated
from lexicon.convert.presets import Preset
from lexicon.convert.scorers.model_scorer import ModelScorer
from lexicon.convert.scorers.plugins import ask
from lexicon.convert.scorers.question import Question, Scorer
from lexicon.convert.settled import DocumentMemory

LOOKAHEAD = 1_000_000
"""Characters that are searched for glosses before any of them is converted."""

# A prior from fewer sightings than this does not overrule a dictionary or a gloss: 갑자, 함안군.
_ENOUGH_SIGHTINGS = 30


@dataclass(eq=False, repr=False)
class Converter:
    """One way of converting, from `Lexicon.converter`. It keeps nothing between documents."""

    drafter: Drafter
    new_memory: Callable[[], DocumentMemory]
    preset: Preset
    scorer: Scorer | None
    """What chooses the spellings in place of the model, if anything."""
    batch_size: int | None
    remake: "Callable[[], Converter] | None" = None
    """What makes it again in another process."""

    def __reduce__(self) -> tuple[object, ...]:
        return self.remake, ()

    @property
    def fitted_documents(self) -> set[int]:
        """The keys of the documents that its models were fitted to."""
        of_the_scorer = map(int, getattr(self.scorer, "documents", ()))
        return {*self.drafter.model.documents.tolist(), *of_the_scorer}

    def convert(self, text: str) -> Conversion:
        """One document in mixed script."""
        return next(self.documents([text]))

    def documents(self, texts: Iterable[str]) -> Iterator[Conversion]:
        """Convert many texts, each a document of its own."""
        for block in batched([texts] if isinstance(texts, str) else texts, LOOKAHEAD):
            for text, words in self._words_of_texts(block, self.scorer):
                yield self._conversion(text, words)

    def document(self, blocks: Iterable[str], look_ahead: bool = True) -> Iterator[Conversion]:
        """Convert one document piece by piece. A gloss holds for every use of its word."""
        memory = self.new_memory()
        for block in batched(pieces(blocks), LOOKAHEAD if look_ahead else 1):
            memory.look_ahead(block)
            yield from map(self._conversion, block, self._words(block, repeat(memory), self.scorer))

    def decode(self, batch: Batch, logits: ArrayLike) -> list[Conversion]:
        """Convert a batch's texts, with a logit for each place of its `mask` as the scorer."""
        conversions = []
        answers = batch.answers(logits)
        for (text, words), answered in zip(self._words_of_texts(batch.texts, None), answers):
            spans = [span for span, _ in answered.values()]
            asked = rescoring.spans_to_ask(words, spans)
            given = (answered[span.start, span.end][1] for _, inside in asked for span in inside)
            conversions.append(self._conversion(text, rescoring.rescored(asked, given)))
        return conversions

    def answers(self, questions: list[Question]) -> list[list[float]]:
        """The scorer's probabilities for spans that the caller has chosen."""
        model = ModelScorer(self.drafter.model, self.drafter.lattice_maker)
        if self.scorer is None:
            return model.score(questions)
        return ask(self.scorer, model.with_scores(questions), self.batch_size)

    def _words_of_texts(
        self, texts: list[str], scorer: Scorer | None
    ) -> Iterator[tuple[str, list[Choice]]]:
        cuts = [list(pieces([text])) for text in texts]
        memories = []
        for cut in cuts:
            memory = self.new_memory()
            memory.look_ahead(cut)
            memories += [memory] * len(cut)
        found = self._words(chain.from_iterable(cuts), iter(memories), scorer)
        return ((text, joined(cut, found)) for text, cut in zip(texts, cuts))

    def _words(
        self, cut: Iterable[str], memories: Iterator[DocumentMemory], scorer: Scorer | None
    ) -> Iterator[list[Choice]]:
        """The Hanja words of each piece, sure or not. A document's pieces must come in order."""
        for batch in analysed(cut):
            with paused():
                words = self.drafter.words(batch, list(islice(memories, len(batch))))
                if scorer is not None:
                    words = self._rescored(batch, words, scorer)
            yield from map(relocated, words, [piece.offsets for piece in batch])

    def _rescored(
        self, batch: list[Piece], words: list[list[Choice]], scorer: Scorer
    ) -> list[list[Choice]]:
        finder = self.drafter.lattice_maker.finder
        asked = [
            rescoring.spans_to_ask(of_piece, finder.find(piece.text, piece.morphemes))
            for piece, of_piece in zip(batch, words)
        ]
        questions = [
            rescoring.question(piece.text, word, span, self.preset.historical)
            for piece, of_piece in zip(batch, asked)
            for word, inside in of_piece
            for span in inside
        ]
        answers = iter(ask(scorer, questions, self.batch_size) if questions else ())
        return [rescoring.rescored(of_piece, answers) for of_piece in asked]

    def _conversion(self, text: str, words: list[Choice]) -> Conversion:
        return Conversion(text, list(filter(self._is_kept, words)))

    def _is_kept(self, word: Choice) -> bool:
        if rescoring.is_given(word):
            return True
        if (word.form, word.hanja) in self.drafter.user_words.blocked:
            return False
        return word.probability > self.preset.tau and not self._is_shut_out(word)

    def _is_shut_out(self, word: Choice) -> bool:
        if not self.preset.gate:
            return False
        entry = self.drafter.lattice_maker.finder.offers.entry(word.form)
        if entry is None or entry.sino_prior is None or entry.sino_prior >= self.preset.gate:
            return False
        is_attested = any(one.listed or one.glossed for one in entry.candidates)
        return entry.n_hangul >= _ENOUGH_SIGHTINGS or not is_attested
