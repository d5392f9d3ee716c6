"""Record the pairs that stand because a source has them, though `read` would not give them."""

import re

import polars as pl

from lexicon.reading.alignment import FAULTS, align
from lexicon.reading.model import FIXED, GLOSSED_ONCE, ReadingModel
from lexicon.reading.reader import Reader
from lexicon.reading.validation import STANDARD_KINDS, VALID_KINDS, check
from lexicon.script.hangul import HANGUL, same_sounds, without_saisiot
from lexicon.script.hanja import HANJA, HANJA_RUN

_MIXED_WORD = re.compile(f"([{HANGUL}]*)([{HANJA}]+)([{HANGUL}]*)")


def list_irregular_words(model: ReadingModel, claims: pl.DataFrame) -> None:
    """List a national dictionary's words that no character's reading gives: 解酲 해장."""
    irregular = claims.filter("national", verdict="customary").select("hanja", "form").unique()
    # The shortest first, so that 解酲 explains 解酲酒.
    for word, form in sorted(irregular.rows(), key=lambda pair: (len(pair[0]), pair)):
        faults = [step.hanja for step in align(model, word, form) if step.how in FAULTS]
        if faults:
            model.attested.setdefault(word, {})[form] = "customary"
        if len(word) > 1 and HANJA_RUN.fullmatch(word):
            for char in dict.fromkeys(faults):
                model.exceptions.setdefault(char, []).append((word, form, "customary"))


def attest(model: ReadingModel, claims: pl.DataFrame) -> None:
    """Let each pair stand that its characters allow, however the model or other sources read it.

    Only the rule tables and the embedded dictionaries can mark a pair as a slip. They are the
    same in every build, so a source that is added never takes a pair's support away.
    """
    reader, words = Reader(model), model.words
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
        misspelt = attestation == FIXED or any(same_sounds(form, other) for other in standard or ())
        if (is_national or not misspelt) and not check(reader, word, form):
            model.attested.setdefault(word, {})[form] = verdict


def list_mixed_words(model: ReadingModel, claims: pl.DataFrame) -> None:
    """List the dictionary words in which Hangul changes how the Hanja reads: 火김, 큰宅."""
    reader = Reader(model)
    mixed = claims.filter(
        ~pl.col("glossed"),
        pl.col("verdict").is_in(STANDARD_KINDS),
        pl.col("hanja").str.contains(f"[{HANGUL}]"),
    )
    national = pl.col("national")
    groups = mixed.group_by("hanja").agg(
        pl.col("form").filter(national == national.max()).sort(), national.any()
    )
    for word, forms, is_national in groups.sort("hanja").iter_rows():
        parts = _MIXED_WORD.fullmatch(word)
        if not parts or (usual := reader.text(word)) in forms:
            continue
        # Other lists are full of northern spellings: 구름量 구름량, 천문학적數字 천문학적수자.
        bare = "".join(map(without_saisiot, usual))
        if not is_national and (same_sounds(forms[0], usual) or same_sounds(forms[0], bare)):
            continue
        before, hanja, after = parts.groups()
        reading = forms[0][slice(*parts.span(2))]
        if reading not in model.word_readings(hanja):
            model.mixed_words.setdefault(hanja[-1], []).append((before, hanja, after, reading))


def list_transcriptions(model: ReadingModel, claims: pl.DataFrame) -> None:
    """List the foreign readings with which writers often gloss dictionary words: 베이징(北京)."""
    form, verdict = pl.col("form"), pl.col("verdict")
    # Brackets after a Sino-Korean word or a number hold an explanation: 제46조(調査).
    sino_korean = claims.filter(verdict.is_in(VALID_KINDS))["form"].implode()
    pairs = (
        claims.filter("glossed", verdict.is_in(["foreign", "length"]))
        .group_by("hanja", "form")
        .agg(pl.col("count").sum())
        .filter(pl.col("count") > 1, form.str.contains(f"^[{HANGUL}]{{2,}}$"))
        .filter(~form.is_in(sino_korean))
        .sort("hanja", "form")
    )
    for word, transcription, _ in pairs.iter_rows():
        if model.in_dictionary(word):
            model.attested.setdefault(word, {}).setdefault(transcription, "foreign")
