"""What an editor can choose from at one word."""

from typing import Annotated

from msgspec import Meta, Struct

from lexicon.api.lexicon import Lexicon
from lexicon.db.entries import Candidate
from lexicon.documents.edits import hanja_and_hangul
from lexicon.errors import LexiconError, SourceError
from lexicon.shapes.plain import Shape
from lexicon.web.editor.editor_draft import Direction, Preset, Spelling, checked_terms
from lexicon.web.spellings import hun_of, readings_of

_LONGEST_STRETCH = 9
_REACH = 12
"""Characters on each side of the form in which other stretches are sought. Old text has no
spaces, so its written words may be very long."""
_MOST_COLLOCATIONS = 4


class Place(Struct):
    """A form, and the written word that has it at `start`."""

    direction: Direction
    word: str
    start: Annotated[int, Meta(ge=0)]
    form: Spelling


class PlaceWithOffers(Place):
    """A place, with the spellings that the converter offered there."""

    preset: Preset
    spellings: Annotated[list[Spelling], Meta(max_length=1000)]


class TypedSpelling(Place):
    """A place, with a spelling that the editor typed for it."""

    spelling: Spelling


def fit(lex: Lexicon, typed: TypedSpelling) -> Shape:
    """The stretch that a typed spelling is for: 法 typed at 법과 is for 법, and 과 is not lost."""
    start, form, spelling = typed.start, typed.form, typed.spelling
    if typed.direction == "convert" and len(spelling) != len(form):
        for reading in lex.readings(spelling):
            at = typed.word.find(reading, max(start - len(reading) + 1, 0))
            if 0 <= at < start + len(form):
                start, form = at, reading
                break
    try:
        checked_terms(typed.direction, {form: spelling})
    except SourceError:
        wanted = "Hanja" if typed.direction == "convert" else "Hangul"
        raise LexiconError(
            f"Type one way to write {form} in {wanted}, and no other marks."
        ) from None
    return {"start": start, "form": form}


def candidates(lex: Lexicon, asked: PlaceWithOffers) -> Shape:
    """The form's candidates, and the other stretches of the word that have some."""
    known = _known(lex, asked, asked.form)
    spellings = dict.fromkeys([*asked.spellings, *known])
    spellings.pop(asked.form, None)
    described = [
        _described(lex, asked.form, spelling, known.get(spelling)) for spelling in spellings
    ]
    return {"candidates": described, "stretches": _stretches(lex, asked)}


def _known(lex: Lexicon, asked: PlaceWithOffers, form: str) -> dict[str, Candidate | None]:
    """What the form may become, each with what the store knows of that pair."""
    if asked.direction == "convert":
        entry = lex.lookup(form, era=asked.preset)
        return {candidate.hanja: candidate for candidate in entry.candidates} if entry else {}
    return readings_of(lex, form)


def _described(lex: Lexicon, form: str, spelling: str, candidate: Candidate | None) -> Shape:
    if candidate is None:
        return {"spelling": spelling, "hun": hun_of(lex, *hanja_and_hangul(form, spelling))}
    meanings = (meaning.text for meaning in candidate.meanings)
    return {
        "spelling": spelling,
        "hun": candidate.hun,
        "meaning": next(filter(None, meanings), None),
        "collocations": candidate.collocations[:_MOST_COLLOCATIONS],
    }


def _stretches(lex: Lexicon, asked: PlaceWithOffers) -> list[Shape]:
    """By their start, the longest first: 발전소, 발전, 발, 전소, 전, 소."""
    word = asked.word
    first = max(asked.start - _REACH, 0)
    last = min(asked.start + len(asked.form) + _REACH, len(word))
    return [
        {"start": start, "form": word[start:end]}
        for start in range(first, last)
        for end in range(min(start + _LONGEST_STRETCH, last), start, -1)
        if any(_known(lex, asked, word[start:end]).values())
    ]
