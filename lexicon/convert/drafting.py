"""The model's pass over some lines: from their lattice to their Hanja words."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lexicon.arrays import Floats
from lexicon.convert.conversion import Choice
from lexicon.convert.decoded_words import DecodedWords
from lexicon.convert.decoder import Decoding, decode
from lexicon.convert.draft import Draft
from lexicon.convert.lattice import Lattice
from lexicon.convert.lattice_maker import LatticeMaker
from lexicon.convert.lattice_paths import Paths
from lexicon.convert.model.scoring import Model
from lexicon.convert.pieces import Piece
from lexicon.convert.settled import DocumentMemory, Settled
from lexicon.convert.user_evidence import UserWords

_BARRED = 1000.0  # log odds that no path recovers from
# The model is calibrated on text like its own, and errs more on any other. Softer scores bring more
# of those errors under the line of doubt.
_MODERN_SOFTENING = np.float32(0.85)


@dataclass(eq=False)
class Drafter:
    """A model with the store that it reads, for one era and one scope."""

    lattice_maker: LatticeMaker
    user_words: UserWords
    model: Model
    historical: bool
    scope: str

    def words(self, batch: list[Piece], memories: list[DocumentMemory]) -> list[list[Choice]]:
        """Each piece's words in scope, however unsure, with what its document settles."""
        lines, morphemes = [piece.text for piece in batch], [piece.morphemes for piece in batch]
        lattice = self.lattice_maker.of(lines, morphemes, self.historical)
        if lattice is None:
            return [[] for _ in batch]
        paths = Paths(lattice)
        scores = self.model.scores(lattice) * (1 if self.historical else _MODERN_SOFTENING)
        scores = self.user_words.favoured(lattice, scores)
        probabilities = paths.probabilities(scores)
        decoding = decode(lattice, paths, probabilities)

        drafts = _drafts(lattice, decoding)
        settled = [memory.settle(draft) for memory, draft in zip(memories, drafts)]
        if stretches := _stretches(lattice, settled):  # the rest is decoded again around them
            probabilities = paths.probabilities(_barred(lattice, scores, stretches))
            decoding = decode(lattice, paths, probabilities)

        terms = [[stretch for stretch in of_line if stretch.choice] for of_line in settled]
        decoded = DecodedWords(lattice, probabilities, decoding)
        wanted = np.arange(len(decoded.starts))
        if self.scope == "words":
            term_edges = {at for stretch in _stretches(lattice, terms) for at in stretch}
            wanted = wanted[decoded.in_scope(term_edges)]
        words = [[term.choice for term in of_line if term.choice] for of_line in terms]
        for line, word in decoded.choices(wanted):
            words[line].append(word)
        return [sorted(of_line, key=lambda word: word.start) for of_line in words]


def _drafts(lattice: Lattice, decoding: Decoding) -> Iterator[Draft]:
    analysis = lattice.analysis
    output, confidence = decoding.text, decoding.confidence.tolist()
    rows = zip(analysis.line_starts.tolist(), analysis.lines, analysis.morphemes)
    for start, line, morphemes in rows:
        end = start + len(line)
        yield Draft(line, morphemes, output[start:end], confidence[start:end])


def _stretches(lattice: Lattice, settled: list[list[Settled]]) -> list[tuple[int, int]]:
    """What is settled in each line, as positions of the lattice."""
    return [
        (shift + start, shift + end)
        for shift, of_line in zip(lattice.analysis.line_starts.tolist(), settled)
        for start, end, _ in of_line
    ]


def _barred(lattice: Lattice, scores: Floats, stretches: list[tuple[int, int]]) -> Floats:
    """The scores with which these stretches stay in Hangul."""
    taken = np.zeros(len(lattice.analysis.text), int)
    for start, end in stretches:
        taken[start:end] = 1
    sums = np.concatenate([[0], np.cumsum(taken)])
    touches = sums[lattice.ends] > sums[lattice.starts]
    return np.asarray(
        scores - np.float32(_BARRED) * (touches[lattice.edge_spans] & lattice.converts)
    )
