"""What a store knows of many forms at once, as the converter weighs it."""

from collections.abc import Sequence
from typing import Any

import msgspec

from lexicon.db.store import Store
from lexicon.script.parts_of_speech import PartOfSpeech

WEIGHED_COLUMNS = (
    *("level", "examples", "parts_of_speech", "modern_count", "surveyed", "historical_count"),
    *("glossed", "listed", "compounds", "share", "historical_share", "user", "n_hanja", "n_hangul"),
    *("rank", "historical_rank"),
)
_CONJUGATED = int(PartOfSpeech.VERB | PartOfSpeech.ADJECTIVE)
_ASKED = "FROM json_each(?) CROSS JOIN {} WHERE form = json_each.value"


def _as_json(forms: Sequence[str]) -> list[str]:
    return [msgspec.json.encode(sorted(forms)).decode()]  # in order, so each page is read once


def candidate_rows(store: Store, forms: Sequence[str]) -> list[Any]:
    """Form, spelling, `WEIGHED_COLUMNS`, and whether the spelling is dated or a secondary one.

    Only spellings with a character for each syllable are given, by form and rank. A verb is
    given by its stem alone: 否認, not 否認하다.
    """
    sql = f"""SELECT form, hanja, {", ".join(WEIGHED_COLUMNS)},
        verdict IN ('northern', 'period'), spelling_of IS NOT NULL
        {_ASKED.format("candidates")} AND length(hanja) = length(form)
        AND NOT (parts_of_speech & {_CONJUGATED} AND hanja LIKE '%다')"""
    return store.connection.rows(sql, _as_json(forms))


def hangul_rows(store: Store, forms: Sequence[str]) -> list[Any]:
    """Form, level, examples, parts of speech and modern uses of the words that have no Hanja."""
    sql = f"""SELECT form, level, examples, parts_of_speech, modern_hangul
        {_ASKED.format("hangul_words")}"""
    return store.connection.rows(sql, _as_json(forms))


def counts_by_list(store: Store, form: str, hanja: str) -> dict[str, int]:
    """The uses of a spelling that each word list gives, by the list's label."""
    sql = """SELECT key, value FROM candidates, json_each(evidence)
        WHERE form = ? AND hanja = ? AND key LIKE 'surveyed:%'"""
    rows = store.connection.rows(sql, (form, hanja))
    return {key.removeprefix("surveyed:"): uses for key, uses in rows}


def blocked_pairs(store: Store) -> set[tuple[str, str]]:
    """The forms and spellings that the recipe took out, which parts must not bring back."""
    return set(store.connection.rows("SELECT form, hanja FROM rejected WHERE reason = 'blocked'"))


def has_modern_evidence(store: Store) -> bool:
    """Whether any source tells native words from Sino-Korean ones, as the starter's do."""
    return any(source.era == "modern" for source in store.sources()) and bool(
        store.connection.rows("SELECT 1 FROM hangul_words LIMIT 1")
    )
