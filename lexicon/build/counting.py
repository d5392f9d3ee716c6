"""Count Hanja runs, and words written in Hangul, in mixed-script documents."""

from collections import Counter

import polars as pl

from lexicon.build.shard_tables import SCHEMAS
from lexicon.build.sums import RunningTotal, summed
from lexicon.rules import tail_pattern
from lexicon.script.hangul import HANGUL, SYLLABLE_BYTES
from lexicon.script.hanja import HANJA
from lexicon.sources.corpora.cleaning import drop_reasons, mended

LONGEST_STEM = 8
LONGEST_RUN = 32
_BATCH = 4_000_000  # characters

_RUN = f"[{HANJA}]+"
# Hangul that directly follows Hanja is that word's particle or ending, not a word of its own.
_WORD = f"(?:^|[^{HANJA}{HANGUL}])[{HANGUL}]+"


def _matches(texts: pl.Series, pattern: str, name: str) -> pl.DataFrame:
    """Each text that the pattern matches, with its `count`."""
    found = texts.str.extract_all(pattern).explode().drop_nulls()
    return summed(found.to_frame(name).with_columns(count=pl.lit(1, pl.Int64)))


def hangul_stems(texts: pl.Series) -> pl.DataFrame:
    """Count a word for each stem that leaves only particles or an ending: 건설+을, 건설+하고."""
    hangul, stems = pl.col("hangul"), []
    words = _matches(texts, _WORD, "hangul").with_columns(hangul.str.replace(f"^[^{HANGUL}]", ""))
    for size in range(1, LONGEST_STEM + 1):
        words = words.filter(hangul.str.len_bytes() >= SYLLABLE_BYTES * size)
        with_tail = words.filter(hangul.str.slice(size).str.contains(tail_pattern()))
        stems.append(with_tail.with_columns(hangul.str.head(size)))
    return summed(pl.concat(stems))


class MixedText:
    """Takes documents one at a time, and counts them in batches."""

    def __init__(self, skipped: Counter[str]) -> None:
        self.runs, self.stems = RunningTotal(SCHEMAS["runs"]), RunningTotal(SCHEMAS["stems"])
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
        runs = _matches(texts, _RUN, "hanja")
        self.runs.add(runs.filter(pl.col("hanja").str.len_chars() <= LONGEST_RUN))
        self.stems.add(hangul_stems(texts))
