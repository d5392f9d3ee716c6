"""The default scorer: a log-linear model over the syllables around a span."""

import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Self

import msgspec
import numpy as np
from numpy.typing import NDArray
from xxhash import xxh32_intdigest

from lexicon.atomic import replacing
from lexicon.convert.scorers.question import Question
from lexicon.errors import LexiconError
from lexicon.paths import DATA

FORMAT = 1
BITS = 24
UNIT = 1 / 32
"""Weights are stored as bytes, in steps of this size."""
STARTER = DATA / "starter" / "context.npz"

_WINDOW = 32
_CLOSE = 5
_HANGUL = ord("가")
_MIXERS = np.array([0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D], np.uint32)
# Syllables next to the span count by their place, and pairs further off as a bag.
_NEAR = ((-1,), (0,), (-2, -1), (0, 1), (-3, -2, -1), (0, 1, 2), (-4, -3, -2), (1, 2, 3), (-1, 0))
_SHARED = 6  # so many of the near features also go with a candidate's first and last character

Floats = NDArray[np.float32]


@lru_cache(1 << 17)
def _keys(hanja: str) -> tuple[int, int, int]:
    first, last = ord(hanja[0]) * 0x01000193, ord(hanja[-1]) * 0x27D4EB2F
    return xxh32_intdigest(hanja.encode()), first & 0xFFFFFFFF, last & 0xFFFFFFFF


class Features:
    """For each candidate of some questions, the places of its weights. Place 0 holds nothing."""

    def __init__(self, windows: list[str], candidates: list[Sequence[str]]) -> None:
        self.widths = np.fromiter(map(len, candidates), np.intp, len(candidates))
        self.starts = np.cumsum(self.widths) - self.widths
        raw = "".join(windows).encode("utf-32-le", "replace")
        codes = np.frombuffer(raw, np.uint32).reshape(len(windows), 2 * _WINDOW)
        near = []
        for kind, places in enumerate(_NEAR, 1):
            own = codes[:, [_WINDOW + at for at in places]]
            hashed = (own * _MIXERS[: len(places)]).sum(1, np.uint32) + np.uint32(kind)
            # Rare words are glossed where a line opens, but that says nothing of other lines.
            near.append(hashed * (own != ord(" ")).any(1))
        pairs = codes[:, :-1] * _MIXERS[1] + codes[:, 1:] * _MIXERS[2]
        words = (codes[:, :-1] >= _HANGUL) & (codes[:, 1:] >= _HANGUL)
        words[:, _WINDOW - 1] = False
        pairs *= words
        left, right = pairs[:, _WINDOW - 1 - _CLOSE : _WINDOW - 1], pairs[:, _WINDOW:][:, :_CLOSE]
        context = np.column_stack([*near, pairs, 3 * left, 5 * right]).repeat(self.widths, 0)
        keys = np.array([_keys(hanja) for own in candidates for hanja in own], np.uint32)
        crossed = [context ^ keys[:, :1], *(context[:, :_SHARED] ^ keys[:, [at]] for at in (1, 2))]
        self.places = (np.hstack(crossed) * _MIXERS[0]) >> np.uint32(32 - BITS)
        self.places *= np.hstack([context, context[:, :_SHARED], context[:, :_SHARED]]) != 0

    def softmax(self, scores: Floats) -> Floats:
        """Each question's scores as probabilities."""
        odds = np.exp(scores - np.maximum.reduceat(scores, self.starts).repeat(self.widths))
        odds /= np.add.reduceat(odds, self.starts).repeat(self.widths)
        return odds.astype(np.float32, copy=False)


def window(text: str, start: int, end: int) -> str:
    """The text on both sides of a span, at a fixed width."""
    before = text[max(0, start - _WINDOW) : start]
    return before.rjust(_WINDOW) + text[end : end + _WINDOW].ljust(_WINDOW)


class Calibration(msgspec.Struct):
    """What is fitted on documents that neither the store nor the weights have seen."""

    blend: dict[str, tuple[float, float]]
    """For each era, the say of the context and that of the log prior."""
    gates: dict[str, dict[str, float]]
    """For each era, the weights of `gate.Gate`."""


@dataclass(eq=False)
class ContextScorer:
    """Hashed weights, each for one candidate with one feature of the context."""

    weights: NDArray[np.int8]
    calibration: Calibration
    documents: NDArray[np.int64]
    """The keys of the documents that it was fitted to."""

    def terms(self, questions: Sequence[Question]) -> tuple[Features, Floats, Floats]:
        """The features, and each candidate's context score and log prior."""
        features = Features(
            [window(q.text, q.start, q.end) for q in questions],
            [[offer.hanja for offer in q.candidates] for q in questions],
        )
        context = self.weights[features.places].sum(1, np.float32) * np.float32(UNIT)
        priors = np.array([prior for q in questions for prior in q.priors()], np.float32)
        return features, context, np.log(priors + np.float32(1e-9))

    def score(self, questions: Sequence[Question]) -> list[list[float]]:
        """Calibrated probabilities."""
        choices = [question for question in questions if len(question.candidates) > 1]
        answers = iter(self._scored(choices) if choices else ())
        return [next(answers) if len(q.candidates) > 1 else [1.0] for q in questions]

    def _scored(self, questions: Sequence[Question]) -> list[list[float]]:
        features, context, priors = self.terms(questions)
        blend = self.calibration.blend
        says = np.array([blend["modern"], blend["historical"]], np.float32)
        says = says[[int(q.historical) for q in questions]].repeat(features.widths, 0)
        flat = features.softmax(context * says[:, 0] + priors * says[:, 1]).tolist()
        return [flat[a:b] for a, b in pairwise([*features.starts.tolist(), len(flat)])]

    def save(self, path: Path) -> None:
        """Write one `.npz` file, which holds no pickles and no text of the documents."""
        settings = np.frombuffer(msgspec.json.encode(self.calibration, order="sorted"), np.uint8)
        with replacing(path) as draft, draft.open("wb") as file:
            np.savez_compressed(
                file, format=FORMAT, weights=self.weights, settings=settings, keys=self.documents
            )

    @classmethod
    def load(cls, path: Path) -> Self:
        """The scorer in a file that `save` wrote."""
        try:
            with np.load(path) as file:
                if file["format"] != FORMAT:
                    raise LexiconError(f"{path} is from another version. Train it again.")
                calibration = msgspec.json.decode(file["settings"].tobytes(), type=Calibration)
                return cls(file["weights"], calibration, file["keys"])
        except (OSError, ValueError, KeyError, EOFError, TypeError, zipfile.BadZipFile) as error:
            raise LexiconError(f"{path} is not a model that `lexicon train` wrote.") from error


@cache
def starter_scorer() -> ContextScorer:
    """The model in the package."""
    return ContextScorer.load(STARTER)
