"""Count which characters spell a syllable, or two in a row, in words and in personal names."""

import polars as pl

from lexicon.reading.model import ReadingModel
from lexicon.script.hanja import HANJA

_MOST_WORDS = 450_000  # past this, more words hardly move the counts
_MOST_SPELLINGS = 30


def spelling_counts(table: pl.DataFrame, tables: ReadingModel) -> pl.DataFrame:
    """The store's `spellings`, from which candidates are made up for unknown words."""
    form, hanja = pl.col("form"), pl.col("hanja")
    words = (
        table.lazy()
        .filter(form.str.len_bytes() > 3, hanja.str.len_chars() == form.str.len_chars())
        .filter(hanja.str.contains(f"^[{HANJA}]+$"))
        .select("form", "hanja", "count", "listed")
        .with_row_index()
        .top_k(_MOST_WORDS, by=[pl.col("count") + 3 * pl.col("listed"), "index"])
        .with_columns(weight=(pl.col("count") + 2).log(2).floor().cast(pl.Int64))
        .collect()
        .lazy()
    )
    surnames = [char + syllable for char, syllable in tables.surnames.items()]
    names = words.filter(form.str.len_chars() == 3, pl.col("listed") == 0).filter(
        (hanja.str.head(1) + form.str.head(1)).is_in(surnames)
    )

    def pieces(rows: pl.LazyFrame, model: str, at: int, size: int) -> pl.LazyFrame:
        return rows.filter(form.str.len_bytes() >= 3 * (at + size)).select(
            "weight",
            model=pl.lit(model),
            hangul=form.str.slice(at, size),
            hanja=hanja.str.slice(at, size),
        )

    parts = [pieces(words, "word", at, size) for at in range(6) for size in (1, 2)]
    parts += [pieces(names, "surname", 0, 1), pieces(names, "given", 1, 2)]
    parts += [pieces(names, "given", at, 1) for at in (1, 2)]
    # An affix is what is left of a word when a known word is taken off it: 建設 + 的.
    stems = words.select(stem="hanja")
    longer = words.filter(form.str.len_chars().is_between(3, 5))
    for model, stem, at in (("prefix", hanja.str.slice(1), 0), ("suffix", hanja.str.head(-1), -1)):
        parts.append(
            longer.with_columns(stem=stem)
            .join(stems, "stem", "semi")
            .select(
                "weight",
                model=pl.lit(model),
                hangul=form.str.slice(at, 1),
                hanja=hanja.str.slice(at, 1),
            )
        )
    counts = pl.concat(parts).group_by("model", "hangul", "hanja").agg(pl.col("weight").sum())
    counts = counts.collect(engine="streaming").lazy()
    # A model's count of all characters is kept as the spelling of no syllables.
    totals = counts.filter(hanja.str.len_chars() == 1).group_by("model").agg(pl.sum("weight"))
    return (
        pl.concat(
            [counts, totals.with_columns(hangul=pl.lit(""), hanja=pl.lit(""))], how="diagonal"
        )
        .sort("model", "hangul", "weight", "hanja", descending=[False, False, True, False])
        .with_columns(counts=pl.format('"{}":{}', "hanja", "weight"))
        .group_by("model", "hangul", maintain_order=True)
        .agg("counts")
        .with_columns(counts="{" + pl.col("counts").list.head(_MOST_SPELLINGS).list.join(",") + "}")
        .collect(engine="streaming")
    )
