"""Fit the context scorer: its weights on the train split, its calibration on the validation one."""

from collections.abc import Callable, Iterator
from math import log
from operator import ne
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.optimize import minimize

from lexicon.convert.boundaries import NOUNS
from lexicon.convert.context import (
    BITS,
    UNIT,
    Calibration,
    ContextScorer,
    Features,
    Floats,
    starter_scorer,
    window,
)
from lexicon.convert.gate import Gate
from lexicon.convert.offers import Offers
from lexicon.convert.pieces import analysed
from lexicon.convert.record_sets import RecordSet
from lexicon.convert.scorers import Question
from lexicon.convert.spans import Span, SpanFinder
from lexicon.softmax import Choice, fit

_BATCH = 512
_RATE, _DAMPING = 0.15, 1.0
_MOST_WEIGHTS = 1_100_000
_MOST_SENTENCES, _LEAST_SENTENCES = 40_000, 1000


def train_context(
    records: RecordSet, finder: SpanFinder, epochs: int, progress: Callable[[str, float], None]
) -> ContextScorer:
    """With too small a validation split for an era, the starter's calibration of it is kept."""
    weights = _fitted(records.shards("train"), finder.offers, epochs, progress)
    scorer = ContextScorer(weights, Calibration({}, {}), records.keys("train", "validation"))
    progress("Calibrating", 0.0)
    questions, choices = _held_out(records.shards("validation"), finder)
    for era in ("historical", "modern"):
        if (
            len(questions[era]) >= _LEAST_SENTENCES
            and len(choices["historical"]) >= _LEAST_SENTENCES
        ):
            blend, gate = _blend(scorer, questions[era]), fit(choices[era], 2.0, 80)
        else:
            starter = starter_scorer().calibration
            blend, gate = starter.blend[era], starter.gates[era]
        scorer.calibration.blend[era], scorer.calibration.gates[era] = blend, gate
    return scorer


def _batches(path: Path, offers: Offers, seed: int) -> Iterator[tuple[Features, Floats, list[int]]]:
    """Shuffled records of a real choice: their features, log priors and right answers."""
    columns = ("text", "start", "end", "form", "gold", "candidates", "glossed")
    rows = pl.scan_parquet(path, glob=False).select(columns)
    rows = rows.filter(pl.col("candidates").list.len() > 1, pl.col("gold") != pl.col("form"))
    for batch in rows.collect().sample(fraction=1, shuffle=True, seed=seed).iter_slices(_BATCH):
        windows, options, priors, answers = [], [], list[float](), []
        for text, start, end, form, gold, candidates, glossed in batch.iter_rows():
            seen = {
                offer: offer.glossed if glossed else offer.mined
                for offer in offers.known(form)
                if offer.hanja in candidates and (glossed or offer.mined or offer.hanja == gold)
            }
            names = [offer.hanja for offer in seen]
            if len(names) < 2 or gold not in names:
                continue
            # Each era has its own prior, so the weights learn only what the context adds.
            # The store counted this very use, which a prior at run time will not have.
            for offer, count in seen.items():
                priors.append(log(max(count - (offer.hanja == gold), 0) + offer.share + 1e-6))
            answers.append(names.index(gold))
            windows.append(window(text, start, end))
            options.append(names)
        if windows:
            yield Features(windows, list(options)), np.array(priors, np.float32), answers


def _fitted(
    shards: list[Path], offers: Offers, epochs: int, progress: Callable[[str, float], None]
) -> NDArray[np.int8]:
    """AdaGrad, and then only the weights that matter most."""
    weights, squares = np.zeros(1 << BITS, np.float32), np.zeros(1 << BITS, np.float32)
    for step, path in enumerate(shards * epochs):
        progress("Fitting", step / (len(shards) * epochs))
        for features, priors, answers in _batches(path, offers, step):
            errors = features.softmax(priors + weights[features.places].sum(1))
            errors[features.starts + answers] -= 1
            places = features.places[felt := np.abs(errors) > 0.01]
            gradient, places = errors[felt].repeat(places.shape[1]), places.ravel()
            np.add.at(squares, places, gradient**2)
            np.subtract.at(weights, places, _RATE * gradient / np.sqrt(squares[places] + _DAMPING))
            weights[0] = 0
    worth = np.abs(weights) * np.sqrt(squares)
    weights[worth < np.partition(worth, -_MOST_WEIGHTS)[-_MOST_WEIGHTS]] = 0
    return np.clip(np.rint(weights / UNIT), -127, 127).astype(np.int8)


_Answered = list[tuple[Question, int]]


def _held_out(
    shards: list[Path], finder: SpanFinder
) -> tuple[dict[str, _Answered], dict[str, list[Choice]]]:
    """For each era, the spans of the validation sentences as questions and as cases for the gate."""
    questions: dict[str, _Answered] = {"historical": [], "modern": []}
    choices: dict[str, list[Choice]] = {"historical": [], "modern": []}
    if not shards:
        return questions, choices
    sentences = (
        pl.scan_parquet(shards, glob=False)
        .select("text", "mixed", "glossed")
        .unique(maintain_order=True)
        .collect()
    )
    sentences = sentences.gather_every(len(sentences) // _MOST_SENTENCES + 1)
    rows = sentences.rows()
    # Newspapers were hardly spaced, so some sentences are also learnt without their spaces.
    rows += [(*_unspaced(text, mixed), False) for text, mixed, glossed in rows[::2] if not glossed]
    gates = {era: Gate(finder.offers, {}, era == "historical") for era in choices}
    pieces = (piece for batch in analysed(row[0] for row in rows) for piece in batch)
    for piece, (text, mixed, glossed) in zip(pieces, rows):
        spans = finder.find(text, piece.morphemes) if piece.offsets is None else []
        if glossed:  # outside its glosses, such a sentence says nothing
            spans = [s for s in spans if all(map(ne, mixed[s.start : s.end], s.form))]
        answers = []
        for span in spans:
            names, written = [o.hanja for o in span.candidates], mixed[span.start : span.end]
            answers.append(written in names)
            if written in names and len(names) > 1:
                question = Question(text, span.start, span.end, span.candidates, not glossed)
                era = "modern" if glossed else "historical"
                questions[era].append((question, names.index(written)))
        for era in ("modern",) if glossed else choices:
            choices[era] += [
                ([[], features], answer)
                for span, features, answer in zip(spans, gates[era].features(text, spans), answers)
                if era == "historical" or not _left_by_choice(span, mixed)
            ]
    return questions, choices


def _unspaced(text: str, mixed: str) -> tuple[str, str]:
    kept = [at for at, char in enumerate(text) if char != " "]
    return "".join(text[at] for at in kept), "".join(mixed[at] for at in kept)


def _left_by_choice(span: Span, mixed: str) -> bool:
    """A Sino-Korean word that its writer put in Hangul is no lesson for modern text: 학교."""
    whole_nouns = all(tag in NOUNS for tag in span.tags.split("+"))
    return (
        whole_nouns and mixed[span.start : span.end] == span.form and (span.sino_prior or 0) > 0.15
    )


def _blend(scorer: ContextScorer, answered: _Answered) -> tuple[float, float]:
    features, context, priors = scorer.terms([question for question, _ in answered])
    answers = features.starts + [answer for _, answer in answered]

    def loss(says: NDArray[np.float64]) -> float:
        shares = features.softmax((says[0] * context + says[1] * priors).astype(np.float32))
        return float(-np.log(shares[answers] + 1e-12).mean())

    best = minimize(loss, [1.0, 1.0], method="Nelder-Mead").x
    return round(float(best[0]), 2), round(float(best[1]), 2)
