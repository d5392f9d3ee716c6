"""The spans of some texts as padded arrays, for a scorer that runs on a GPU."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike, NDArray

from lexicon.convert.candidates.offers import Offer, Offers, filed_form
from lexicon.convert.spans import Span
from lexicon.errors import LexiconError

NO_ID = -1
Answers = dict[tuple[int, int], tuple[Span, list[float]]]
"""The spans of one text by start and end, each with its candidates' probabilities."""


@dataclass(frozen=True, eq=False)
class Batch:
    """A row for each span, and a column for each of its candidates, the likeliest first."""

    texts: list[str] = field(repr=False)
    text_ids: NDArray[np.int64]
    """The place in `texts` of each span's text."""
    starts: NDArray[np.int64]
    ends: NDArray[np.int64]
    form_ids: NDArray[np.int64]
    """-1 for a form that the store lacks."""
    candidate_ids: NDArray[np.int64]
    """-1 for a made-up candidate, and for padding."""
    mask: NDArray[np.bool_]
    """True for a candidate, and false for padding."""
    log_priors: NDArray[np.float32]
    """Minus infinity for padding."""
    codepoints: NDArray[np.int32]
    """Each candidate's characters, along a third axis that is padded with zeros."""
    _spans: list[Span] = field(repr=False)

    def __len__(self) -> int:
        return len(self.starts)

    def answers(self, logits: ArrayLike) -> list[Answers]:
        """A softmax over each row of the logits, by text."""
        scores = np.asarray(logits, np.float64)
        if scores.shape != self.mask.shape:
            raise LexiconError(f"The logits have the shape {scores.shape}, not {self.mask.shape}.")
        scores = np.where(self.mask, scores, -np.inf)
        if not (scores < np.inf).all():
            raise LexiconError("A candidate's logit may not be NaN or infinitely high.")
        # A row whose logits are all minus infinity gives no candidate a chance.
        odds = np.exp(scores - scores.max(1, keepdims=True, initial=np.finfo(float).min))
        shares = odds / odds.sum(1, keepdims=True).clip(min=1)
        answers: list[Answers] = [{} for _ in self.texts]
        for text, span, row in zip(self.text_ids.tolist(), self._spans, shares.tolist()):
            offers = _likeliest(span, len(span.candidates))
            padded = (row + [0.0] * len(offers))[: len(offers)]
            answers[text][span.start, span.end] = replace(span, candidates=tuple(offers)), padded
        return answers


def new_batch(
    offers: Offers, texts: list[str], spans: Sequence[list[Span]], max_candidates: int
) -> Batch:
    """The arrays of each text's spans."""
    if max_candidates < 1:
        raise LexiconError("A batch needs room for at least 1 candidate.")
    flat = list(chain.from_iterable(spans))
    # Spans of one word share their tuple of candidates, so each such tuple is laid out once.
    distinct = {id(span.candidates): span for span in flat}
    numbers = {key: number for number, key in enumerate(distinct)}
    rows = np.array([numbers[id(span.candidates)] for span in flat], np.int64)
    kept = [_likeliest(span, max_candidates) for span in distinct.values()]
    ids = [_ids(offers, span.form, best) for span, best in zip(distinct.values(), kept)]

    sizes = np.array(list(map(len, kept)), np.int64)
    mask = np.arange(sizes.max(initial=1)) < sizes[:, None]
    spellings = np.array([offer.hanja for offer in chain.from_iterable(kept)], str)
    padded = np.zeros(mask.shape, spellings.dtype)
    candidate_ids = np.full(mask.shape, NO_ID)
    log_priors = np.full(mask.shape, -np.inf, np.float32)
    padded[mask] = spellings
    candidate_ids[mask] = [candidate_id for _, of_span in ids for candidate_id in of_span]
    log_priors[mask] = np.log([offer.share + 1e-9 for offer in chain.from_iterable(kept)])
    return Batch(
        texts=texts,
        text_ids=np.arange(len(texts)).repeat(list(map(len, spans))),
        starts=np.array([span.start for span in flat], np.int64),
        ends=np.array([span.end for span in flat], np.int64),
        form_ids=np.array([form_id for form_id, _ in ids], np.int64)[rows],
        candidate_ids=candidate_ids[rows],
        mask=mask[rows],
        log_priors=log_priors[rows],
        codepoints=padded[:, :, None].view(np.int32)[rows],
        _spans=flat,
    )


def _likeliest(span: Span, most: int) -> list[Offer]:
    return sorted(span.candidates, key=lambda offer: -offer.share)[:most]


def _ids(offers: Offers, form: str, candidates: list[Offer]) -> tuple[int, list[int]]:
    stored = {offer.hanja for offer in candidates if offer.origin == "lexicon"}
    for filed in (form, filed_form(form)) if stored else ():
        entry = offers.entry(filed)
        ids = {one.hanja: one.candidate_id for one in entry.candidates} if entry else {}
        if entry and entry.form_id is not None and stored <= ids.keys():
            return entry.form_id, [ids.get(offer.hanja, NO_ID) for offer in candidates]
    return NO_ID, [NO_ID] * len(candidates)
