"""The user's word files, which add, pin and block pairs whatever the sources say."""

import polars as pl

from lexicon.build.recipe import Words
from lexicon.build.stages.figures import ACCEPTED
from lexicon.build.stages.ranking import PINNED
from lexicon.errors import SourceError
from lexicon.reading.model import FIXED, Tables
from lexicon.script.hangul import is_syllable
from lexicon.script.hanja import HANJA_RUN, headword
from lexicon.sources.dictionaries.lists import read_pairs
from lexicon.sources.records import Pair

ADDED, BLOCKED = "user:add", "user:block"
_SCHEMA = dict.fromkeys(("source", "spelling", "form", "note", "pos"), pl.String)


def _plain_pairs(location: str) -> list[Pair]:
    pairs = read_pairs(location)
    for pair in pairs:
        if not all(headword(text).replace("·", "").isalnum() for text in pair[:2]):
            raise SourceError(f"{location}: {pair.hangul} {pair.hanja} holds marks. Remove them.")
    return pairs


def user_words(words: Words) -> pl.DataFrame:
    """The rows of the recipe's word files, in their order."""
    rows = [
        (label, headword(pair.hanja), headword(pair.hangul), pair.meaning, pair.pos)
        for label, files in ((ADDED, words.add), (PINNED, words.pin), (BLOCKED, words.block))
        for location in files
        for pair in _plain_pairs(location)
    ]
    return pl.DataFrame(rows, _SCHEMA, orient="row")


def as_claims(tables: Tables, words: pl.DataFrame) -> pl.DataFrame:
    """The user's rows in the shape of validated claims. Pins rank in the order of their file."""
    order = pl.int_range(1, pl.len() + 1, dtype=pl.Int32).over("source", "form")
    return words.with_columns(
        hanja=pl.Series([tables.spelling(word) for word in words["spelling"]], dtype=pl.String),
        rank=pl.when(pl.col("source") == PINNED).then(order),
        count=pl.lit(0, pl.Int64),
        verdict=pl.lit("user"),
    )


def teach(tables: Tables, claims: pl.DataFrame) -> list[str]:
    """Let `read` follow the user: a pin is the word's reading, and a blocked one is forgotten.

    A run's reading can have changed only if it holds one of the strings returned.
    """
    changed = claims["hanja"].to_list()
    for source, word, form in claims.select("source", "hanja", "form").iter_rows():
        if len(word) != len(form) or not HANJA_RUN.fullmatch(word) or len(word) < 2:
            continue
        said, standing = tables.words.get(word, ("", FIXED))
        others = [reading for reading in said.split("|") if reading and reading != form]
        if source == BLOCKED and not others:
            tables.words.pop(word, None)
        elif source == BLOCKED:
            tables.words[word] = ("|".join(others), standing)
        elif all(map(is_syllable, form)):
            first = source == PINNED or not others or said.startswith(form)
            tables.words[word] = ("|".join([form, *others] if first else [*others, form]), standing)
            if first:
                for char in word:  # so that the word is looked up, and not read character-wise
                    tables.exceptions.setdefault(char, []).append((word, form, "customary"))
                changed += word
    return changed


def obeyed(claims: pl.DataFrame, own: pl.DataFrame) -> pl.DataFrame:
    """The claims with blocked pairs marked so, and with no objection to the user's own pairs."""
    if own.is_empty():
        return claims
    pair, verdict = pl.col("form") + " " + pl.col("hanja"), pl.col("verdict")
    listed = own.select("source", pair=pair)
    blocked = listed.filter(source=BLOCKED)["pair"]
    return claims.with_columns(
        verdict=pl.when(pair.is_in(blocked.implode()))
        .then(pl.lit("blocked"))
        .when(pair.is_in(listed["pair"].implode()) & ~verdict.is_in(ACCEPTED))
        .then(pl.lit("user"))
        .otherwise(verdict)
    )
