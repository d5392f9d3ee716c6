"""A Hangul sentence with its right spelling."""

import re
from typing import NamedTuple

from lexicon.script.hanja import ANY_HANJA, HANJA

Range = tuple[int, int]

_ANSWER = re.compile(f"[{HANJA}]{{2,}}")


class Sentence(NamedTuple):
    """One sentence in Hangul and, character for character, in mixed script."""

    text: str
    mixed: str
    unsure: tuple[Range, ...] = ()
    """Ranges that must be neither learned from nor scored."""

    def is_unsure(self, start: int, end: int) -> bool:
        """Whether any of this range is unsure."""
        return any(start < last and first < end for first, last in self.unsure)

    def answers(self) -> list[Range]:
        """The runs of two or more Hanja that stand in Hangul in `text`."""
        runs = list(map(re.Match.span, _ANSWER.finditer(self.mixed)))
        if runs and ANY_HANJA.search(self.text):
            runs = [run for run in runs if not ANY_HANJA.search(self.text, *run)]
        return [run for run in runs if not self.is_unsure(*run)] if self.unsure else runs
