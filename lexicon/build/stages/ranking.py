"""Rank each form's candidates for an era.

The table has a row for each form and candidate, sorted by both, and a column `FIGURE:LABEL` for
each figure that a label has. `count:LABEL` is null where that source lacks the candidate.

A candidate's score is its uses in the era's text, plus a few made-up uses that are shared out by
the other evidence. So the text decides where there is much of it, and the rest where there is none.
"""

from collections.abc import Iterable, Sequence

import polars as pl

from lexicon.build.columns import sparse_column
from lexicon.build.recipe import Weights
from lexicon.build.stages.labels import PINNED
from lexicon.db.results import Era, Label
from lexicon.script.hangul import HANGUL

_PAIR = ["form", "hanja"]
# A kind of evidence with this much to say of a form has half its full weight.
_HALF_WEIGHT = {"gloss": 4.0, "dictionary": 0.2, "compounds": 4.0, "everyday": 1.0, "elsewhen": 4.0}
_MADE_UP_USES = 1.0  # for each unit of weight
_OTHER_ERA = 0.3  # what evidence of the other era is worth
_UNRANKED = 2.0  # the rank of an entry in a dictionary that has no order
_DISCOUNT = 0.05  # what is left of the score of a doubtful spelling, or of a word's second one
_USUAL_SPELLING = 1.5  # how much commoner a dictionary's second spelling must be than its first
_ABOVE_ANY_SCORE = 1e15
_PIN = 10.0  # against the 1 that a form's shares sum to


def columns_of(
    figure: str, labels: Iterable[Label], columns: Sequence[str]
) -> list[tuple[Label, pl.Expr]]:
    """Each label that has this figure, with its column."""
    names = ((label, f"{figure}:{label.name}") for label in labels)
    return [(label, pl.col(name)) for label, name in names if name in columns]


def over_labels(figure: str, labels: Iterable[Label], columns: Sequence[str]) -> pl.Expr:
    """A whole-numbered figure over these labels."""
    cells = (cell for _, cell in columns_of(figure, labels, columns))
    return pl.sum_horizontal(pl.lit(0, pl.Int64), *cells)


def total(labels: Sequence[Label], *layers: str) -> pl.Expr:
    """A candidate's count over these layers."""
    counts = (pl.col(f"count:{label.name}") for label in labels if label.layer in layers)
    return pl.sum_horizontal(pl.lit(0, pl.Int64), *counts)


def with_totals(table: pl.DataFrame, labels: Sequence[Label]) -> pl.DataFrame:
    """Add what both eras share: `count`, `mined`, `n_hanja`, `n_hangul`, `compounds`, `group`."""
    return table.with_columns(
        count=total(labels, "corpus", "gloss"),
        mined=total(labels, "corpus"),
        n_hangul=over_labels("hangul", labels, table.columns),
        compounds=_compounds(table, labels),
        group=pl.col("form").rle_id(),
    ).with_columns(
        n_hanja=pl.col("mined").sum().over("group") + over_labels("blocked", labels, table.columns)
    )


def starts_group() -> pl.Expr:
    """Whether a row is its form's first."""
    return pl.col("group").ne_missing(pl.col("group").shift())


def has_rivals() -> pl.Expr:
    """Whether a row's form has other candidates."""
    return ~(starts_group() & starts_group().shift(-1, fill_value=True))


def _compounds(table: pl.DataFrame, labels: Sequence[Label]) -> pl.Series:
    """How many listed or glossed words each candidate starts or ends.

    Old text lacks modern words and glosses favour rare ones, but an everyday word of any age has
    many compounds: 情報 has far more than 町步.
    """
    lists = [label for label in labels if label.layer != "corpus"]
    attesting = [count.is_not_null() for _, count in columns_of("count", lists, table.columns)]
    pair = pl.col(_PAIR)
    words = table.lazy().filter(pl.any_horizontal(False, *attesting)).select(pair)
    parts = [
        words.filter(pl.col("form").str.len_chars() > size).select(part)
        for size in (2, 3)
        for part in (pair.str.head(size), pair.str.tail(size))
    ]
    counts = pl.concat(parts).group_by(pair).agg(compounds=pl.len().cast(pl.Int64))
    joined = table.lazy().select(pair).join(counts, _PAIR, "left", maintain_order="left")
    return joined.select(pl.col("compounds").fill_null(0)).collect().to_series()


def _evidence(labels: Sequence[Label], columns: Sequence[str], era: Era) -> dict[str, pl.Expr]:
    """A candidate's `uses` in the era, and its amount of each kind in `_HALF_WEIGHT`."""
    terms: dict[str, list[pl.Expr]] = {kind: [] for kind in ("uses", *_HALF_WEIGHT)}
    for label in labels:
        figures = {name.partition(":")[0]: pl.col(name) for name in columns if _is_of(name, label)}
        in_era = label.era in (None, era)
        weight = label.weight * (1 if in_era else _OTHER_ERA)
        uses = terms["uses" if in_era else "elsewhen"]
        if label.layer == "corpus":
            uses.append(figures.get("weighted", figures["count"]) * label.weight)
        elif label.layer == "gloss":
            terms["gloss"].append(figures["count"] * weight)
        else:
            rank = figures.get("rank", pl.lit(None)).fill_null(_UNRANKED).cast(float)
            is_listed = figures["count"].is_not_null()
            terms["dictionary"].append(pl.when(is_listed).then(weight / rank**2))
        if "surveyed" in figures:
            uses.append(figures["surveyed"] * label.weight)
        if "level" in figures and in_era:  # each stage of learning is twice as common as the next
            terms["everyday"].append(weight * 2.0 ** (figures["level"].replace(0, None) - 1))
    terms["compounds"].append(pl.col("compounds"))
    return {kind: pl.sum_horizontal(pl.lit(0.0), *each) for kind, each in terms.items()}


def _is_of(column: str, label: Label) -> bool:
    return column.partition(":")[2] == label.name


def _doubtful(labels: Sequence[Label], columns: Sequence[str]) -> pl.Expr:
    """Spellings that yield to any other.

    They are northern and period spellings, half-converted ones that no dictionary lists (仁천), and
    those that only an input method's list has while another is seen in use (走子珂禮, 朱子家禮).
    """
    ranking = [label for label, _ in columns_of("rank", labels, columns) if label.source]
    others = [label for label in labels if label not in ranking]
    attested = pl.any_horizontal(
        False, *(column.is_not_null() for _, column in columns_of("count", others, columns))
    )
    return (
        pl.col("verdict").is_in(["northern", "period"])
        | (pl.col("hanja").str.contains(f"[{HANGUL}]") & (pl.col("dictionary") == 0))
        | ~attested
    )


def _scores(table: pl.DataFrame, labels: Sequence[Label], weights: Weights, era: Era) -> pl.Series:
    kinds = {
        "gloss": weights.gloss,
        "dictionary": weights.dictionary,
        "compounds": weights.compounds,
        "everyday": weights.everyday,
        "elsewhen": weights.corpus * _OTHER_ERA,
    }
    parts = [
        weight * pl.col(kind) / (pl.col(kind).sum().over("group") + _HALF_WEIGHT[kind])
        for kind, weight in kinds.items()
    ]
    score = weights.corpus * pl.col("uses") + _MADE_UP_USES * pl.sum_horizontal(parts) + 1e-9
    discount = pl.when(_doubtful(labels, table.columns)).then(_DISCOUNT).otherwise(1.0)
    evidence = table.lazy().with_columns(**_evidence(labels, table.columns, era))
    return evidence.select(score=score * discount).collect().to_series()


def _pooled(table: pl.DataFrame, labels: Sequence[Label], era: Era) -> pl.DataFrame:
    """Give one spelling of each word the `score` of them all, and name it in `spelling_of`."""
    rows = table["word"].is_not_null().arg_true()
    score, word = pl.col("score"), ("group", "word")
    in_era = [label for label in labels if label.era in (None, era)]
    levels = columns_of("level", in_era, table.columns)
    # The era's dictionary has the standard spelling, unless another is far commoner.
    standard = pl.any_horizontal(False, *(level.fill_null(0) > 0 for _, level in levels))
    claim = score * pl.when(standard).then(1 / _DISCOUNT).otherwise(1)
    if era == "modern":
        claim *= pl.when("usual").then(_USUAL_SPELLING).otherwise(1)
    pin = _pins(table.columns)
    claim = pl.when(pin > 0).then(pin * _ABOVE_ANY_SCORE).otherwise(claim)
    leader = pl.col("hanja").get(claim.arg_max()).over(word)
    leads = leader == pl.col("hanja")
    pooled = table[rows].select(
        score=pl.when(leads).then(score.sum().over(word)).otherwise(score * _DISCOUNT),
        spelling_of=pl.when(~leads).then(leader),
    )
    return table.with_columns(
        table["score"].scatter(rows, pooled["score"]),
        sparse_column(pooled["spelling_of"], rows, len(table)),
    )


def _pins(columns: Sequence[str]) -> pl.Expr:
    name = f"rank:{PINNED}"
    return (_PIN / pl.col(name)).fill_null(0) if name in columns else pl.lit(0.0)


def ranks(table: pl.DataFrame, labels: Sequence[Label], weights: Weights, era: Era) -> pl.DataFrame:
    """The `rank`, `share` and `spelling_of` of each row of a table with totals.

    Rows of one form with the same `word` are spellings of one word, and one may be `usual`.
    """
    score, group = pl.col("score"), pl.col("group")
    rows = table.select(has_rivals()).to_series().arg_true()
    rivals = table[rows]
    rivals = _pooled(rivals.with_columns(_scores(rivals, labels, weights, era)), labels, era)
    score_share = score / score.sum().over(group)
    ordered = (
        rivals.with_columns(row=rows, score=(score_share + _pins(table.columns)).round(12))
        .select("row", "group", "score", "count", "spelling_of", share=score_share.round(6))
        # Ties go to the higher count, then to the lower code point.
        .sort("group", "score", "count", descending=[False, True, True], maintain_order=True)
        .with_columns(rank=pl.int_range(1, pl.len() + 1).over(group))
    )
    alone = {"rank": 1, "share": 1.0, "spelling_of": None}
    return pl.DataFrame(
        pl.repeat(value, len(table), dtype=ordered[name].dtype, eager=True)
        .scatter(ordered["row"], ordered[name])
        .alias(name)
        for name, value in alone.items()
    )


def ranked(table: pl.DataFrame, labels: Sequence[Label], weights: Weights) -> pl.DataFrame:
    """The table with both eras' ranks and shares."""
    historical = ranks(table, labels, weights, "historical")
    return table.with_columns(
        *ranks(table, labels, weights, "modern"),
        historical_rank=historical["rank"],
        historical_share=historical["share"],
    )
