"""The pins, counts, senses and blocks of the user's own lists, which count with no training."""

import re
from functools import lru_cache
from math import log1p

import numpy as np

from lexicon.arrays import Floats
from lexicon.convert.analysis import word_key
from lexicon.convert.lattice import Lattice
from lexicon.convert.model.meaning import REACH
from lexicon.convert.morphemes import analyse
from lexicon.db.form_evidence import blocked_pairs, counts_by_list
from lexicon.db.store import Store

_PINNED = 2  # the store's `user` for a pin
# Log odds: for a pin, and for each word of a user's definition or example that stands nearby.
_PIN_ODDS, _CUE_ODDS = 20.0, 5.0
# The model trusts many kinds of evidence that agree in its training, so one count that is out of
# line with the rest moves it less than half as far as it should. This share of the way is added.
_COUNT_WEIGHT = 0.6
_MOST_CUES, _MOST_EXAMPLES = 2, 20
_CUE = re.compile(r"..+/(?:NNG|NNP|XR|VV|VA)")


class UserWords:
    """What one store has from its user."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.blocked = blocked_pairs(store)
        self._cues = lru_cache(1 << 14)(self._read_cues)
        self._counted = lru_cache(1 << 14)(self._counted_odds)
        lists = {source.name for source in store.sources() if source.location != "embedded"}
        self._lists = [label for label in store.labels if label.source in lists]

    def _counted_odds(self, form: str, hanja: str, other_uses: float, historical: bool) -> float:
        """How far the counts in the user's lists raise a spelling above its uses elsewhere."""
        counts = counts_by_list(self._store, form, hanja)
        eras = (None, "historical" if historical else "modern")
        listed = [(label, counts.pop(label.name, 0)) for label in self._lists]
        added = sum(label.weight * uses for label, uses in listed if label.era in eras)
        return _COUNT_WEIGHT * log1p(added / (other_uses + sum(counts.values()) + 1))

    def _read_cues(self, form: str, hanja: str) -> list[int]:
        """The content words of a spelling's definitions and examples."""
        texts = [
            text
            for sense in self._store.senses(form)
            if sense.hanja == hanja
            for text in (sense.definition, *sense.examples[:_MOST_EXAMPLES])
            if text
        ]
        words = {morpheme.word for morphemes in analyse(texts) for morpheme in morphemes}
        return [word_key(word) for word in words if _CUE.match(word) and not word.startswith(form)]

    def favoured(self, lattice: Lattice, scores: Floats) -> Floats:
        """The scores with the user's words favoured, but each span as likely to be in Hanja."""
        if not lattice.candidates["user"].any() or not (odds := self._odds(lattice)).any():
            return scores
        before, after = lattice.hanja_totals(scores), lattice.hanja_totals(scores + odds)
        return np.asarray(scores + odds + (before - after).repeat(lattice.sizes) * lattice.converts)

    def _odds(self, lattice: Lattice) -> Floats:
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
            row = rows[lattice.edge_candidates[edge]]
            hanja = str(row["spelling"])
            cues = set(words).intersection(self._cues(form, hanja))
            odds[edge] += _CUE_ODDS * min(len(cues), _MOST_CUES)
            if row["surveyed"]:
                uses = float(row["historical_count" if lattice.historical else "modern_count"])
                odds[edge] += self._counted(form, hanja, uses, lattice.historical)
        return odds
