"""Turn the loosely written fields of dictionary entries into pairs and readings."""

import re
from collections.abc import Iterator, Sequence

from lexicon.script.hangul import HANGUL, is_syllable
from lexicon.script.hanja import ANY_HANJA, headword
from lexicon.script.parts_of_speech import ENDINGS
from lexicon.sources.io.wikitext import unlinked
from lexicon.sources.records import Hun, Pair, Reading, Record, Sense

_SEPARATOR = re.compile(r"[/／,、;>]")
_HANGUL = re.compile(f"[{HANGUL}]")
_HANGUL_WORD = re.compile(f"[{HANGUL}]+")
_VERB_ENDINGS = ("하다", "되다", "시키다", "스럽다", "롭다", "히")
_LONGEST_MEANING = 120


def alternatives(field: str) -> list[str]:
    """The values packed into one field: `美國/米國`, `륜>윤`."""
    if field.isalpha():
        return [field]
    return [value for part in _SEPARATOR.split(unlinked(field)) if (value := part.strip())]


def shortened(meaning: str | None) -> str | None:
    """A meaning on one line, cut to a length that suits a table."""
    meaning = " ".join((meaning or "").split())
    return meaning[: _LONGEST_MEANING - 1] + "…" if meaning[_LONGEST_MEANING:] else meaning or None


def word_pairs(hanja: str, hangul: str, meaning: str | None, pos: str | None) -> Iterator[Pair]:
    """Each spelling in one field with each in the other. 工夫 for 공부하다 is the stem's pair."""
    for spelling in filter(ANY_HANJA.search, alternatives(hanja)):
        for form in filter(_HANGUL.search, alternatives(hangul)):
            size, bare = len(headword(spelling)), headword(form)
            stem = bare[:size] if bare[size:] in _VERB_ENDINGS else form
            yield Pair(spelling, stem, None, shortened(meaning), pos)


def word_senses(spellings: Sequence[str], word: str, senses: Sequence[Sense]) -> Iterator[Sense]:
    """The senses under each of a word's spellings, or if it has none, as a native word's."""
    form = headword(word)
    if not spellings and _HANGUL_WORD.fullmatch(form):
        yield from (Sense(None, form, *sense[2:]) for sense in senses)
    if not _HANGUL.search(form):
        return
    whole = [_with_ending(spelling, form) for spelling in spellings if ANY_HANJA.search(spelling)]
    for spelling in whole:
        first = None if spelling == whole[0] else whole[0]
        yield from (Sense(spelling, form, *sense[2:-1], first) for sense in senses)


def _with_ending(spelling: str, form: str) -> str:
    """A verb's spelling may give its stem alone: 工夫 for 공부하다."""
    ending = form[len(headword(spelling)) :]
    return spelling + ending if ending in ENDINGS else spelling


def character(hanja: str, eum: str, hun: str | None) -> Iterator[Record]:
    """A character's reading, and its pair with the 훈음 as the meaning: 天 하늘 천."""
    if is_syllable(eum) and len(hanja) == 1 and ANY_HANJA.match(hanja):
        yield Reading(hanja, eum)
        if hun:
            yield Hun(hanja, eum, f"{hun} {eum}")
        yield Pair(hanja, eum, None, shortened(f"{hun} {eum}") if hun else None, "character")
