"""Spellings that are settled before any scoring: the glossary's, and the document's own glosses."""

import re
from collections.abc import Iterator, Mapping
from operator import add

from lexicon.convert.boundaries import NOUNS, TAIL
from lexicon.convert.morphemes import Morpheme
from lexicon.reading.glossed_words import locate
from lexicon.reading.model import ReadingModel
from lexicon.script.glosses import SPACING, find_glosses, spaced_like, unspaced
from lexicon.script.hanja import SELECTORS, headword

_LETTERS = re.compile(r"[^\W_]+")
_GLYPH = re.compile(rf"[^\s\-^·\u200b\ufeff][{SELECTORS}]*")
_OPENING_TAGS = NOUNS - {"MM", "NP"}
_SURE = 3  # a term of so many syllables is no accident, whatever Kiwi makes of it


def term_key(written: str) -> str:
    """The form under which a term is found, however it is spaced: 한·미 동맹."""
    return unspaced(headword(written))


class Terms:
    """Forms with their spellings, found in text as words."""

    def __init__(self, spellings: Mapping[str, str] | None = None) -> None:
        self.spellings: dict[str, str] = {}
        self._sizes: dict[str, set[int]] = {}
        """The lengths of the terms that start with two syllables, or that are one."""
        for form, hanja in (spellings or {}).items():
            self.add(form, hanja)

    def add(self, form: str, hanja: str) -> None:
        """Set a term's spelling."""
        if form := term_key(form):
            self.spellings[form] = hanja
            self._sizes.setdefault(form[:2], set()).add(len(form))

    def find(self, text: str, morphemes: list[Morpheme]) -> Iterator[tuple[int, int, str]]:
        """Each use with its spelling, the longest first at each start. Uses may overlap."""
        if not (matches := self._matches(unspaced(text))):
            return
        positions = [at for at, char in enumerate(text) if char not in SPACING]
        tags = {morpheme.start: morpheme.tag for morpheme in reversed(morphemes)}
        ends = {morpheme.end for morpheme in morphemes}
        for at, size, hanja in matches:
            start, end = positions[at], positions[at + size - 1] + 1
            rest = _LETTERS.match(text, end)
            opens, closes = start in tags, end in ends or not rest or bool(TAIL.match(rest[0]))
            if end - start > size:  # 국제 연합 for the term 국제연합, but not 이 사회 for 이사회
                found = size >= _SURE and opens and closes and tags[start] in _OPENING_TAGS
            elif size >= _SURE:
                found = opens or closes
            else:  # 공사 is not in 항공사
                found = opens and closes and _may_be_a_noun(morphemes, start, end, not rest)
            if found:
                yield start, end, hanja

    def _matches(self, bare: str) -> list[tuple[int, int, str]]:
        """The start, length and spelling of each term in a text that has no spaces."""
        if not self._sizes:
            return []
        matches = [
            (at, size, self.spellings[bare[at : at + size]])
            for openings in (bare, map(add, bare, bare[1:]))
            for at, sizes in enumerate(map(self._sizes.get, openings))
            if sizes
            for size in sizes
            if at + size <= len(bare) and bare[at : at + size] in self.spellings
        ]
        return sorted(matches, key=lambda match: (match[0], -match[1]))


def _may_be_a_noun(morphemes: list[Morpheme], start: int, end: int, ends_word: bool) -> bool:
    """Kiwi may cut up a term that it does not know, so only a whole other word rules it out."""
    size = end - start
    tags = [part.tag for part in morphemes if part.start < end and start < part.end]
    if len(tags) == 1:  # 이 문제
        return tags[0][0] not in "VEJ" and (size > 1 or tags[0] not in ("MM", "NP"))
    inflected = tags[0][0] == "V" or tags[0] in ("NNB", "NP")  # 위해, 옷을 사고, 갈 수도
    return not (inflected and tags[-1][0] in "EJ" and (ends_word or size == 1))


def spaced(written: str, hanja: str) -> str:
    """The spelling with the text's own spaces, where they can be placed."""
    glyphs = _GLYPH.findall(hanja)
    if len(glyphs) != len(unspaced(written)):
        return hanja
    return spaced_like(written, glyphs)


def glosses_in(
    reading_model: ReadingModel, text: str
) -> Iterator[tuple[int, int, str, str | None]]:
    """Each gloss's extent and form, with its Hanja if that reads so and spells a word."""
    for found in find_glosses(text):
        place = locate(reading_model, text, found)
        start, end = place or (found.end - len(found.hangul), found.end)
        hanja = found.hanja if place and len(found.hanja) > 1 else None
        yield start, found.stop, term_key(text[start:end]), hanja
