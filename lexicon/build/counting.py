"""Count Hanja runs, and words written in Hangul, in mixed-script documents."""

from collections import Counter

import polars as pl

from lexicon.rules import tail_pattern
from lexicon.script.hangul import HANGUL
from lexicon.script.hanja import HANJA
from lexicon.sources.corpora.cleaning import drop_reasons, mended

LONGEST_STEM = 8
LONGEST_RUN = 32
_BATCH = 4_000_000  # characters

_RUN = f"[{HANJA}]+"
# Hangul that directly follows Hanja is that word's particle or ending, not a word of its own.
_WORD = f"(?:^|[^{HANJA}{HANGUL}])[{HANGUL}]+"


class RunningTotal:
    """Sums (`text`, `count`) tables, in memory that follows the number of distinct texts."""

    def __init__(self) -> None:
        self._parts = [pl.DataFrame(schema={"text": pl.String, "count": pl.Int64})]

    def add(self, counts: pl.DataFrame) -> None:
        """Count a table in."""
        self._parts = [part for part in self._parts if len(part)] + [counts]
        if sum(map(len, self._parts[1:])) > max(len(self._parts[0]), 2_000_000):
            self.total()

    def total(self) -> pl.DataFrame:
        """The sums so far."""
        if len(self._parts) > 1:
            self._parts = [summed(pl.concat(self._parts).lazy())]
        return self._parts[0]


def summed(counts: pl.LazyFrame) -> pl.DataFrame:
    """One row for each `text`."""
    return counts.group_by("text").agg(pl.col("count").sum()).collect(engine="streaming")


def _matches(texts: pl.Series, pattern: str) -> pl.LazyFrame:
    found = texts.to_frame("text").lazy().select(pl.col("text").str.extract_all(pattern))
    counts = found.explode("text").group_by("text").agg(count=pl.len().cast(pl.Int64))
    return counts.drop_nulls()


def hangul_stems(texts: pl.Series) -> pl.DataFrame:
    """Count a word for each stem that leaves only particles or an ending: 건설+을, 건설+하고."""
    text, parts = pl.col("text"), []
    found = _matches(texts, _WORD).with_columns(text.str.replace(f"^[^{HANGUL}]", ""))
    words = found.collect(engine="streaming")
    for size in range(1, LONGEST_STEM + 1):
        words = words.filter(text.str.len_bytes() >= 3 * size)
        ending = words.filter(text.str.slice(size).str.contains(tail_pattern()))
        parts.append(ending.with_columns(text.str.head(size)))
    return summed(pl.concat(parts).lazy())


class MixedText:
    """Takes documents one at a time, and counts them in batches."""

    def __init__(self, skipped: Counter[str]) -> None:
        self.runs, self.stems = RunningTotal(), RunningTotal()
        self._skipped = skipped
        self._texts: list[str] = []
        self._size = 0

    def add(self, text: str) -> None:
        """Queue a document."""
        self._texts.append(text)
        self._size += len(text)
        if self._size >= _BATCH:
            self.flush()

    def flush(self) -> None:
        """Count what is queued."""
        if not self._texts:
            return
        texts = mended(self._texts)
        self._texts, self._size = [], 0
        reasons = drop_reasons(texts)
        self._skipped.update(reasons.drop_nulls().to_list())
        texts = texts.filter(reasons.is_null())
        text = pl.col("text")
        runs = _matches(texts, _RUN).filter(text.str.len_chars() <= LONGEST_RUN)
        self.runs.add(runs.collect(engine="streaming"))
        self.stems.add(hangul_stems(texts))
