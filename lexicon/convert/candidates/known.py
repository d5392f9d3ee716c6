"""The candidates of forms, with their evidence, as rows of an array."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexicon.convert.candidates.character_guesses import CharacterModel
from lexicon.convert.candidates.offers import Offer
from lexicon.db.form_evidence import (
    WEIGHED_COLUMNS,
    candidate_rows,
    hangul_rows,
    has_modern_evidence,
)
from lexicon.db.store import Store

LONGEST_SPELLING = 24
ORIGINS = ("hangul", "lexicon", "compound", "number", "name", "characters")
STAYS_HANGUL, LEXICON = ORIGINS.index("hangul"), ORIGINS.index("lexicon")

CHARACTER_ROLES = {"word": 2, "suffix": 4, "prefix": 2, "surname": 1}
"""What a single character may be, and how many of a syllable's characters are tried as each."""

_STORED = (*WEIGHED_COLUMNS, "dated", "secondary")
_NUMBERS = (*_STORED, *CHARACTER_ROLES, "fit")
CANDIDATE = np.dtype(
    [("spelling", f"U{LONGEST_SPELLING}"), ("origin", "i4"), *((name, "f4") for name in _NUMBERS)]
)
"""The candidate that stays in Hangul has the evidence for the form's native words and loanwords."""
Candidates = NDArray[np.void]

# So many candidates are tried from the top of the modern ranking, and half as many by the old one.
_MOST_OF_A_WORD, _MOST_OF_A_SYLLABLE = 4, 6
_MOST_MADE_UP = 4
_MOST_REMEMBERED = 300_000  # forms, most of which are no words and take next to no room
_column = ("form", "hanja", *_STORED).index
_RANK, _HISTORICAL_RANK, _USER, _N_HANGUL = map(
    _column, ("rank", "historical_rank", "user", "n_hangul")
)
_IN_TODAYS_SOURCES = itemgetter(*map(_column, ("level", "modern_count", "surveyed")))
_USES = itemgetter(*map(_column, ("glossed", "historical_count")))
_LEAST_USES = 3
_NO_ROLES = (0.0,) * len(CHARACTER_ROLES)


class KnownWords:
    """Each form's rows, packed as bytes so that those of many forms are quickly joined.

    The first row of a form is the one that stays in Hangul. A form that is no word has no rows.
    """

    def __init__(self, store: Store, characters: CharacterModel) -> None:
        self.store, self._characters = store, characters
        self.has_modern_evidence = has_modern_evidence(store)
        self.mined_tokens: int = store.meta("figures")["tokens"]
        self._remembered: dict[str, bytes] = {}

    def rows(self, forms: Sequence[str]) -> list[bytes]:
        """The rows of each form."""
        if len(self._remembered) > _MOST_REMEMBERED:
            self._remembered = {}  # a new one, since another thread may be reading the old
        remembered = self._remembered
        if new := set(forms).difference(remembered):
            remembered.update(self._fetched(list(new)))
        return list(map(remembered.__getitem__, forms))

    def _fetched(self, forms: list[str]) -> dict[str, bytes]:
        stored = candidate_rows(self.store, forms)
        spellings = {form: list(rows) for form, rows in groupby(stored, itemgetter(0))}
        native = {row[0]: row[1:] for row in hangul_rows(self.store, forms)}
        rows: list[tuple[Any, ...]] = []
        extents = {}
        for form in spellings.keys() | native.keys():
            first, of_form = len(rows), spellings.get(form, [])
            old_uses = of_form[0][_N_HANGUL] if of_form else 0
            rows.append(_hangul_row(form, native.get(form), old_uses))
            if len(form) == 1:
                rows += self._character_rows(form, of_form)
            else:
                rows += [
                    (row[1], LEXICON, *row[2:], *_NO_ROLES, 0)
                    for row in of_form
                    if _leads(row, _MOST_OF_A_WORD) or _is_in_use(row)
                ]
            extents[form] = slice(first * CANDIDATE.itemsize, len(rows) * CANDIDATE.itemsize)
        packed = np.array(rows, CANDIDATE).tobytes()
        return dict.fromkeys(forms, b"") | {form: packed[part] for form, part in extents.items()}

    def _character_rows(self, syllable: str, stored: list[Any]) -> list[tuple[Any, ...]]:
        """A syllable's commonest words, and the characters that it most often is inside words."""
        counts = [self._characters.counts(role, syllable) for role in CHARACTER_ROLES]
        usual = {
            character
            for in_role, most in zip(counts, CHARACTER_ROLES.values())
            for character in list(in_role)[:most]
        }
        return [
            (row[1], LEXICON, *row[2:], *(in_role.get(row[1], 0) for in_role in counts), 0)
            for row in stored
            if _leads(row, _MOST_OF_A_SYLLABLE) or row[1] in usual
        ]


def _leads(row: Any, most: int) -> bool:
    return bool(row[_RANK] <= most or row[_HISTORICAL_RANK] <= most // 2 or row[_USER])


def _is_in_use(row: Any) -> bool:
    return bool(any(_IN_TODAYS_SOURCES(row)) or max(_USES(row)) >= _LEAST_USES)


def _hangul_row(form: str, native: Sequence[int] | None, old_uses: int) -> tuple[Any, ...]:
    level, examples, parts_of_speech, modern_uses = native or (0, 0, 0, 0)
    evidence = (level, examples, parts_of_speech, modern_uses, 0, old_uses)
    return (form, STAYS_HANGUL, *evidence, *[0] * (len(_NUMBERS) - len(evidence)))


def hangul_only(form: str) -> bytes:
    """The one row of a form that the store does not know."""
    return form.encode("utf-32-le").ljust(CANDIDATE.itemsize, b"\0")


def made_up_rows(offers: Sequence[Offer]) -> bytes:
    """The rows of the best of these offers that the store does not have."""
    made_up = [offer for offer in offers if offer.origin != "lexicon"][:_MOST_MADE_UP]
    if not made_up:
        return b""
    rows = np.zeros(len(made_up), CANDIDATE)
    rows["spelling"] = [offer.hanja for offer in made_up]
    rows["origin"] = [ORIGINS.index(offer.origin) for offer in made_up]
    rows["share"] = rows["historical_share"] = [offer.share for offer in made_up]
    rows["fit"] = [offer.fit for offer in made_up]
    return rows.tobytes()
