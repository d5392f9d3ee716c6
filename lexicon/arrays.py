"""Array types, and the operations on runs of rows that lattices and sums are made of."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Keys = NDArray[np.uint32]

_GOLDEN_RATIO = np.uint32(0x9E3779B1)  # the usual multiplier of a 32-bit hash


def code_points(text: str) -> Keys:
    """A number for each character."""
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def as_text(codes: Keys) -> str:
    """The text of these code points."""
    return codes.tobytes().decode("utf-32-le", "surrogatepass")


def is_syllable(codes: Keys) -> Flags:
    """Which of these code points are Hangul syllables."""
    return (codes >= ord("가")) & (codes <= ord("힣"))


def hashed(kind: int, *columns: NDArray[Any]) -> Keys:
    """One key for each row of the columns. Keys of different kinds are unrelated."""
    keys: Keys = np.array([kind + 1], np.uint32) * _GOLDEN_RATIO
    for column in columns:
        keys = (keys ^ column.astype(np.uint32)) * _GOLDEN_RATIO
        keys ^= keys >> np.uint32(15)
    return keys


def slots(keys: Keys, bits: int) -> Integers:
    """Each key's place in a table of 2 ** bits."""
    return ((keys * _GOLDEN_RATIO) >> np.uint32(32 - bits)).view(np.int32)


def first_rows(sizes: Integers) -> Integers:
    """Where each of these runs of rows starts."""
    return np.asarray(sizes.cumsum() - sizes)


def ranges(starts: Integers, sizes: Integers) -> Integers:
    """The numbers of several ranges, one range after another."""
    offsets = (starts - first_rows(sizes)).repeat(sizes)
    return np.asarray(offsets + np.arange(len(offsets)))


def run_starts(labels: NDArray[Any]) -> Integers:
    """Where each run of equal labels starts."""
    is_first = np.ones(len(labels), bool)
    is_first[1:] = labels[1:] != labels[:-1]
    return is_first.nonzero()[0]


def log_sums(scores: Floats, sizes: Integers) -> Floats:
    """The log of the sum of the exponentials of each run of scores."""
    starts = first_rows(sizes)
    highest = np.maximum.reduceat(scores, starts)
    sums: Floats = np.add.reduceat(np.exp(scores - highest.repeat(sizes)), starts)
    return np.asarray(highest + np.log(sums))


def softmax(scores: Floats, sizes: Integers) -> Floats:
    """Each run of scores as probabilities."""
    return np.exp(scores - log_sums(scores, sizes).repeat(sizes))


def side_by_side(columns: Sequence[NDArray[Any]]) -> Floats:
    """As `column_stack`, but straight into single precision."""
    blocks = [column.reshape(len(column), -1) for column in columns]
    return np.concatenate(blocks, axis=1, dtype=np.float32)
