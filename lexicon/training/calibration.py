"""Fit the gates, and the say of the context, to sentences that the weights have not seen."""

import re
from collections.abc import Iterator
from operator import ne
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.optimize import minimize

from lexicon.convert.boundaries import NOUNS
from lexicon.convert.gate import Gate
from lexicon.convert.pieces import analysed
from lexicon.convert.scorers.context import Calibration, ContextScorer, starter_scorer
from lexicon.convert.scorers.question import Question
from lexicon.convert.spans import Span, SpanFinder
from lexicon.script.hangul import HANGUL
from lexicon.script.hanja import HANJA
from lexicon.softmax import Choice, fit

_MOST_SENTENCES, _LEAST_CASES = 40_000, 1000
# Valid glosses are gone from a record's text, so what is left marks a foreign word: 교토(京都).
_FOREIGN = re.compile(rf"([{HANGUL}]+)\([A-Za-z{HANJA}][^()]*\)")


class _Lesson(NamedTuple):
    text: str
    mixed: str
    kind: str
    """`mixed` if every word's script is known, else `glossed` or `foreign`."""


def calibrate(scorer: ContextScorer, shards: list[Path], finder: SpanFinder) -> Calibration:
    """An era for which there are too few sentences keeps the starter's calibration."""
    gates = {era: Gate(finder.offers, {}, era == "historical") for era in ("historical", "modern")}
    questions: dict[str, list[tuple[Question, int]]] = {era: [] for era in gates}
    cases: dict[str, list[Choice]] = {era: [] for era in gates}
    lessons = list(_lessons(shards)) if shards else []
    pieces = (piece for batch in analysed(finder, (x.text for x in lessons)) for piece in batch)
    for piece, lesson in zip(pieces, lessons):
        (text, mixed, kind), own = lesson, "historical" if lesson.kind == "mixed" else "modern"
        spans = piece.spans if piece.offsets is None else []
        for era in {own, "modern"}:
            for span, features in zip(spans, gates[era].features(text, spans)):
                if _teaches(lesson, span, era):
                    names, written = (
                        [o.hanja for o in span.candidates],
                        mixed[span.start : span.end],
                    )
                    cases[era].append(([[], features], written in names))
                    if era == own and written in names and len(names) > 1:
                        asked = Question(
                            text, span.start, span.end, span.candidates, kind == "mixed"
                        )
                        questions[era].append((asked, names.index(written)))
    fitted = Calibration({}, {})
    for era in gates:
        if min(len(questions[era]), len(cases["historical"])) >= _LEAST_CASES:
            blend, gate = _blend(scorer, questions[era]), fit(cases[era], 2.0, 80)
        else:
            starter = starter_scorer().calibration
            blend, gate = starter.blend[era], starter.gates[era]
        fitted.blend[era], fitted.gates[era] = blend, gate
    return fitted


def _lessons(shards: list[Path]) -> Iterator[_Lesson]:
    rows = pl.scan_parquet(shards, glob=False).select("text", "mixed", "glossed")
    sentences = rows.unique(maintain_order=True).collect()
    sample = sentences.gather_every(len(sentences) // _MOST_SENTENCES + 1)
    for number, (text, mixed, glossed) in enumerate(sample.iter_rows()):
        yield _Lesson(text, mixed, "glossed" if glossed else "mixed")
        if glossed:
            for match in _FOREIGN.finditer(text):
                rest = text[match.end() :].partition(" ")[0]
                yield _Lesson(match[1] + rest, match[1], "foreign")
        elif number % 2:  # newspapers were hardly spaced
            kept = [at for at, char in enumerate(text) if char != " "]
            unspaced = ("".join(each[at] for at in kept) for each in (text, mixed))
            yield _Lesson(next(unspaced), next(unspaced), "mixed")


def _teaches(lesson: _Lesson, span: Span, era: str) -> bool:
    """Whether the sentence tells if this span should be converted in that era."""
    written = lesson.mixed[span.start : span.end]
    if lesson.kind == "glossed":
        return all(map(ne, written, span.form))
    if lesson.kind == "foreign":  # a common noun before such a bracket may be a translation
        named = "NNP" in span.tags or "?" in span.tags
        return named and span.start < len(lesson.mixed) and (span.sino_prior or 0) < 0.3
    # A Sino-Korean word that its writer chose to put in Hangul is no lesson for modern text.
    nouns = NOUNS.issuperset(span.tags.split("+"))
    return era == "historical" or not (
        nouns and written == span.form and (span.sino_prior or 0) > 0.15
    )


def _blend(scorer: ContextScorer, answered: list[tuple[Question, int]]) -> tuple[float, float]:
    features, context, priors = scorer.terms([question for question, _ in answered])
    answers = features.starts + [answer for _, answer in answered]

    def loss(says: NDArray[np.float64]) -> float:
        shares = features.softmax((says[0] * context + says[1] * priors).astype(np.float32))
        return float(-np.log(shares[answers] + 1e-12).mean())

    best = minimize(loss, [1.0, 1.0], method="Nelder-Mead").x
    return round(float(best[0]), 2), round(float(best[1]), 2)
