"""Find a store's forms and candidates by something other than the whole form."""

from collections.abc import Iterable
from typing import Literal

from lexicon.db.entries import Candidate, candidate_spelt
from lexicon.db.eras import STORED_COMPLETIONS, era_columns, use_order
from lexicon.db.results import Era
from lexicon.db.store import Store

_LAST_CHARACTER = "\U0010ffff"
OFTEN = 20
"""So many uses show a spelling to be a word, though a native word sounds the same."""
_SELDOM_IN_HANJA = 0.1  # of a form's uses
_SURVEY_SCALE = 10  # the frequency survey counted about ten times the words of the labelled text


def candidates_of(
    store: Store, pairs: Iterable[tuple[str, str]], era: Era
) -> list[tuple[str, Candidate]]:
    """The candidate of each form and spelling."""
    found = ((form, candidate_spelt(store.entry(form, era), hanja)) for form, hanja in pairs)
    return [(form, candidate) for form, candidate in found if candidate]


def _most_used(
    store: Store, condition: str, value: str, limit: int, era: Era
) -> list[tuple[str, Candidate]]:
    order = ", ".join(f"{figure} DESC" for figure in use_order(era))
    sql = f"""SELECT form, hanja FROM candidates WHERE {condition}
        ORDER BY {order}, length(form), form, {era_columns(era).rank} LIMIT ?2"""
    return candidates_of(store, store.connection.rows(sql, (value, limit)), era)


def candidates_like(
    store: Store, column: Literal["form", "hanja"], glob: str, limit: int, era: Era
) -> list[tuple[str, Candidate]]:
    """The candidates whose form or spelling matches one of SQLite's GLOB patterns."""
    return _most_used(store, f"{column} GLOB ?1", glob, limit, era)


def candidates_meaning(
    store: Store, text: str, limit: int, era: Era
) -> list[tuple[str, Candidate]]:
    """The candidates with this text in a definition or a 훈음. Latin letters' case is ignored."""
    defined = """SELECT form, hanja FROM senses WHERE instr(lower(definition), lower(?1))
        UNION SELECT syllable, character FROM hun WHERE instr(hun, ?1)"""
    return _most_used(store, f"(form, hanja) IN (SELECT * FROM ({defined}))", text, limit, era)


def forms_starting(store: Store, prefix: str, limit: int, era: Era) -> list[str]:
    """The forms that start with the prefix, itself included, the most used first."""
    order = ", ".join(f"sum({figure}) DESC" for figure in use_order(era))
    if limit <= STORED_COMPLETIONS:
        sql = "SELECT form FROM completions WHERE prefix = ? AND era = ? ORDER BY place LIMIT ?"
        if rows := store.connection.rows(sql, (prefix, era, limit)):
            return [form for (form,) in rows]
    sql = f"""SELECT form FROM candidates WHERE form BETWEEN ? AND ? GROUP BY form
        ORDER BY {order}, length(form), form LIMIT ?"""
    rows = store.connection.rows(sql, (prefix, prefix + _LAST_CHARACTER, limit))
    return [form for (form,) in rows]


def sense_definitions(store: Store) -> list[tuple[str, str, str | None, str | None]]:
    """Form, spelling, definition and its language. A pair that nothing defines has one row."""
    return store.connection.rows(
        """SELECT DISTINCT form, hanja, definition, language FROM senses AS sense
        WHERE hanja IS NOT NULL AND (definition IS NOT NULL OR NOT EXISTS (
            SELECT 1 FROM senses
            WHERE form = sense.form AND hanja = sense.hanja AND definition IS NOT NULL))
        ORDER BY form, hanja, definition"""
    )


def examples_of(store: Store, prefix: str) -> list[tuple[str, str | None, str, str]]:
    """Form, spelling, text and source of each example of the forms that start so."""
    return store.connection.rows(
        """SELECT form, hanja, text, source FROM senses JOIN examples USING (sense_id)
        WHERE form BETWEEN ? AND ? ORDER BY sense_id, number""",
        (prefix, prefix + _LAST_CHARACTER),
    )


def spellings_of_native_words(store: Store) -> list[int]:
    """The ids of the candidates that only happen to sound like a native word or like grammar.

    A word that learners meet is never among them (故障 for 고장), nor one of the user's.
    """
    # 牛李 for 우리: the form is a native word, and nothing shows the spelling in use.
    unused = """(form IN (SELECT form FROM senses WHERE hanja IS NULL) OR modern_hangul > 1)
        AND NOT (word.examples OR surveyed OR max(modern_count, historical_count) >= :often)"""
    # 何故 for 하고: modern text leaves the form in Hangul. A usual old spelling stays: 巴里.
    outnumbered_today = """modern_hangul * :seldom > max(1, modern_count + surveyed / :scale)
        AND historical_count * 2 <= n_hangul"""
    # 大寒 for 대한: labelled text has the grammar as 對한, so only the sino prior shows it. That
    # prior says nothing of a word that ends in Hangul itself: 實로.
    outnumbered_of_old = """n_hangul >= :often AND sino_prior < :seldom
        AND modern_count + surveyed < :often AND NOT (word.level AND hanja GLOB '*[가-힣]')"""
    rows = store.connection.rows(
        f"""SELECT candidate_id FROM candidates AS word LEFT JOIN hangul_words USING (form)
        WHERE NOT user AND word.level <= 1
            AND (({unused}) OR ({outnumbered_today}) OR ({outnumbered_of_old}))""",
        {"often": OFTEN, "seldom": _SELDOM_IN_HANJA, "scale": _SURVEY_SCALE},
    )
    return [candidate_id for (candidate_id,) in rows]


def rejected_pairs(store: Store, limit: int) -> list[tuple[str, str, int, str, str, str | None]]:
    """Form, spelling, uses, reason, sources and alignment of what the user has not blocked."""
    return store.connection.rows(
        """SELECT form, hanja, sum(count) AS uses, min(reason), group_concat(source, ', '),
            min(alignment)
        FROM rejected WHERE reason != 'blocked' AND NOT EXISTS (
            SELECT 1 FROM candidates WHERE form = rejected.form AND hanja = rejected.hanja)
        GROUP BY form, hanja ORDER BY uses DESC, form, hanja LIMIT ?""",
        (limit,),
    )


def contested_forms(store: Store, least: int, era: Era) -> list[tuple[str, int]]:
    """The forms that have a later candidate with `least` uses or more, and their own uses."""
    columns = era_columns(era)
    return store.connection.rows(
        f"""SELECT form, sum({columns.uses}) FROM candidates GROUP BY form
        HAVING max({columns.rank} > 1 AND {columns.uses} >= ?)""",
        (least,),
    )


def lone_spellings(store: Store, limit: int, era: Era) -> list[tuple[str, str, int]]:
    """Words that one source has, with no sense and at most one use, and how many uses they win.

    That is the candidate's share of all the uses of its form, in either script.
    """
    return store.connection.rows(
        f"""SELECT form, hanja, CAST(round(
            {era_columns(era).share} * (n_hanja + n_hangul + coalesce(modern_hangul, 0))
        ) AS INTEGER) AS uses
        FROM candidates LEFT JOIN hangul_words USING (form)
        WHERE length(form) > 1 AND count + surveyed <= 1 AND candidates.level = 0 AND NOT user
            AND sources NOT LIKE '%,%'
        ORDER BY uses DESC, form, hanja LIMIT ?""",
        (limit,),
    )
