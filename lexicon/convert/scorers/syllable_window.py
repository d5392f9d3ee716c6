"""The scorer in a `.npz` file of format 1: hashed weights for the syllables around a span."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray
from xxhash import xxh32_intdigest

from lexicon.arrays import Integers, softmax
from lexicon.convert.scorers.question import Question

# The format fixes all of these.
_BITS = 24
_WEIGHT_STEP = 1 / 32
_WINDOW, _CLOSE = 32, 5
_MIXERS = np.array([0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D], np.uint32)
# Syllables next to the span count by their place, and pairs further off as a bag.
_NEAR = ((-1,), (0,), (-2, -1), (0, 1), (-3, -2, -1), (0, 1, 2), (-4, -3, -2), (1, 2, 3), (-1, 0))
_SHARED = 6  # so many of the near features also go with a candidate's first and last character


class SyllableWindowScorer:
    """It shares a span among its candidates. The shipped model says whether to convert at all."""

    def __init__(self, file: Mapping[str, NDArray[Any]]) -> None:
        self._weights, self.documents = file["weights"], file["keys"]
        # For each era, the weight of the context and that of the log prior.
        blends = msgspec.json.decode(file["settings"].tobytes())["blend"]
        self._blends = np.array([blends["modern"], blends["historical"]], np.float32)

    def score(self, questions: Sequence[Question]) -> list[list[float]]:
        """The probabilities of each question's candidates."""
        sizes = np.array([len(question.candidates) for question in questions])
        context = self._weights[_slots(questions, sizes)].sum(1, np.float32) * _WEIGHT_STEP
        priors = np.array([prior for question in questions for prior in question.priors()])
        blends = self._blends[[int(question.historical) for question in questions]].repeat(sizes, 0)
        scores = context * blends[:, 0] + np.log(priors + 1e-9) * blends[:, 1]
        flat = softmax(scores, sizes).tolist()
        return [flat[start:end] for start, end in pairwise([0, *np.cumsum(sizes)])]


def _window(question: Question) -> str:
    before = question.text[max(0, question.start - _WINDOW) : question.start]
    after = question.text[question.end : question.end + _WINDOW]
    return before.rjust(_WINDOW) + after.ljust(_WINDOW)


def _keys(hanja: str) -> tuple[int, int, int]:
    first, last = ord(hanja[0]) * 0x01000193, ord(hanja[-1]) * 0x27D4EB2F
    return xxh32_intdigest(hanja.encode()), first & 0xFFFFFFFF, last & 0xFFFFFFFF


def _slots(questions: Sequence[Question], sizes: Integers) -> Integers:
    """For each candidate, the slots of its weights. Slot 0 holds nothing."""
    windows = "".join(map(_window, questions)).encode("utf-32-le", "replace")
    codes = np.frombuffer(windows, np.uint32).reshape(len(questions), 2 * _WINDOW)
    near = []
    for kind, offsets in enumerate(_NEAR, 1):
        letters = codes[:, [_WINDOW + offset for offset in offsets]]
        hashes = (letters * _MIXERS[: len(offsets)]).sum(1, np.uint32) + np.uint32(kind)
        near.append(hashes * (letters != ord(" ")).any(1))
    inside_words = (codes[:, :-1] >= ord("가")) & (codes[:, 1:] >= ord("가"))
    inside_words[:, _WINDOW - 1] = False
    pairs = (codes[:, :-1] * _MIXERS[1] + codes[:, 1:] * _MIXERS[2]) * inside_words
    left, right = pairs[:, _WINDOW - 1 - _CLOSE : _WINDOW - 1], pairs[:, _WINDOW:][:, :_CLOSE]
    context = np.column_stack([*near, pairs, 3 * left, 5 * right]).repeat(sizes, 0)

    spellings = [offer.hanja for question in questions for offer in question.candidates]
    whole, first, last = np.array(list(map(_keys, spellings)), np.uint32).T[:, :, None]
    shared = context[:, :_SHARED]
    crossed = np.hstack([context ^ whole, shared ^ first, shared ^ last])
    slots = (crossed * _MIXERS[0]) >> np.uint32(32 - _BITS)
    return np.asarray(slots * (np.hstack([context, shared, shared]) != 0))
