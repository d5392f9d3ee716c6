"""Validate every dictionary pair and gloss: by characters first, and later in their words."""

import polars as pl

from lexicon.build.columns import plain_readings, unified
from lexicon.reading.alignment import FAULTS, Step, align
from lexicon.reading.glossed_words import glossed_part
from lexicon.reading.model import ReadingModel
from lexicon.reading.reader import Reader
from lexicon.reading.validation import LONGEST_PAIR, VALID_KINDS, check, kind_of
from lexicon.script.hangul import HANGUL
from lexicon.script.hanja import HANJA, headword

_KEY = ["spelling", "written", "glossed"]
_LETTERS_ALONE = pl.col("hanja").str.contains(f"^[{HANJA}{HANGUL}]*[{HANJA}][{HANJA}{HANGUL}]*$")


def aligned(reader: Reader, claims: pl.DataFrame) -> pl.DataFrame:
    """Add each claim's `form`, its unified `hanja`, and the `verdict` of the characters alone."""
    model = reader.model
    words = unified(model, claims["spelling"])
    plain, written = plain_readings(reader, words), claims["written"]
    ending = pl.select(pl.lit(written).str.ends_with(pl.lit(plain))).to_series()
    regular = ((written == plain) | (claims["glossed"] & ending)).fill_null(False)
    columns = {
        "form": plain,
        "hanja": words,
        "verdict": pl.repeat("regular", len(claims), eager=True),
    }
    rest = (~regular).arg_true()
    rows = [_aligned(model, *row) for row in claims.select(_KEY)[rest].iter_rows()]
    for column, values in zip(columns.values(), zip(*rows)):
        column.scatter(rest, pl.Series(values, dtype=pl.String))
    claims = claims.with_columns(**columns)
    # A national dictionary's own pair stands, whatever the characters say: 使道 사또.
    verdict = pl.col("verdict")
    stands = pl.col("national") & verdict.is_in([*FAULTS, "foreign"]) & _LETTERS_ALONE
    return claims.with_columns(verdict=pl.when(stands).then(pl.lit("customary")).otherwise(verdict))


def _aligned(
    model: ReadingModel, spelling: str, written: str, glossed: bool
) -> tuple[str, str, str]:
    word, form = model.spelling(headword(spelling)), headword(written)
    if glossed and len(form) > len(word):
        form = form[glossed_part(model, word, form) or slice(None)]
    fits = len(form) == len(word) <= LONGEST_PAIR
    return form, word, kind_of(align(model, word, form)) if fits else "length"


def judged(reader: Reader, claims: pl.DataFrame) -> pl.DataFrame:
    """Give the final `verdict`, and for a rejected claim the `alignment` that shows why."""
    words, model = reader.model.words, reader.model
    revised: list[tuple[str | None, ...]] = []
    distinct = claims.select("hanja", "form", "verdict").unique()
    for hanja, form, verdict in zip(*(column.to_list() for column in distinct)):
        is_usual_reading = hanja in words and words[hanja][0] == form
        if verdict in VALID_KINDS and is_usual_reading and not _abbreviated(reader, hanja):
            continue
        result = check(reader, hanja, form)
        standard = "".join(
            # 芸術 read as 예술 is a spelling of 藝術.
            step.hanja.translate(model.aliases) if _abbreviates(reader, step) else step.hanja
            for step in result.alignment
        )
        if result.valid:
            revised.append((hanja, form, standard, result.verdict, None))
        else:
            revised.append((hanja, form, hanja, result.verdict, result.explanation))
    names = ("hanja", "form", "standard", "final", "alignment")
    changes = pl.DataFrame(revised, dict.fromkeys(names, pl.String), orient="row")
    return (
        claims.join(changes.unique(), ["hanja", "form"], "left", maintain_order="left")
        .with_columns(
            hanja=pl.coalesce("standard", "hanja"), verdict=pl.coalesce("final", "verdict")
        )
        .drop("standard", "final")
    )


def _abbreviated(reader: Reader, word: str) -> bool:
    return word.translate(reader.model.aliases) != word


def _abbreviates(reader: Reader, step: Step) -> bool:
    """Whether a step's base syllable is the one that its character borrows from its full form."""
    model, char, base = reader.model, step.hanja, step.base
    full = model.aliases.get(ord(char))
    if not full or not base:
        return False
    return base != model.readings[char][0] and base == model.readings.get(full, " ")[0]


def rejections(claims: pl.DataFrame) -> pl.DataFrame:
    """Rejected claims as the store's `rejected`."""
    return (
        claims.group_by("form", "hanja", "source")
        .agg(pl.col("count").sum(), reason=pl.col("verdict").min(), alignment=pl.min("alignment"))
        .sort("form", "hanja", "source")
    )
