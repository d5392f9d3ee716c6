"""The user's word files, which add, pin and block pairs whatever the sources say."""

from pathlib import PurePath

import polars as pl

from lexicon.build.recipe import Words
from lexicon.build.stages.figures import ACCEPTED
from lexicon.build.stages.labels import ADDED, BLOCKED, PINNED
from lexicon.errors import SourceError
from lexicon.reading.model import FIXED, ReadingModel
from lexicon.script.hangul import is_syllable
from lexicon.script.hanja import HANJA_RUN, headword
from lexicon.sources.dictionaries.lists import read_words
from lexicon.sources.review_sheet import is_review_sheet, read_marks

_COLUMNS = ("source", "place", "spelling", "written", "definition", "pos")


def user_words(words: Words, encoding: str | None) -> pl.DataFrame:
    """The rows of the recipe's word files, in their order."""
    rows = []
    for label, files in ((ADDED, words.add), (PINNED, words.pin), (BLOCKED, words.block)):
        for location in files:
            if is_review_sheet(location, encoding):  # its unmarked rows would all be obeyed
                raise SourceError(
                    f"{location} is a sheet from `lexicon review`. Name it as `review` in [words]."
                )
            for place, form, spelling, details in read_words(location, encoding):
                if form == spelling:
                    raise SourceError(f"{place}: {form} has no Hanja. Mend or delete the row.")
                meaning, pos = details.get("meaning") or None, details.get("pos") or None
                rows.append((label, place, headword(spelling), headword(form), meaning, pos))
    labels = {"add": ADDED, "pin": PINNED, "block": BLOCKED}
    for location in words.review:
        name = PurePath(location).name
        rows += [
            (labels[mark], name, *pair[:2], None, None)
            for mark, pair in read_marks(location, encoding)
        ]
    return pl.DataFrame(rows, dict.fromkeys(_COLUMNS, pl.String), orient="row")


def as_senses(words: pl.DataFrame) -> pl.DataFrame:
    """The rows that give a meaning or a part of speech, in the shape of a shard's senses."""
    described = pl.col("definition").is_not_null() | pl.col("pos").is_not_null()
    return words.filter(described, pl.col("source") != BLOCKED).select(
        "source",
        "definition",
        "pos",
        hanja="spelling",
        hangul="written",
        example_count=pl.lit(0, pl.Int64),
    )


def as_claims(model: ReadingModel, words: pl.DataFrame, facts: pl.DataFrame) -> pl.DataFrame:
    """The user's rows in the shape of validated claims. Pins rank in the order of their file."""
    order = pl.int_range(1, pl.len() + 1, dtype=pl.Int32).over("source", "written")
    claims = words.drop("definition", "pos").with_columns(
        form="written",
        hanja=pl.Series([model.spelling(word) for word in words["spelling"]], dtype=pl.String),
        rank=pl.when(pl.col("source") == PINNED).then(order),
        count=pl.lit(0, pl.Int64),
        glossed=False,
        verdict=pl.lit("user"),
    )
    return claims.join(facts, ["source", "spelling", "written"], "left", maintain_order="left")


def teach(model: ReadingModel, claims: pl.DataFrame) -> None:
    """Let `read` follow the user: a pin is the word's reading, and a blocked one is forgotten."""
    for source, word, form in claims.select("source", "hanja", "form").iter_rows():
        if len(word) != len(form) or not HANJA_RUN.fullmatch(word) or len(word) < 2:
            continue
        said, attested = model.words.get(word, ("", FIXED))
        others = [reading for reading in said.split("|") if reading and reading != form]
        if source == BLOCKED and not others:
            model.words.pop(word, None)
        elif source == BLOCKED:
            model.words[word] = ("|".join(others), attested)
        elif all(map(is_syllable, form)):
            first = source == PINNED or not others or said.startswith(form)
            model.words[word] = ("|".join([form, *others] if first else [*others, form]), attested)
            if first:
                for char in word:  # so that the word is looked up, and not read character-wise
                    model.exceptions.setdefault(char, []).append((word, form, "customary"))


def obeyed(claims: pl.DataFrame, users: pl.DataFrame) -> pl.DataFrame:
    """The claims with blocked pairs marked so, and with no objection to the user's own pairs."""
    if users.is_empty():
        return claims
    pair, verdict = pl.col("form") + " " + pl.col("hanja"), pl.col("verdict")
    listed = users.select("source", pair=pair)
    blocked = listed.filter(source=BLOCKED)["pair"]
    return claims.with_columns(
        verdict=pl.when(pair.is_in(blocked.implode()))
        .then(pl.lit("blocked"))
        .when(pair.is_in(listed["pair"].implode()) & ~verdict.is_in(ACCEPTED))
        .then(pl.lit("user"))
        .otherwise(verdict)
    )


def idle_blocks(claims: pl.DataFrame, users: pl.DataFrame) -> list[str]:
    """A note for each blocked row that no source has, since it is most likely mistyped."""
    blocked = users.filter(source=BLOCKED)
    if blocked.is_empty():
        return []
    idle = blocked.join(claims.filter(verdict="blocked"), ["form", "hanja"], "anti")
    return [
        f"Note: {place} blocks {form} {spelling}, which matches nothing: no source has that pair."
        for place, form, spelling in idle.select("place", "form", "spelling").iter_rows()
    ]
