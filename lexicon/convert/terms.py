"""Spellings that are settled before any scoring: the glossary's, and the document's own glosses."""

import re
from collections.abc import Iterator, Mapping

from lexicon.convert.boundaries import NOUNS, TAIL
from lexicon.convert.morphemes import Morpheme
from lexicon.script.glosses import find_glosses, locate
from lexicon.script.hanja import headword
from lexicon.script.tables import Tables

_LETTERS = re.compile(r"[^\W_]+")
_SURE = 3  # a term of so many syllables is no accident, whatever Kiwi makes of it


class Terms:
    """Forms with their spellings, found in text as words."""

    def __init__(self, spellings: Mapping[str, str] | None = None) -> None:
        self.spellings: dict[str, str] = {}
        self._sizes: dict[str, set[int]] = {}
        for form, hanja in (spellings or {}).items():
            self.add(headword(form), hanja)

    def add(self, form: str, hanja: str) -> None:
        """Set a term's spelling."""
        if form:
            self.spellings[form] = hanja
            self._sizes.setdefault(form[0], set()).add(len(form))

    def find(self, text: str, morphemes: list[Morpheme]) -> Iterator[tuple[int, int, str]]:
        """Each use with its spelling, the longest first at each start. Uses may overlap."""
        if self._sizes.keys().isdisjoint(text):
            return
        places = [at for at, char in enumerate(text) if char != " "]
        bare = text.replace(" ", "")
        tags = {start: tag for start, _, tag, _ in reversed(morphemes)}
        bounds = {(start, end) for start, end, _, _ in morphemes}
        ends = {end for _, end in bounds}
        for at, char in enumerate(bare):
            for size in sorted(self._sizes.get(char, ()), reverse=True):
                if at + size > len(bare) or not (hanja := self.spellings.get(bare[at : at + size])):
                    continue
                start, end = places[at], places[at + size - 1] + 1
                rest = _LETTERS.match(text, end)
                opens, closes = start in tags, end in ends or not rest or bool(TAIL.match(rest[0]))
                if end - start > size:  # 국제 연합 for the term 국제연합
                    found = size >= _SURE and opens and closes and tags[start] in NOUNS
                elif size >= _SURE:
                    found = opens or closes
                else:  # 공사 is not in 항공사, nor 위해 in the verb
                    verb = tags.get(start, "V")[0] in "VEJ" and (
                        size == 1 or (start, end) in bounds
                    )
                    found = opens and closes and not verb
                if found:
                    yield start, end, hanja


def spaced(written: str, hanja: str) -> str:
    """The spelling with the text's own spaces, where they can be placed."""
    chars = iter(headword(hanja) if " " in hanja else hanja)
    if len(headword(hanja)) != len(written.replace(" ", "")):
        return hanja
    return "".join(char if char == " " else next(chars) for char in written)


def glosses_in(tables: Tables, text: str) -> Iterator[tuple[int, int, str | None]]:
    """The Hangul of each gloss, with its Hanja if that reads so and spells a word."""
    for found in find_glosses(text):
        place = locate(tables, text, found)
        start, end = place or (found.end - len(found.hangul), found.end)
        yield start, end, found.hanja if place and len(found.hanja) > 1 else None
