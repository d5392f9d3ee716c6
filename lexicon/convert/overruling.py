"""How the user's own evidence, gate and scorer change what the model makes of a lattice."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

import numpy as np

from lexicon.convert.analysis import word_key
from lexicon.convert.arrays import Floats, Integers, ranges
from lexicon.convert.candidates.known import ORIGINS
from lexicon.convert.candidates.offers import Offer
from lexicon.convert.lattice import Lattice
from lexicon.convert.model.meaning import REACH
from lexicon.convert.morphemes import analyse
from lexicon.convert.scorers.question import Question
from lexicon.db.reader import Store

_BARRED = 1000.0
_PINNED = 2
# Log odds: for a pin, and for each word of a user's definition or example that stands nearby.
_PIN_ODDS, _CUE_ODDS = 20.0, 5.0
_MOST_CUES, _MOST_EXAMPLES = 2, 20
_CUE = re.compile(r"..+/(?:NNG|NNP|XR|VV|VA)")
# A prior from fewer sightings than this does not overrule a dictionary or a gloss: 갑자, 함안군.
_ENOUGH_SIGHTINGS = 30
_WORTH_ASKING = 0.01

Answering = Callable[[Integers, list[Question]], Sequence[Sequence[float]]]
"""Given the line of each question, and the questions, it gives their candidates' probabilities."""


class UserWords:
    """The pins and the senses of the user's own lists, which count with no training."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._cues = lru_cache(1 << 14)(self._read_cues)

    def _read_cues(self, form: str, hanja: str) -> list[int]:
        """The content words of a spelling's definitions and examples."""
        texts = [
            text
            for sense in self._store.senses(form)
            if sense.hanja == hanja
            for text in (sense.definition, *sense.examples[:_MOST_EXAMPLES])
            if text
        ]
        words = {morpheme[4] for morphemes in analyse(texts) for morpheme in morphemes}
        return [word_key(word) for word in words if _CUE.match(word) and not word.startswith(form)]

    def odds(self, lattice: Lattice) -> Floats:
        """What they add to each edge's log odds against its homophones."""
        analysis, rows = lattice.analysis, lattice.candidates
        listing = rows["user"][lattice.edge_candidates]
        odds = np.where(listing == _PINNED, _PIN_ODDS, 0).astype(np.float32)
        edges = np.flatnonzero((listing > 0) & (lattice.sizes[lattice.edge_spans] > 2))
        spans = lattice.edge_spans[edges]
        first, last = lattice.first_morphemes[spans], lattice.last_morphemes[spans]
        around = analysis.words[analysis.content_around(first, last, REACH)].tolist()
        for edge, span, words in zip(edges, spans, around):
            form = analysis.text[lattice.starts[span] : lattice.ends[span]]
            cues = self._cues(form, str(rows["spelling"][lattice.edge_candidates[edge]]))
            odds[edge] += _CUE_ODDS * min(len(set(words).intersection(cues)), _MOST_CUES)
        return odds


def favoured(lattice: Lattice, scores: Floats, odds: Floats) -> Floats:
    """The scores with these odds added, but each span as likely to be in Hanja as it was."""
    if not odds.any():
        return scores
    before, after = (lattice.hanja_totals(own) for own in (scores, scores + odds))
    return scores + odds + (before - after).repeat(lattice.sizes) * lattice.converts


def barred(lattice: Lattice, scores: Floats, stretches: Iterable[tuple[int, int]]) -> Floats:
    """The scores with which these stretches stay in Hangul, a syllable at a time."""
    taken = np.zeros(len(lattice.analysis.text), int)
    for start, end in stretches:
        taken[start:end] = 1
    sums = np.concatenate([[0], np.cumsum(taken)])
    touches = sums[lattice.ends] > sums[lattice.starts]
    return scores - np.float32(_BARRED) * (touches[lattice.edge_spans] & lattice.converts)


def gated(lattice: Lattice, probabilities: Floats, least_prior: float) -> Floats:
    """The probabilities with which each span under the sino prior stays in Hangul."""
    rows = lattice.candidates
    is_attested = np.maximum.reduceat(rows["listed"] + rows["glossed"], lattice.form_rows) > 0
    sightings = np.maximum.reduceat(rows["n_hangul"], lattice.form_rows)
    is_spared = (is_attested & (sightings < _ENOUGH_SIGHTINGS))[lattice.span_forms]
    is_shut = (lattice.sino_priors >= 0) & (lattice.sino_priors < least_prior) & ~is_spared
    kept = ~(is_shut[lattice.edge_spans] & lattice.converts)
    return _rest_to_hangul(lattice, probabilities, probabilities * kept)


def shared_out(lattice: Lattice, probabilities: Floats, answering: Answering) -> Floats:
    """The probabilities once a scorer has shared each span's chance of Hanja among its edges."""
    in_hanja = np.add.reduceat(probabilities * lattice.converts, lattice.first_edges)
    spans = np.flatnonzero(in_hanja > _WORTH_ASKING)
    if not len(spans):
        return probabilities
    sizes = lattice.sizes[spans] - 1
    edges, totals = ranges(lattice.first_edges[spans] + 1, sizes), in_hanja[spans].repeat(sizes)
    scores = iter(np.log(probabilities[edges] / totals + 1e-12).tolist())
    analysis, offers = lattice.analysis, lru_cache(None)(lambda form: _offers(lattice, form))
    lines = analysis.line_at(lattice.starts[spans])
    shifts = analysis.line_starts[lines]
    columns = (lines, lattice.starts[spans] - shifts, lattice.ends[spans] - shifts)
    questions = [
        Question(
            analysis.lines[line],
            start,
            end,
            offers(form),
            lattice.historical,
            tuple([next(scores) for _ in offers(form)]),
        )
        for line, start, end, form in np.column_stack(
            [*columns, lattice.span_forms[spans]]
        ).tolist()
    ]
    shared = probabilities.copy()
    shared[edges] = totals * [share for answer in answering(lines, questions) for share in answer]
    return _rest_to_hangul(lattice, probabilities, shared)


def _offers(lattice: Lattice, form: int) -> tuple[Offer, ...]:
    first = lattice.form_rows[form]
    rows = lattice.candidates[first + 1 : first + lattice.form_sizes[form]]
    shares = (rows["share"] + 1e-9) / (rows["share"] + 1e-9).sum()
    fields = rows[["spelling", "origin", "historical_count", "glossed", "fit"]].tolist()
    return tuple(
        Offer(hanja, ORIGINS[origin], share, int(mined), int(glossed), fit)
        for (hanja, origin, mined, glossed, fit), share in zip(fields, shares.tolist())
    )


def _rest_to_hangul(lattice: Lattice, before: Floats, after: Floats) -> Floats:
    after[lattice.first_edges] += np.add.reduceat(before - after, lattice.first_edges).clip(min=0)
    return after
