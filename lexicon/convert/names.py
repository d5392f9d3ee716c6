"""The people of a document. All mentions of one person share one spelling."""

import re
from collections.abc import Callable, Iterator, Mapping

from lexicon.convert.boundaries import TAIL
from lexicon.convert.morphemes import GUESSED, Morpheme
from lexicon.rules import rules
from lexicon.script.hangul import HANGUL

NAME_TAGS = ("NNP", GUESSED)
NAME_LENGTH = 3
_NO_SURNAME_TAGS = ("MM", "NP", "NNB", "NR", "XPN")
_TITLE = f"(?:{'|'.join(rules('names')['title'])})"
_PLACES = frozenset(rules("names")["place"])
_WORD = re.compile(f"[{HANGUL}]+")
_TITLED = re.compile(f" ?{_TITLE}([{HANGUL}]*)")


class People:
    """After 정몽주 is spelt 鄭夢周, so are 몽주, 정 선생 and 정씨."""

    def __init__(self, surnames: Mapping[str, str], is_common_word: Callable[[str], bool]) -> None:
        self._surname_readings, self._is_common_word = surnames, is_common_word
        self._surname_sounds = set(surnames.values())
        self._surnames: dict[str, tuple[str, float]] = {}
        self._given_names: dict[str, tuple[str, float]] = {}

    def is_name(self, form: str, hanja: str) -> bool:
        """Whether a proper noun is spelt like a surname and a given name."""
        return (
            len(form) == len(hanja) == NAME_LENGTH
            and self._surname_readings.get(hanja[0]) == form[0]
            and not is_place(hanja)
            and not _WORD.search(hanja)
        )

    def apparent_names(self, text: str, morphemes: list[Morpheme]) -> Iterator[tuple[int, int]]:
        """The proper nouns that sound like a surname and a given name, however Kiwi cut them."""
        ends = {end: tag for _, end, tag, _, _ in morphemes}
        for start, end, tag, _, _ in morphemes:
            if tag not in NAME_TAGS or text[start] not in self._surname_sounds:
                continue
            name = text[start : start + NAME_LENGTH]
            is_cut = (
                end - start == 1
                and ends.get(start + NAME_LENGTH) in ("NNG", *NAME_TAGS)
                and not self._is_common_word(name[1:])  # 김대표, 한정부
            )
            if (is_cut or end - start == NAME_LENGTH) and _WORD.fullmatch(name):
                yield start, start + NAME_LENGTH

    def meet(self, form: str, hanja: str, probability: float) -> None:
        """Note a whole name. Of two people with one surname, the later one is meant."""
        self._surnames[form[0]] = hanja[0], probability
        if not self._is_common_word(form[1:]):
            self._given_names[form[1:]] = hanja[1:], probability

    def mentions(
        self, text: str, morphemes: list[Morpheme], start: int, end: int
    ) -> Iterator[tuple[int, int, str, float]]:
        """The surnames and given names that stand alone in a part of the text, with their Hanja."""
        for word in _WORD.finditer(text, start, end) if self._surnames else ():
            at, written = word.start(), word[0]
            if given := self._given_names.get(written[:2]):
                if TAIL.match(written, 2) or _is_titled(text, at + 2):
                    yield at, at + 2, *given
            elif (surname := self._surnames.get(written[0])) and _is_titled(text, at + 1):
                # 전 대통령 may be a former president, and 이사장 is a word of its own.
                tag = next((tag for _, stop, tag, _, _ in morphemes if stop > at), "")
                is_a_word = len(written) > 1 and self._is_common_word(written[:2])
                if tag not in _NO_SURNAME_TAGS and not is_a_word:
                    yield at, at + 1, *surname


def is_place(hanja: str) -> bool:
    """Whether the spelling ends as the name of a place or a body does."""
    return hanja[-1] in _PLACES


def _is_titled(text: str, at: int) -> bool:
    title = _TITLED.match(text, at)
    return bool(title and TAIL.match(title[1]))
