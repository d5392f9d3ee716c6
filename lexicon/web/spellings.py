"""What the store knows of a spelling, starting from its Hanja."""

from lexicon.api.lexicon import Lexicon
from lexicon.db.entries import Candidate, candidate_spelt
from lexicon.script.hanja import ANY_HANJA, headword


def readings_of(lex: Lexicon, hanja: str) -> dict[str, Candidate | None]:
    """Each reading, with the spelling's candidate in that form's entry."""
    return {reading: _candidate(lex, hanja, reading) for reading in lex.readings(hanja)}


def hun_of(lex: Lexicon, hanja: str, hangul: str) -> list[str]:
    """The 훈음 of each character of a word that has no entry, or else its syllable."""
    if len(hanja) != len(hangul):
        return []
    names = []
    for character, syllable in zip(hanja, hangul):
        listed = _candidate(lex, character, syllable) if ANY_HANJA.match(character) else None
        names.append(listed.hun[0] if listed else syllable)
    return names


def _candidate(lex: Lexicon, hanja: str, form: str) -> Candidate | None:
    return candidate_spelt(lex.lookup(form), lex.unify(headword(hanja)))
