"""Lay a dictionary's records out as the tables of a shard."""

import re
from collections.abc import Sequence
from typing import Any

import polars as pl

from lexicon.build.example_phrases import collocations
from lexicon.build.shard_tables import SCHEMAS
from lexicon.script.hangul import HANGUL
from lexicon.script.hanja import HANJA, headword
from lexicon.sources.records import CharacterReading, Hun, Link, ListedSense, Pair

_LATIN = "A-Za-zÀ-ɏ"
# The arrow marks a part whose sound has changed: 防彈←chokki, ←쌀廛.
_LOAN = re.compile(f"←[^{HANJA}]+|[{_LATIN}][^{HANJA}{HANGUL}]*")


def entry_tables(entries: dict[type, list[Any]]) -> dict[str, pl.DataFrame]:
    """The tables for the records of each type. A record that is repeated counts once."""
    pairs: list[Pair] = entries[Pair]
    senses: list[ListedSense] = entries[ListedSense] + [
        ListedSense(pair.hanja, pair.hangul, pair.pos, definition=pair.meaning)
        for pair in pairs
        if pair.meaning or pair.pos
    ]
    senses = list(dict.fromkeys(senses))
    hanja, hangul, ranks, _, _, counts = zip(*pairs) if pairs else [()] * len(Pair._fields)
    return {
        "readings": table_of("readings", list(dict.fromkeys(entries[CharacterReading]))),
        "links": table_of("links", list(dict.fromkeys(entries[Link]))),
        "hun": table_of("hun", list(dict.fromkeys(entries[Hun]))),
        "pairs": _with_hybrids(_from_columns(SCHEMAS["pairs"], [hanja, hangul, ranks, counts])),
        "senses": _with_hybrids(_sense_table(senses)),
        "collocations": _with_hybrids(_collocation_table(senses)),
    }


def table_of(name: str, rows: Sequence[Sequence[object]]) -> pl.DataFrame:
    """One of a shard's tables, from its rows."""
    return _from_columns(SCHEMAS[name], list(zip(*rows)))


def _from_columns(schema: pl.Schema, columns: Sequence[Sequence[object]]) -> pl.DataFrame:
    return pl.DataFrame(dict(zip(schema, columns)) or None, schema)


def _sense_table(senses: list[ListedSense]) -> pl.DataFrame:
    # Lists are slow to hand to polars, so a sense's examples travel as one string.
    rows = [
        (
            *(sense.hanja, sense.hangul, sense.pos or None, sense.level, sense.field),
            *(sense.definition or None, sense.language, "\0".join(sense.examples) or None),
            *(len(sense.examples) + sense.quoted, sense.spelling_of),
        )
        for sense in senses
    ]
    schema = pl.Schema({**SCHEMAS["senses"], "examples": pl.String()})
    definition = pl.col("definition")
    korean = definition.str.count_matches(f"[{HANGUL}]") >= definition.str.count_matches("[a-z]")
    by_script = pl.when(korean).then(pl.lit("ko")).when(~korean).then(pl.lit("en"))
    return _from_columns(schema, list(zip(*rows))).with_columns(
        pl.col("examples").str.split("\0"), language=pl.coalesce("language", by_script)
    )


def _collocation_table(senses: list[ListedSense]) -> pl.DataFrame:
    examples: dict[tuple[str, str], list[str]] = {}
    for sense in senses:
        if sense.hanja and sense.examples:
            examples.setdefault((sense.hanja, sense.hangul), []).extend(sense.examples)
    rows = [
        (hanja, hangul, collocation, rank)
        for (hanja, hangul), own in examples.items()
        for rank, collocation in enumerate(collocations(headword(hangul), own), 1)
    ]
    return table_of("collocations", rows)


def _with_hybrids(table: pl.DataFrame) -> pl.DataFrame:
    mixed = table["hanja"].str.contains(f"[←{_LATIN}]") & ~table["hangul"].str.contains("[A-Za-z]")
    if not len(rows := mixed.arg_true()):
        return table
    spellings = [hybrid(*pair) for pair in table.select("hanja", "hangul")[rows].iter_rows()]
    return table.with_columns(table["hanja"].scatter(rows, spellings))


def hybrid(spelling: str, word: str) -> str:
    """The spelling with its loan in the word's own syllables: game機 for 게임기 is 게임機."""
    parts, form = _LOAN.split(headword(spelling)), headword(word)
    if len(parts) != 2 or len(form) <= len(parts[0]) + len(parts[1]):
        return spelling
    before, after = parts
    return before + form[len(before) : len(form) - len(after)] + after
