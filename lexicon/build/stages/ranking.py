"""Rank each form's candidates, and give each form its sino prior.

The table has a row for each form and candidate. For each label it has a `count:LABEL` column,
null where that source lacks the candidate, and perhaps `rank:LABEL` and `hangul:LABEL` columns.
"""

from collections.abc import Sequence

import polars as pl
from msgspec.structs import asdict

from lexicon.build.recipe import Weights
from lexicon.db.results import Label
from lexicon.rules import rules
from lexicon.script.hangul import HANGUL

# A layer with this many uses of a form has half its full say.
_HALF_SAY = {"corpus": 4.0, "gloss": 4.0, "dictionary": 0.2, "compounds": 4.0, "everyday": 0.01}
_UNRANKED = 2.0  # the rank of an entry in a dictionary that has no order
_DISCOUNT = 0.05
PINNED = "user:pin"


def _evidence(labels: Sequence[Label], layer: str, columns: Sequence[str]) -> pl.Expr:
    terms = [pl.lit(0.0)]
    for label in (label for label in labels if label.layer == layer):
        term = pl.col(f"count:{label.name}")
        if layer == "dictionary":
            rank = pl.col(name) if (name := f"rank:{label.name}") in columns else pl.lit(None)
            term = pl.when(term.is_not_null()).then(rank.fill_null(_UNRANKED).cast(float) ** -2)
        terms.append(term * label.weight)
    return pl.sum_horizontal(terms)


def total(labels: Sequence[Label], *layers: str) -> pl.Expr:
    """A candidate's count over these layers."""
    counts = (pl.col(f"count:{label.name}") for label in labels if label.layer in layers)
    return pl.sum_horizontal(pl.lit(0, pl.Int64), *counts)


def _with_compounds(table: pl.DataFrame) -> pl.DataFrame:
    """Count the attested words that each candidate starts or ends.

    Old text lacks modern words and glosses favour rare ones, but an everyday word of any age has
    many compounds: 情報 has far more than 町步.
    """
    key = pl.col("form", "hanja")
    words = table.lazy().filter(pl.col("dictionary") + pl.col("gloss") > 0).select(key)
    parts = [
        words.filter(pl.col("form").str.len_chars() > size).select(part)
        for size in (2, 3)
        for part in (key.str.head(size), key.str.tail(size))
    ]
    counts = pl.concat(parts).group_by(key).agg(compounds=pl.len().cast(pl.Int64))
    joined = table.lazy().join(counts, ["form", "hanja"], "left")
    return joined.with_columns(pl.col("compounds").fill_null(0)).collect(engine="streaming")


def ranked(table: pl.DataFrame, labels: Sequence[Label], weights: Weights) -> pl.DataFrame:
    """Sort by form and rank, adding `rank`, `count`, `share`, `n_hanja` and `n_hangul`."""
    layers: dict[str, float] = asdict(weights)
    group, columns = "group", table.columns
    # Northern, period and half-converted spellings (仁천) yield to any standard one.
    odd = pl.col("verdict").is_in(["northern", "period"]) | (
        pl.col("hanja").str.contains(f"[{HANGUL}]") & (pl.col("dictionary") == 0)
    )
    score = pl.sum_horizontal(
        weight * pl.col(layer) / (pl.col(layer).sum().over(group) + _HALF_SAY[layer])
        for layer, weight in layers.items()
    )
    score = (score + 1e-9) * pl.when(odd).then(_DISCOUNT).otherwise(1.0)
    if f"rank:{PINNED}" in columns:
        score += (10 * (sum(layers.values()) + 1) / pl.col(f"rank:{PINNED}")).fill_null(0)
    in_hangul = [pl.col(c) for label in labels if (c := f"hangul:{label.name}") in columns]
    table = table.with_columns(
        *(_evidence(labels, x, columns).alias(x) for x in ("corpus", "gloss", "dictionary")),
        everyday=pl.col("hanja").is_in(rules("everyday")["word"]),
    )
    return (
        _with_compounds(table)
        .sort("form", "hanja")
        .with_columns(
            count=total(labels, "corpus", "gloss"),
            mined=total(labels, "corpus"),
            n_hangul=pl.sum_horizontal(pl.lit(0, pl.Int64), *in_hangul),
            group=pl.col("form").rle_id(),
        )
        .with_columns(score=score.round(12), n_hanja=pl.col("mined").sum().over(group))
        .with_columns(share=(pl.col("score") / pl.col("score").sum().over(group)).round(6))
        # Ties go to the higher count, then to the lower code point.
        .sort(group, "score", "count", descending=[False, True, True], maintain_order=True)
        .with_row_index("row")
        .with_columns(rank=(pl.col("row") - pl.col("row").min().over(group) + 1).cast(pl.Int64))
        .drop("corpus", "gloss", "dictionary", "everyday", "score", "row")
    )
