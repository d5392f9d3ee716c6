"""Count which characters spell a syllable, or two in a row, in words and in personal names."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from lexicon.reading.model import ReadingModel
from lexicon.script.hangul import SYLLABLE_BYTES
from lexicon.script.hanja import HANJA

_MOST_WORDS = 450_000  # past this, more words hardly move the counts
_USES_OF_A_LISTING = 3
_PLACES_COUNTED = 6
_MOST_SPELLINGS = 30
_FORM, _HANJA = pl.col("form"), pl.col("hanja")


def spelling_counts(candidates: pl.DataFrame, model: ReadingModel) -> pl.DataFrame:
    """The store's `spellings`, from which candidates are made up for unknown words."""
    words = _commonest_words(candidates)
    surnames = [char + syllable for char, syllable in model.surnames.items()]
    names = words.filter(_FORM.str.len_chars() == 3, pl.col("listed") == 0)
    names = names.filter((_HANJA.str.head(1) + _FORM.str.head(1)).is_in(surnames))
    # An affix is what is left of a word when a known word is taken off it: 建設 + 的.
    longer, stems = words.filter(_FORM.str.len_chars().is_between(3, 5)), words["hanja"].implode()
    pieces = {
        "given": [_pieces(names, 1, 2), _pieces(names, 1, 1), _pieces(names, 2, 1)],
        "prefix": [_pieces(longer.filter(_HANJA.str.slice(1).is_in(stems)), 0, 1)],
        "suffix": [_pieces(longer.filter(_HANJA.str.head(-1).is_in(stems)), -1, 1)],
        "surname": [_pieces(names, 0, 1)],
        "word": list(_all_pieces(words)),
    }
    return pl.concat(
        _stored(pl.concat(found)).with_columns(model=pl.lit(role)) for role, found in pieces.items()
    )


def _commonest_words(candidates: pl.DataFrame) -> pl.DataFrame:
    """Words that are all Hanja, each with the log of its uses as its `count`."""
    words = candidates.select("form", "hanja", "count", "listed").filter(
        _FORM.str.len_bytes() > SYLLABLE_BYTES,
        _HANJA.str.len_chars() == _FORM.str.len_chars(),
        ~_HANJA.str.contains(f"[^{HANJA}]"),
    )
    if len(words) > _MOST_WORDS:
        uses = (words["count"] + _USES_OF_A_LISTING * words["listed"]).to_numpy()
        untied = uses * len(words) + np.arange(len(words))
        words = words.filter(untied >= np.partition(untied, -_MOST_WORDS)[-_MOST_WORDS])
    return words.with_columns((pl.col("count") + 2).log(2).floor().cast(pl.Int64))


def _pieces(words: pl.DataFrame, at: int, size: int) -> pl.LazyFrame:
    spellings = {"hangul": _FORM.str.slice(at, size), "hanja": _HANJA.str.slice(at, size)}
    return words.lazy().select(**spellings, count="count")


def _all_pieces(words: pl.DataFrame) -> Iterator[pl.LazyFrame]:
    """Each character of the words, and each two in a row."""
    for at in range(_PLACES_COUNTED):
        yield _pieces(words, at, 1)
        words = words.filter(_FORM.str.len_bytes() >= SYLLABLE_BYTES * (at + 2))
        yield _pieces(words, at, 2)


def _stored(pieces: pl.LazyFrame) -> pl.DataFrame:
    """A JSON object of counts for each `hangul`, the commonest spelling first."""
    counts = pieces.group_by("hangul", "hanja").agg(pl.sum("count")).collect(engine="streaming")
    # The count of all characters is kept as the spelling of no syllables.
    characters = counts.filter(_HANJA.str.len_chars() == 1)
    total = characters.group_by(hangul=pl.lit(""), hanja=pl.lit("")).agg(pl.sum("count"))
    members = pl.col("counts").list.head(_MOST_SPELLINGS).list.join(",")
    return (
        pl.concat([counts, total])
        .sort("hangul", "count", "hanja", descending=[False, True, False])
        .with_columns(counts=pl.format('"{}":{}', "hanja", "count"))
        .group_by("hangul", maintain_order=True)
        .agg("counts")
        .with_columns(counts="{" + members + "}")
    )
