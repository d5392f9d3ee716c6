"""Turn counts into measures, and compare two systems."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicon.evaluation.tally import Counts, Tally
from lexicon.evaluation.word_kinds import WORD_KINDS

MEASURES = {
    "wrong_words": ("wrong_words", "converted_words"),
    "right_words": ("right_words", "expected_words"),
    "doubtful_words": ("doubtful_words", "rated_words"),
    "errors_in_doubt": ("doubtful_errors", "rated_errors"),
    "candidate_recall": ("offered", "ranked_answers"),
    "recall_at_1": ("first", "ranked_answers"),
    "recall_at_5": ("top_five", "ranked_answers"),
    "mrr": ("reciprocal_millionths", "answer_millionths"),
    "candidates_per_character": ("candidates", "characters"),
    "ambiguous_accuracy": ("ambiguous_right", "ambiguous"),
    "ambiguous_baseline": ("ambiguous_frequent", "ambiguous"),
    "hard_accuracy": ("hard_right", "hard"),
    "hard_baseline": ("hard_frequent", "hard"),
    "precision": ("hits", "runs"),
    "recall": ("hits", "mixed_answers"),
    "f1": ("double_hits", "runs_and_answers"),
    "gloss_recall": ("gloss_hits", "glosses"),
    "wrong_hanja": ("misspelt", "placed"),
    "glossary_use": ("terms_used", "terms"),
}
"""Each measure is one count over another."""

_RESAMPLES = 2000
_COMMONEST_ERRORS = 20


class Difference(NamedTuple):
    """The rival's figure, and a 95% interval for the first system's figure less the rival's."""

    rival: float
    low: float
    high: float


class KindFigures(NamedTuple):
    """The words of one kind."""

    words: int
    wrong: int
    missed: int
    wrong_words: float | None
    """As the measure, a share of the words that were given Hanja: all of those, if native."""
    right_words: float | None


class Evaluation(NamedTuple):
    """A measure is left out when the text has nothing for it to measure."""

    documents: int
    answers: int
    measures: dict[str, float]
    errors: list[tuple[str, str, int]]
    """The commonest errors: what the text has, what came out, and how often."""
    differences: dict[str, Difference]
    kinds: dict[str, KindFigures]
    """For fully labelled text, the figures by kind of word."""
    skipped: dict[str, int]
    """The documents that were left out, by reason."""
    malformed: list[str]
    """The first few that could not be read, each with its file and line."""


def summary(tally: Tally, rival: Tally | None = None) -> Evaluation:
    """The measures. A rival is compared by a paired bootstrap over documents."""
    totals = _totals(tally)
    measures = {name: value for name in MEASURES if (value := _measure(totals, name)) is not None}
    kinds = {kind: _kind_figures(tally.kinds[kind]) for kind in WORD_KINDS if kind in tally.kinds}
    return Evaluation(
        len(tally.counts),
        totals["answers"],
        measures,
        [(*pair, count) for pair, count in tally.errors.most_common(_COMMONEST_ERRORS)],
        _differences(tally, rival, list(measures)) if rival else {},
        kinds,
        skipped={},
        malformed=[],
    )


def _totals(tally: Tally) -> Counts:
    totals = Counts()
    for counts in tally.counts:
        totals.update(counts)
    return totals


def _measure(counts: Counts, name: str) -> float | None:
    part, whole = MEASURES[name]
    return round(counts[part] / counts[whole], 4) if counts[whole] else None


def _kind_figures(counts: Counts) -> KindFigures:
    return KindFigures(
        counts["words"],
        int(counts["wrong_words"]),
        int(counts["missed_words"]),
        _measure(counts, "wrong_words"),
        _measure(counts, "right_words"),
    )


def _differences(tally: Tally, rival: Tally, names: list[str]) -> dict[str, Difference]:
    totals = _totals(rival)
    figures = {name: value for name in names if (value := _measure(totals, name)) is not None}
    own, other = (_resampled(each, list(figures)) for each in (tally, rival))
    intervals = np.nanpercentile(own - other, [2.5, 97.5], axis=0).round(4).T.tolist()
    return {
        name: Difference(figure, *interval)
        for (name, figure), interval in zip(figures.items(), intervals)
    }


def _resampled(tally: Tally, names: list[str]) -> NDArray[np.float64]:
    """The measures on each resample. The seed gives two systems the same documents."""
    keys = [key for name in names for key in MEASURES[name]]
    table = np.array([[counts[key] for key in keys] for counts in tally.counts], float)
    random, size = np.random.default_rng(0), len(table)
    draws = (random.integers(size, size=size) for _ in range(_RESAMPLES))
    sums = np.array([np.bincount(drawn, minlength=size) @ table for drawn in draws])
    parts, wholes = sums[:, ::2], sums[:, 1::2]
    return np.asarray(parts / np.where(wholes > 0, wholes, np.nan))
