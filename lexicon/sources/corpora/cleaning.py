"""Mend mixed-script text, and tell it from Japanese, Classical Chinese and plain Hangul."""

import polars as pl

from lexicon.script.hangul import HANGUL
from lexicon.script.hanja import HANJA, INVISIBLE
from lexicon.sources.jamo import JAMO, composed

# Page marks can fall inside a run: 朝鮮＜87＞民族. The editor's notes are not the author's words.
_MARKS = r"[＜<]\d{1,4}[＞>]|\((?:中略|略|以下[^()\n]{0,12}) ?- ?원문\)"
_LEAST_HANGUL = 0.03  # a document with a smaller share is Classical Chinese
KANA = "ぁ-ゖァ-ヺ"


def mended(texts: list[str]) -> pl.Series:
    """The texts in composed Hangul, without invisible characters, page marks and notes."""
    column = pl.Series(texts, dtype=pl.String)
    # Most documents need nothing, and one search for that is quicker than three.
    rows = column.str.contains(f"[ᅡ-ᅵ{INVISIBLE}＜<]|원문\\)").arg_true()
    if not len(rows):
        return column
    flawed = column.gather(rows)
    if decomposed := flawed.str.contains("[ᅡ-ᅵ]").arg_true().to_list():
        flawed.scatter(decomposed, [composed(flawed[at]) for at in decomposed])
    flawed = flawed.str.replace_all(f"[{INVISIBLE}]+", "").str.replace_all(_MARKS, "")
    return column.scatter(rows, flawed)


def drop_reasons(texts: pl.Series) -> pl.Series:
    """Why each document is not Korean in mixed script, or null if it is."""
    # Counting letters is slow, so it is done only where a document's ends leave doubt.
    korean = f"[{HANGUL}][^{HANGUL}]*[{HANGUL}][^{HANGUL}]*[{HANGUL}]"
    clear = texts.str.head(60).str.contains(korean) & texts.str.tail(60).str.contains(korean)
    doubtful = (~clear).arg_true()
    rest = texts.gather(doubtful)
    size = rest.str.len_chars()
    hangul, kana = (
        size - rest.str.replace_all(f"[{letters}]+", "").str.len_chars()
        for letters in (HANGUL + JAMO, KANA)
    )
    foreign = pl.select(
        pl.when(kana > hangul)
        .then(pl.lit("japanese"))
        .when(hangul < size * _LEAST_HANGUL)
        .then(pl.lit("classical"))
    ).to_series()
    reasons = pl.Series("reason", dtype=pl.String).extend_constant(None, len(texts))
    reasons = reasons.scatter(doubtful, foreign) if len(doubtful) else reasons
    has_hanja = texts.str.contains(f"[{HANJA}]")
    return pl.select(pl.when(has_hanja).then(reasons).otherwise(pl.lit("no Hanja"))).to_series()
