"""Turn a decoded lattice into the words that are converted, each with its other candidates.

Hanja that stand in a row are one word, and are converted whole or not at all.
"""

from collections.abc import Collection, Iterator
from operator import attrgetter

import numpy as np

from lexicon.convert.analysis import NOUN_TAGS, tag_set
from lexicon.convert.arrays import Flags, Floats, Integers
from lexicon.convert.candidates.known import ORIGINS
from lexicon.convert.conversion import Choice, Option
from lexicon.convert.decoder import Decoding
from lexicon.convert.lattice import Lattice, is_figure

_NUMERAL_TAGS, _DEPENDENT_TAGS = tag_set("NR"), tag_set("NNB")
_DIGITS = 4  # of a probability
_BY_PROBABILITY = attrgetter("probability")


class Words:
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
        own = analysis.first_morpheme[starts]
        before, after = analysis.last_morpheme[starts - 1], analysis.first_morpheme[ends]
        is_noun = NOUN_TAGS[analysis.tags]
        follows_a_noun = is_noun[before] & (starts - analysis.starts[before] > 1)
        leads_a_noun = is_noun[after] & (analysis.ends[after] - ends > 1)
        is_affix = ~_DEPENDENT_TAGS[analysis.tags[own]] & (
            (analysis.is_hangul[starts - 1] & follows_a_noun)
            | (analysis.is_hangul[ends] & leads_a_noun)
        )
        joins_a_term = np.isin(starts, list(terms)) | np.isin(ends, list(terms))
        # What a figure goes on with is part of the number: 2000억원, 3명분.
        all_single = self._end_parts - self._first_parts == ends - starts
        is_number = is_figure(analysis.codes[starts - 1]) & (
            all_single | _NUMERAL_TAGS[analysis.tags[own]]
        )
        return np.asarray(((ends - starts > 1) | is_affix | joins_a_term) & ~is_number)

    def choices(self, words: Integers) -> Iterator[tuple[int, Choice]]:
        """These words, each with its line. Its offsets are in that line."""
        lattice, analysis = self._lattice, self._lattice.analysis
        lines = analysis.line_at(self.starts[words])
        options = _Options(lattice, self._probabilities, self._decoding.edges)
        columns = (self.starts, self.ends, self._first_parts, self._end_parts, self.probabilities)
        rows = zip(*(column[words].tolist() for column in columns))
        for line, shift, row in zip(lines.tolist(), analysis.line_starts[lines].tolist(), rows):
            start, end, first_part, end_part, probability = row
            form, hanja = analysis.text[start:end], self._output[start:end]
            parts = range(first_part, end_part)
            own = options.of_word(form, hanja, start, parts, probability)
            prior = options.sino_prior(first_part) if len(parts) == 1 else None
            yield (
                line,
                Choice(start - shift, end - shift, form, hanja, own[0].probability, prior, own),
            )


class _Options:
    """The chosen edges and their rivals, as lists, which are quicker to read one by one."""

    def __init__(self, lattice: Lattice, probabilities: Floats, edges: Integers) -> None:
        spans, rows = lattice.edge_spans[edges], lattice.candidates
        self._spellings: list[str] = rows["spelling"].tolist()
        self._origins = [ORIGINS[origin] for origin in rows["origin"].tolist()]
        self._probabilities = probabilities
        self._parts = np.column_stack(
            [
                lattice.starts[spans],
                lattice.first_edges[spans],
                lattice.sizes[spans],
                lattice.edge_candidates[lattice.first_edges[spans]],
                edges - lattice.first_edges[spans],
            ]
        ).tolist()
        self._priors = lattice.sino_priors[spans].tolist()

    def sino_prior(self, part: int) -> float | None:
        prior: float = self._priors[part]
        return prior if prior >= 0 else None

    def of_word(
        self, form: str, hanja: str, start: int, parts: range, probability: float
    ) -> tuple[Option, ...]:
        """The word as it is spelt, then each spelling that differs from it in one part."""
        odds: dict[str, tuple[float, str]] = {}
        origin = "compound"
        for part in parts:
            part_start, first_edge, size, first_row, chosen = self._parts[part]
            if len(parts) == 1:
                origin = self._origins[first_row + chosen]
            if size == 2:  # the Hangul, and the chosen edge
                continue
            chances = self._probabilities[first_edge : first_edge + size].tolist()
            offset = part_start - start
            for rival in range(1, size):
                spelling = self._spellings[first_row + rival]
                if offset < 0:  # the part has Hangul before the word: 게임機
                    spelling = spelling[-offset:]
                at = max(offset, 0)
                whole = (hanja[:at] + spelling + hanja[at + len(spelling) :])[: len(hanja)]
                own = self._origins[first_row + rival] if len(parts) == 1 else origin
                odds[whole] = chances[rival] / chances[chosen], own
        odds.pop(hanja, None)
        odds.pop(form, None)
        best = Option(hanja, round(probability, _DIGITS), origin)
        if not odds:
            return (best,)
        scale = min(
            probability, (1 - probability) / (sum([odd for odd, _ in odds.values()]) + 1e-9)
        )
        others = [
            Option(spelling, round(min(odd * scale, probability), _DIGITS), own)
            for spelling, (odd, own) in odds.items()
        ]
        return (best, *sorted(others, key=_BY_PROBABILITY, reverse=True))
