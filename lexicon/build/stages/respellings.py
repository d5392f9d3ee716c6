"""Find the candidates that are spellings of one word, and not homophones: 勞動 and 勞働."""

from itertools import permutations

import polars as pl

from lexicon.build.columns import sparse_column
from lexicon.build.stages.ranking import has_rivals
from lexicon.reading.model import ReadingModel
from lexicon.script.parts_of_speech import ENDINGS

_PAIR = ["form", "hanja"]
_ROWS = ["row", "row_right"]
_LONGEST_WORD = 8
# One character is a way to write another if, of its words that have any rival, this share has a
# twin with the other. 働 passes, and 師 (技師, 技士) does not. Adding a few words rules out chance.
_LEAST_SHARE, _ADDED_WORDS = 0.8, 2
_LEAST_TWINS = _LEAST_SHARE * _ADDED_WORDS / (1 - _LEAST_SHARE)


def dictionary_spellings(senses: pl.DataFrame, model: ReadingModel) -> set[tuple[str, str]]:
    """The pairs of spellings that a dictionary gives for one word, the second first: 佈告, 布告."""
    # One character is seldom another in all its senses: 判/版 holds only for the suffix.
    given = senses.drop_nulls("spelling_of").filter(pl.col("form").str.len_chars() > 1)
    rows = given.select("hanja", "spelling_of").unique().iter_rows()
    pairs = {(other, model.spelling(first)) for other, first in rows}
    return pairs | {(_stem(other), _stem(first)) for other, first in pairs}


def with_words(table: pl.DataFrame, given: set[tuple[str, str]]) -> pl.DataFrame:
    """Add `word`, which the spellings of one word share, and which is null for all other rows.

    `usual` marks the spelling that a dictionary gives first.
    """
    defined = pl.any_horizontal(False, pl.col("^level:.*$").fill_null(0) > 0)
    rows = table.select(*_PAIR, "group", defined=defined).with_row_index("row")
    rivals = rows.filter(has_rivals(), pl.col("form").str.len_chars() > 1)
    twins = _twins(rivals)
    likely = pl.concat([_alternating(twins, rivals), _holding(twins, given)])
    words = _joined(_given(rivals, given), likely, set(rivals.filter("defined")["row"]))
    numbers = pl.Series("word", list(words.values()), pl.Int64)
    firsts = pl.Series([first for _, first in given], dtype=pl.String).implode()
    words_column = sparse_column(numbers, pl.Series(list(words), dtype=pl.UInt32), len(table))
    return table.with_columns(words_column, usual=pl.col("hanja").is_in(firsts))


def _twins(rivals: pl.DataFrame) -> pl.DataFrame:
    """Each two spellings of a form that differ in one `character`, in both orders."""
    hanja, at = pl.col("hanja"), pl.col("at")
    length = hanja.str.len_chars()
    blanked = (
        rivals.filter(length.is_between(2, _LONGEST_WORD))
        .with_columns(at=pl.int_ranges(length))
        .explode("at")
        .select(
            *("row", "group", "hanja", "at"),
            character=hanja.str.slice(at, 1),
            rest=hanja.str.head(at) + hanja.str.slice(at + 1),
        )
    )
    return blanked.join(blanked, ["group", "at", "rest"]).filter(
        pl.col("row") != pl.col("row_right")
    )


def _alternating(twins: pl.DataFrame, rivals: pl.DataFrame) -> pl.DataFrame:
    """The twins whose first has a character that nearly only stands in for the other's."""
    characters = ["character", "character_right"]
    counts = twins.group_by(characters).len("twins").filter(pl.col("twins") >= _LEAST_TWINS)
    uses = rivals["hanja"].str.split("").explode()
    counts = counts.join(uses.alias("character").value_counts(name="uses"), "character")
    alternations = counts.filter(pl.col("twins") >= _LEAST_SHARE * (pl.col("uses") + _ADDED_WORDS))
    return twins.join(alternations, characters, "semi").select(_ROWS)


def _holding(twins: pl.DataFrame, given: set[tuple[str, str]]) -> pl.DataFrame:
    """The twins that differ as a dictionary's two spellings do: 紀念式 and 記念式, by 紀念/記念."""
    known = pl.Series(
        [f"{one} {other}" for pair in given for one, other in permutations(pair) if len(one) == 2],
        dtype=pl.String,
    ).implode()
    around = [
        pl.concat_str(pl.col("hanja", "hanja_right").str.slice(start, 2), separator=" ").is_in(
            known
        )
        for start in (pl.col("at"), (pl.col("at") - 1).clip(0))
    ]
    return twins.filter(pl.any_horizontal(around)).select(_ROWS)


def _given(rivals: pl.DataFrame, given: set[tuple[str, str]]) -> pl.DataFrame:
    """The rows of the dictionaries' own pairs of spellings."""
    pairs = pl.DataFrame(list(given), {"hanja": str, "other": str}, orient="row")
    others = rivals.rename({"hanja": "other"})
    return rivals.join(pairs, "hanja").join(others, ["group", "other"]).select(_ROWS)


def _stem(spelling: str) -> str:
    return next((spelling[: -len(end)] for end in ENDINGS if spelling.endswith(end)), spelling)


def _joined(given: pl.DataFrame, likely: pl.DataFrame, defined: set[int]) -> dict[int, int]:
    """Each linked row's word. Only a dictionary can join two words that dictionaries define."""
    members: dict[int, set[int]] = {}
    for links, sure in ((given, True), (likely, False)):
        for rows in links.sort(_ROWS).iter_rows():
            first, second = (members.get(row, {row}) for row in rows)
            if sure or defined.isdisjoint(first) or defined.isdisjoint(second):
                members.update(dict.fromkeys(first | second, first | second))
    return {row: min(word) for row, word in members.items()}
