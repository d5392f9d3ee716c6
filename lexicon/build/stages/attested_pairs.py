"""Record the pairs that stand because a source has them, though `read` would not give them."""

import re

import polars as pl

from lexicon.reading.alignment import FAULTS, align
from lexicon.reading.model import FIXED, GLOSSED_ONCE, Tables
from lexicon.reading.reader import Reader
from lexicon.reading.validation import STANDARD_KINDS, VALID_KINDS, check
from lexicon.script.hangul import HANGUL, same_sounds
from lexicon.script.hanja import HANJA, HANJA_RUN

_MIXED_WORD = re.compile(f"([{HANGUL}]*)([{HANJA}]+)([{HANGUL}]*)")


def list_irregular_words(tables: Tables, claims: pl.DataFrame) -> None:
    """List a national dictionary's words that no character's reading gives: 解酲 해장."""
    own = claims.filter("national", verdict="customary").select("hanja", "form").unique()
    # The shortest first, so that 解酲 explains 解酲酒.
    for word, form in sorted(own.rows(), key=lambda pair: (len(pair[0]), pair)):
        faults = [step.hanja for step in align(tables, word, form) if step.how in FAULTS]
        if faults:
            tables.attested.setdefault(word, {})[form] = "customary"
        if len(word) > 1 and HANJA_RUN.fullmatch(word):
            for char in dict.fromkeys(faults):
                tables.exceptions.setdefault(char, []).append((word, form, "customary"))


def attest(tables: Tables, claims: pl.DataFrame) -> None:
    """Let each pair stand that its characters allow, however the model or other sources read it.

    Only the rule tables and the embedded dictionaries can mark a pair as a slip. They are the
    same in every build, so a source that is added never takes a pair's support away.
    """
    reader, words = Reader(tables), tables.words
    listed, embedded, national = ~pl.col("glossed"), pl.col("embedded"), pl.col("national")
    pairs = (
        claims.filter(pl.col("verdict").is_in(VALID_KINDS))
        .group_by("hanja", "form")
        .agg(
            pl.min("verdict"),
            national.any(),
            lone_gloss=~listed.any() & (pl.col("count").sum() < 2),
            embedded_entry=(listed & embedded).any(),
            embedded_national=(national & embedded).any(),
        )
    )
    in_dictionary = pl.col("embedded_entry").any().over("hanja")
    rows = (
        pairs.filter(~(pl.col("lone_gloss") & in_dictionary))  # 音樂 음락
        .join(
            pairs.filter("embedded_national").group_by("hanja").agg(standard="form"),
            "hanja",
            "left",
        )
        .select("hanja", "form", "verdict", "national", "standard")
        .sort("hanja", "form")
    )
    for word, form, verdict, is_national, standard in rows.iter_rows():
        readings, attestation = words.get(word, ("", GLOSSED_ONCE))
        if form == readings:
            continue
        misspelt = attestation == FIXED or any(same_sounds(form, own) for own in standard or ())
        if (is_national or not misspelt) and not check(reader, word, form):
            tables.attested.setdefault(word, {})[form] = verdict


def list_mixed_words(tables: Tables, claims: pl.DataFrame) -> None:
    """List the dictionary words in which Hangul changes how the Hanja reads: 火김, 큰宅."""
    reader = Reader(tables)
    mixed = claims.filter(
        ~pl.col("glossed"),
        pl.col("verdict").is_in(STANDARD_KINDS),
        pl.col("hanja").str.contains(f"[{HANGUL}]"),
    )
    groups = mixed.group_by("hanja").agg(
        # A national dictionary's readings, where it has the word.
        pl.col("form").filter(pl.col("national") == pl.col("national").max()).sort()
    )
    for word, forms in groups.sort("hanja").iter_rows():
        parts = _MIXED_WORD.fullmatch(word)
        if parts and reader.text(word) not in forms:
            before, hanja, after = parts.groups()
            reading = forms[0][slice(*parts.span(2))]
            if reading not in tables.word_readings(hanja):
                tables.mixed_words.setdefault(hanja[-1], []).append((before, hanja, after, reading))


def list_transcriptions(tables: Tables, claims: pl.DataFrame) -> None:
    """List the foreign readings with which writers often gloss dictionary words: 베이징(北京)."""
    pairs = (
        claims.filter("glossed", pl.col("verdict").is_in(["foreign", "length"]))
        .group_by("hanja", "form")
        .agg(pl.col("count").sum())
        .filter(pl.col("count") > 1, pl.col("form").str.len_chars() > 1)
        .sort("hanja", "form")
    )
    for word, form, _ in pairs.iter_rows():
        if tables.in_dictionary(word):
            tables.attested.setdefault(word, {}).setdefault(form, "foreign")
