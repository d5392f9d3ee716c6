"""Work on whole columns: reading by characters, and columns that are mostly null."""

import polars as pl

from lexicon.reading.model import ReadingModel
from lexicon.reading.runs import NEEDS_CONTEXT, RunReader
from lexicon.script.hangul import HANGUL
from lexicon.script.hanja import expand_repeats


def unified(model: ReadingModel, spellings: pl.Series) -> pl.Series:
    """`ReadingModel.spelling` of each."""
    words = spellings.str.replace_many({chr(code): char for code, char in model.folds.items()})
    repeats = words.str.contains("々", literal=True).arg_true()
    if len(repeats):
        words.scatter(repeats, [expand_repeats(word) for word in words.gather(repeats)])
    return words


def plain_readings(reader: RunReader, words: pl.Series) -> pl.Series:
    """The reading of each unified word that is all Hanja of one reading, and null for the rest."""
    syllables = {char: reader.plain[ord(char)] for char in reader.model.readings}
    plain = {char: syllable for char, syllable in syllables.items() if syllable != NEEDS_CONTEXT}
    said = words.str.replace_many(plain)
    whole = said.str.contains(f"^[{HANGUL}]+$") & ~words.str.contains(f"[{HANGUL}]")
    return said.set(~whole, None)


def sparse_column(values: pl.Series, rows: pl.Series, length: int) -> pl.Series:
    """A column with these values in these rows, and null in the rest."""
    return values.clear(length).scatter(rows, values)
