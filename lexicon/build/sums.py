"""Sum tables of counts. A table has a `count`, and its other columns say what was counted."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexicon.arrays import Integers, run_starts

_LEAST_ROWS_TO_SUM = 8_000_000  # fewer take little memory, so they may wait


def summed(counts: pl.DataFrame) -> pl.DataFrame:
    """One row for each thing, in no order that means anything.

    To sort hashes is three times as quick as `group_by` where most things are rare. Of ten million
    things, two share their 64 bits once in 300,000 builds.
    """
    if counts.is_empty():
        return counts
    things = counts.drop("count")
    hashes = things.hash_rows().to_numpy()
    order = _sorting_order(hashes)
    firsts = run_starts(hashes[order])
    sums = np.add.reduceat(counts["count"].to_numpy()[order], firsts)
    return things[order[firsts]].with_columns(count=sums)


def _sorting_order(hashes: NDArray[np.uint64]) -> Integers:
    """As `argsort`. `sort` is far quicker, so each row's number rides in its hash's low bits."""
    low_bits = np.uint64((1 << len(hashes).bit_length()) - 1)
    numbered = hashes & ~low_bits
    numbered |= np.arange(len(hashes), dtype=np.uint64)
    numbered.sort()
    numbered &= low_bits
    order = numbered.view(np.int64)
    # The few hashes that differ only in those bits are put right by a sort that is then linear.
    return order[hashes[order].argsort(kind="stable")]


class RunningTotal:
    """Sums many tables, in memory that follows the number of distinct things."""

    def __init__(self, schema: pl.Schema) -> None:
        self._sums = schema.to_frame()
        self._waiting: list[pl.DataFrame] = []

    def add(self, counts: pl.DataFrame) -> None:
        """Count in a table that has one row for each thing."""
        if self._sums.is_empty():
            self._sums = counts
            return
        self._waiting.append(counts)
        if sum(map(len, self._waiting)) > max(2 * len(self._sums), _LEAST_ROWS_TO_SUM):
            self.total()

    def total(self) -> pl.DataFrame:
        """The sums so far."""
        if self._waiting:
            self._sums, self._waiting = summed(pl.concat([self._sums, *self._waiting])), []
        return self._sums
