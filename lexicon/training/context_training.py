"""Fit the context scorer to exported records."""

from collections.abc import Callable, Iterator
from math import log
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexicon.convert.candidates.offers import Offers
from lexicon.convert.scorers.context import (
    BITS,
    UNIT,
    Calibration,
    ContextScorer,
    Features,
    Floats,
    window,
)
from lexicon.convert.spans import SpanFinder
from lexicon.training.calibration import calibrate
from lexicon.training.record_sets import RecordSet

_BATCH = 512
_RATE, _DAMPING = 0.15, 1.0
_MOST_WEIGHTS = 1_100_000


def train_context(
    records: RecordSet, finder: SpanFinder, epochs: int, progress: Callable[[str, float], None]
) -> ContextScorer:
    """The weights come from the train split, and the calibration from the validation one."""
    weights = _fitted(records.shards("train"), finder.offers, epochs, progress)
    scorer = ContextScorer(weights, Calibration({}, {}), records.keys("train", "validation"))
    progress("Calibrating", 0.0)
    scorer.calibration = calibrate(scorer, records.shards("validation"), finder)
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
    return np.asarray(np.clip(np.rint(weights / UNIT), -127, 127), np.int8)
