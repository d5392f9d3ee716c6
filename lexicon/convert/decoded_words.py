"""Turn a decoded lattice into the words that are converted, each with its other candidates.

Hanja that stand in a row are one word, and are converted whole or not at all.
"""

from collections.abc import Collection, Iterator
from operator import attrgetter

import numpy as np

from lexicon.arrays import Flags, Floats, Integers
from lexicon.convert.analysis import NOUN_TAGS, tag_set
from lexicon.convert.candidates.known import ORIGINS
from lexicon.convert.conversion import DIGITS, Choice, Option
from lexicon.convert.decoder import Decoding
from lexicon.convert.lattice import Lattice, is_figure

_NUMERAL_TAGS, _DEPENDENT_TAGS = tag_set("NR"), tag_set("NNB")
_LEAST_ODDS_OF_A_COMPOUND = 1e-3  # or a long word would have hundreds of options
_BY_PROBABILITY = attrgetter("probability")


class DecodedWords:
    """The converted words of a lattice, with a row for each."""

    def __init__(self, lattice: Lattice, probabilities: Floats, decoding: Decoding) -> None:
        self._lattice, self._probabilities, self._decoding = lattice, probabilities, decoding
        analysis = lattice.analysis
        self._output = decoding.text
        changed = decoding.output != analysis.codes
        self.starts, self.ends = (np.flatnonzero(changed[1:] != changed[:-1]) + 1).reshape(-1, 2).T

        # Each word is made of the chosen edges from its `_first_parts` up to its `_end_parts`.
        self._spans = lattice.edge_spans[decoding.edges]
        part_starts = lattice.starts[self._spans]
        self._first_parts = part_starts.searchsorted(self.starts, "right") - 1
        self._end_parts = part_starts.searchsorted(self.ends)
        # A part is as sure as its least sure syllable. A word is right if all its parts are, and
        # if the Hangul on each side of it is.
        confidence = decoding.confidence
        logs = np.log(np.minimum.reduceat(confidence, part_starts) + 1e-9)
        sums = np.concatenate([[0], np.cumsum(logs)])
        inside = np.exp(sums[self._end_parts] - sums[self._first_parts])
        self.probabilities: Floats = inside * confidence[self.starts - 1] * confidence[self.ends]

    def in_scope(self, terms: Collection[int]) -> Flags:
        """The words of two or more syllables, and affixes of longer words: 노벨賞, but not 對한.

        `terms` are the positions at which a term of the glossary or a name starts or ends.
        """
        analysis, starts, ends = self._lattice.analysis, self.starts, self.ends
        first = analysis.first_morpheme[starts]
        before, after = analysis.last_morpheme[starts - 1], analysis.first_morpheme[ends]
        is_noun = NOUN_TAGS[analysis.tags]
        follows_a_noun = is_noun[before] & (starts - analysis.starts[before] > 1)
        leads_a_noun = is_noun[after] & (analysis.ends[after] - ends > 1)
        is_affix = ~_DEPENDENT_TAGS[analysis.tags[first]] & (
            (analysis.is_hangul[starts - 1] & follows_a_noun)
            | (analysis.is_hangul[ends] & leads_a_noun)
        )
        is_term_edge = np.zeros(len(analysis.text), bool)
        is_term_edge[list(terms)] = True
        joins_a_term = is_term_edge[starts] | is_term_edge[ends]
        # What follows a figure is part of the number, unless it is a word: 2000억원, but 1920年代.
        long_morphemes = np.cumsum(analysis.ends - analysis.starts > 1)
        has_a_word = long_morphemes[analysis.last_morpheme[ends - 1]] > long_morphemes[first - 1]
        is_number = is_figure(analysis.codes[starts - 1]) & (
            ~has_a_word | _NUMERAL_TAGS[analysis.tags[first]]
        )
        return np.asarray(((ends - starts > 1) | is_affix | joins_a_term) & ~is_number)

    def choices(self, words: Integers) -> Iterator[tuple[int, Choice]]:
        """These words, each with its line. Its offsets are in that line."""
        lattice, analysis = self._lattice, self._lattice.analysis
        starts, ends = self.starts[words], self.ends[words]
        lines, wholes = analysis.line_at(starts), lattice.spans_at(starts, ends)
        priors = np.where(wholes >= 0, lattice.sino_priors[wholes], -1).tolist()
        options = _Options(lattice, self._probabilities, self._decoding.edges)
        shifts = analysis.line_starts[lines]
        parts = map(range, self._first_parts[words].tolist(), self._end_parts[words].tolist())
        rows = np.column_stack([lines, shifts, starts, ends, wholes]).tolist()
        for (line, shift, start, end, whole), of_word, probability, prior in zip(
            rows, parts, self.probabilities[words].tolist(), priors
        ):
            form, hanja = analysis.text[start:end], self._output[start:end]
            origin, odds = options.rivals(hanja, start, of_word, whole, probability)
            odds.pop(form, None)
            ranked = _ranked(Option(hanja, round(probability, DIGITS), origin), odds)
            figures = ranked[0].probability, prior if prior >= 0 else None
            yield line, Choice(start - shift, end - shift, form, hanja, *figures, ranked)


_Odds = dict[str, tuple[float, str]]
"""For each other spelling, its odds against the chosen one, and its origin."""


class _Options:
    """The rivals of the chosen edges. Lists are quicker than arrays to read one by one."""

    def __init__(self, lattice: Lattice, probabilities: Floats, edges: Integers) -> None:
        self._lattice, self._probabilities = lattice, probabilities
        self._spellings: list[str] = lattice.candidates["spelling"].tolist()
        self._origins = [ORIGINS[origin] for origin in lattice.candidates["origin"].tolist()]
        spans = lattice.edge_spans[edges]
        firsts = lattice.first_edges[spans]
        columns = (
            lattice.starts[spans],
            firsts,
            lattice.sizes[spans],
            lattice.edge_candidates[firsts],
        )
        self._parts = np.column_stack([*columns, edges - firsts]).tolist()

    def rivals(
        self, hanja: str, start: int, parts: range, whole: int, probability: float
    ) -> tuple[str, _Odds]:
        """A word's origin, and the spellings that differ from it in one part or as a whole."""
        odds: _Odds = {}
        origin = "compound"
        for part in parts:
            part_start, first_edge, size, first_row, chosen = self._parts[part]
            if len(parts) == 1:
                origin = self._origins[first_row + chosen]
            if size == 2:  # the Hangul, and the chosen edge
                continue
            chances = self._probabilities[first_edge : first_edge + size].tolist()
            # A part may have Hangul outside the word: 게임機.
            skipped, at = max(start - part_start, 0), max(part_start - start, 0)
            for rival in range(1, size):
                odd = chances[rival] / chances[chosen]
                if len(parts) == 1 or odd > _LEAST_ODDS_OF_A_COMPOUND:
                    spelling = self._spellings[first_row + rival][skipped:]
                    spelling = (hanja[:at] + spelling + hanja[at + len(spelling) :])[: len(hanja)]
                    rival_origin = self._origins[first_row + rival] if len(parts) == 1 else origin
                    odds[spelling] = odd, rival_origin
        if len(parts) > 1 and whole >= 0:
            first_edge = self._lattice.first_edges[whole]
            for edge in range(first_edge + 1, first_edge + self._lattice.sizes[whole]):
                row = self._lattice.edge_candidates[edge]
                odd = float(self._probabilities[edge]) / probability
                odds[self._spellings[row]] = odd, self._origins[row]
            origin = odds.get(hanja, (0, origin))[1]
        odds.pop(hanja, None)
        return origin, odds


def _ranked(best: Option, odds: _Odds) -> tuple[Option, ...]:
    """The options by probability. The rivals share no more than the best one leaves."""
    if not odds:
        return (best,)
    total = sum([odd for odd, _ in odds.values()]) + 1e-9
    scale = min(best.probability, (1 - best.probability) / total)
    rivals = [
        Option(spelling, min(round(odd * scale, DIGITS), best.probability), origin)
        for spelling, (odd, origin) in odds.items()
    ]
    return (best, *sorted(rivals, key=_BY_PROBABILITY, reverse=True))
