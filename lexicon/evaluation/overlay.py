"""Lay a mixed-script sentence over its Hangul, though the two differ in spacing or wording."""

import re
from collections.abc import Callable
from difflib import SequenceMatcher
from itertools import cycle
from typing import NamedTuple

from lexicon.evaluation.sentence import Range
from lexicon.script.hanja import ANY_HANJA, SELECTOR, expand_repeats

_LETTER = re.compile(r"[^\W_]")
_LONGEST_TO_MATCH = 5000  # letters; matching takes time in the square of the length


class Overlay(NamedTuple):
    """The Hangul sentence with the other's Hanja in their places."""

    mixed: str
    reworded: tuple[Range, ...] = ()
    """Where the two sentences do not say the same."""

    def is_another_sentence(self) -> bool:
        """Whether most of it is reworded."""
        return 2 * sum(end - start for start, end in self.reworded) > len(self.mixed)


def overlay(text: str, mixed: str, read: Callable[[str], str]) -> Overlay:
    """`read` gives mixed script in Hangul, a syllable for each character."""
    mixed = expand_repeats(SELECTOR.sub("", mixed))
    if _fits(text, mixed):
        return Overlay(mixed)
    places = [letter.start() for letter in _LETTER.finditer(text)]
    own, other = "".join(_LETTER.findall(text)), "".join(_LETTER.findall(mixed))
    if _fits(own, other):
        blocks = [(0, len(own), other)]
    elif max(len(own), len(other)) > _LONGEST_TO_MATCH:
        return Overlay(text, ((0, len(text)),))
    else:
        matcher = SequenceMatcher(None, own, read(other), autojunk=False)
        blocks = [
            (start, end, other[other_start:other_end])
            for _, start, end, other_start, other_end in matcher.get_opcodes()
            if start < end
        ]
    characters, reworded = list(text), []
    for start, end, letters in blocks:
        if not _fits(own[start:end], letters):
            reworded.append((places[start], places[end - 1] + 1))
        for place, letter in zip(places[start:end], cycle(letters)):
            if ANY_HANJA.match(letter):
                characters[place] = letter
    return Overlay("".join(characters), tuple(reworded))


def _fits(text: str, mixed: str) -> bool:
    """Whether they differ only where a letter has become a Hanja."""
    return len(text) == len(mixed) and all(
        own == other or (own.isalpha() and ANY_HANJA.match(other))
        for own, other in zip(text, mixed)
    )
