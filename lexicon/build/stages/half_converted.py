"""Reject the spellings of an input method's list that leave a Sino-Korean word in Hangul.

libhangul has thousands, such as 건설史 and 탈영者. A true hybrid, such as 커피色, stays.
"""

from collections.abc import Sequence

import polars as pl

from lexicon.build.evidence import Evidence
from lexicon.script.hangul import HANGUL
from lexicon.script.parts_of_speech import LEVELS

_PAIR = ["form", "hanja"]
_STRETCH = f"[{HANGUL}]{{2,}}"


def without_half_converted(
    claims: pl.DataFrame, facts: pl.DataFrame, sources: Sequence[Evidence]
) -> pl.DataFrame:
    """The claims, with the verdict `half-converted` on those that no other source shares."""
    lists = [owner.source.name for owner in sources if owner.source.kind == "libhangul"]
    in_list = pl.col("source").is_in(lists)
    # Only a graded or surveyed word counts, so that a larger dictionary rejects no more.
    is_graded = pl.col("level") >= min(LEVELS.values())
    everyday = is_graded | (pl.col("embedded") & (pl.col("surveyed") > 0))
    native = facts.filter(pl.col("spelling").is_null())["written"]
    words = claims.filter(everyday, ~pl.col("hanja").str.contains(f"[{HANGUL}]"))["form"]
    sino_korean = words.filter(~words.is_in(native.implode()))

    hybrids = (
        claims.select(*_PAIR, "source")
        .with_row_index()
        .filter(pl.col("hanja").str.contains(_STRETCH))
    )
    rows = (
        hybrids.filter(in_list)
        .join(hybrids.filter(~in_list), _PAIR, "anti")
        .with_columns(stretch=pl.col("hanja").str.extract_all(_STRETCH))
        .explode("stretch")
        .filter(pl.col("stretch").is_in(sino_korean.implode()))["index"]
    )
    return claims.with_columns(claims["verdict"].scatter(rows.unique().sort(), "half-converted"))
