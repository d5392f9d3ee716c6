"""The lattice: every way in which the Hangul of some lines may be spelt.

A span is a stretch of one written word. It has an edge for each of its candidates, and the first
of those stays in Hangul. Each syllable is a span, so every word has a path through it.
"""

from collections.abc import Sequence
from itertools import compress, count

import numpy as np

from lexicon.arrays import (
    Flags,
    Floats,
    Integers,
    Keys,
    first_rows,
    hashed,
    is_syllable,
    log_sums,
    ranges,
)
from lexicon.caching import cached_property
from lexicon.convert.analysis import ENDING_TAGS, NOUN_TAGS, Analysis
from lexicon.convert.candidates.known import (
    CANDIDATE,
    LONGEST_SPELLING,
    STAYS_HANGUL,
    Candidates,
    KnownWords,
    hangul_only,
)
from lexicon.convert.candidates.offers import filed_form

LONGEST_KNOWN_WORD = 10
_NO_ODDS = -100.0
_Spans = tuple[Integers, Integers, list[bytes]]
MadeUp = tuple[int, int, str, bytes]
"""A span's start, end and form, and the rows of its made-up candidates."""


class Lattice:
    """Spans in text order, their edges, and the candidates that the edges share."""

    def __init__(
        self,
        analysis: Analysis,
        known: KnownWords,
        historical: bool,
        offered: Sequence[MadeUp] = (),
    ) -> None:
        self.analysis, self.known, self.historical = analysis, known, historical
        starts, ends, rows = _with_made_up(*_known_spans(analysis, known, historical), offered)
        order = np.lexsort((ends, starts))
        self.starts, self.ends = starts[order], ends[order]
        numbers = dict(zip(dict.fromkeys(rows), count()))
        self.span_forms = np.fromiter(map(numbers.__getitem__, rows), int, len(rows))[order]
        self.candidates: Candidates = np.frombuffer(b"".join(numbers), CANDIDATE)
        self.form_sizes = np.array([len(packed) // CANDIDATE.itemsize for packed in numbers], int)
        self.form_rows = first_rows(self.form_sizes)

        self._extents = self.starts << 32 | self.ends
        self.first_morphemes = analysis.first_morpheme[self.starts]
        self.last_morphemes = analysis.last_morpheme[self.ends - 1]
        self.opens: Flags = analysis.starts[self.first_morphemes] == self.starts
        self.closes: Flags = analysis.ends[self.last_morphemes] == self.ends

        self.sizes: Integers = np.where(self._hopeless(), 1, self.form_sizes[self.span_forms])
        self.first_edges = first_rows(self.sizes)
        self.edge_spans = np.arange(len(order)).repeat(self.sizes)
        self.edge_candidates = ranges(self.form_rows[self.span_forms], self.sizes)
        self.edge_origins = self.candidates["origin"][self.edge_candidates]

    def _hopeless(self) -> Flags:
        """The syllables for which no character is tried, since they are most of a text.

        They are those of a noun that today's dictionaries have, and in today's spelling those of
        particles and endings.
        """
        analysis, morphemes = self.analysis, self.first_morphemes
        single = self.ends - self.starts == 1
        has_sense = np.maximum.reduceat(self.candidates["level"], self.form_rows) > 0
        whole = self.opens & self.closes & (morphemes == self.last_morphemes)
        settled = np.zeros(len(analysis.tags), bool)
        settled[morphemes[whole & ~single & has_sense[self.span_forms]]] = True
        settled &= NOUN_TAGS[analysis.tags]
        if not self.historical:
            settled |= ENDING_TAGS[analysis.tags]
        return np.asarray(single & settled[morphemes])

    @cached_property
    def spellings(self) -> Keys:
        """Each candidate's code points, padded with zeros."""
        codes = np.ascontiguousarray(self.candidates["spelling"]).view(np.uint32)
        return codes.reshape(-1, LONGEST_SPELLING)

    @cached_property
    def lengths(self) -> Integers:
        """Each candidate's number of characters."""
        return np.asarray(np.count_nonzero(self.spellings, axis=1))

    @cached_property
    def first_characters(self) -> Keys:
        """Each candidate's first code point."""
        return self.spellings[:, 0]

    @cached_property
    def last_characters(self) -> Keys:
        """Each candidate's last code point."""
        return self.spellings[np.arange(len(self.lengths)), self.lengths - 1]

    @cached_property
    def keys(self) -> Keys:
        """A key for each candidate's spelling."""
        return hashed(0, *self.spellings.T[:LONGEST_KNOWN_WORD])

    @cached_property
    def converts(self) -> Flags:
        """Which edges have any Hanja."""
        return np.asarray(self.edge_origins != STAYS_HANGUL)

    @cached_property
    def sino_priors(self) -> Floats:
        """Each span's sino prior, or -1 if mixed-script text never has its form."""
        in_hanja, in_hangul = (
            np.maximum.reduceat(self.candidates[name], self.form_rows).astype(float)
            for name in ("n_hanja", "n_hangul")
        )
        seen = in_hanja + in_hangul
        return np.where(seen > 0, in_hanja / (seen + 1), -1.0).take(self.span_forms)

    def spans_at(self, starts: Integers, ends: Integers) -> Integers:
        """The span with each start and end, or -1 where there is none."""
        extents, wanted = self._extents, starts << 32 | ends
        spans = extents.searchsorted(wanted).clip(max=len(extents) - 1)
        return np.where(extents[spans] == wanted, spans, -1)

    def hanja_totals(self, scores: Floats) -> Floats:
        """For each span, the log of the sum of the odds of its edges that have Hanja."""
        return log_sums(np.where(self.converts, scores, np.float32(_NO_ODDS)), self.sizes)

    def syllables(self, edges: Integers) -> tuple[Integers, Integers, Keys]:
        """For each syllable of these edges: its edge's place among them, position and output."""
        spans = self.edge_spans[edges]
        lengths = self.ends[spans] - self.starts[spans]
        owners = np.arange(len(edges)).repeat(lengths)
        positions = ranges(self.starts[spans], lengths)
        offsets = positions - self.starts[spans][owners]
        codes = self.spellings[self.edge_candidates[edges][owners], offsets]
        return (
            owners,
            positions,
            np.where(is_syllable(codes), self.analysis.codes[positions], codes),
        )


def _known_spans(analysis: Analysis, known: KnownWords, historical: bool) -> _Spans:
    """Every syllable, every morpheme, and every other stretch that the store has Hanja for."""
    syllables = np.flatnonzero(analysis.is_hangul)
    counts = np.minimum(analysis.word_offsets[syllables] + 1, LONGEST_KNOWN_WORD)
    starts, ends = ranges(syllables + 1 - counts, counts), (syllables + 1).repeat(counts)
    morphemes = analysis.first_morpheme[starts]
    whole = (analysis.starts[morphemes] == starts) & (analysis.ends[morphemes] == ends)
    needed = whole | (ends - starts == 1)
    if not historical:  # Kiwi may take one syllable of a word for a particle, but hardly two
        in_endings = np.cumsum(ENDING_TAGS[analysis.tags[analysis.first_morpheme]])
        tried = needed | (in_endings[ends - 1] - in_endings[starts - 1] < 2)
        starts, ends, needed = starts[tried], ends[tried], needed[tried]

    text = analysis.text
    forms = [text[start:end] for start, end in zip(starts.tolist(), ends.tolist())]
    for at in np.flatnonzero(is_figure(analysis.codes[starts - 1]) & (ends - starts > 1)).tolist():
        forms[at] = filed_form(forms[at])
    rows = known.rows(forms)
    row_counts = np.fromiter(map(len, rows), int, len(rows)) // CANDIDATE.itemsize
    for at in np.flatnonzero(needed & (row_counts == 0)).tolist():
        rows[at] = hangul_only(forms[at])
    kept = needed | (row_counts > 1)
    return starts[kept], ends[kept], list(compress(rows, kept.tolist()))


def _with_made_up(
    starts: Integers, ends: Integers, rows: list[bytes], offered: Sequence[MadeUp]
) -> _Spans:
    if not offered:
        return starts, ends, rows
    spans = dict(zip(zip(starts.tolist(), ends.tolist()), rows))
    for start, end, form, made_up in offered:
        spans[start, end] = (spans.get((start, end)) or hangul_only(form)) + made_up
    starts, ends = np.array(list(spans)).T
    return starts, ends, list(spans.values())


def is_figure(codes: Keys) -> Flags:
    """Which of these code points are Arabic figures."""
    return ((codes >= ord("0")) & (codes <= ord("9"))) | (
        (codes >= ord("０")) & (codes <= ord("９"))
    )
