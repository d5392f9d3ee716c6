"""Judge output word by word against fully labelled text. Nothing here runs a converter."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lexicon.evaluation.sentence import Sentence
from lexicon.script.hangul import HANGUL_RUN
from lexicon.script.hanja import HANJA

DOUBT = 0.8
"""A converted word is in doubt under this probability."""

_LONE_HANJA = re.compile(f"(?<![{HANJA}])[{HANJA}](?![{HANJA}])")


class JudgedWord(NamedTuple):
    """A maximal run of Hangul syllables in the input."""

    start: int
    end: int
    converted: bool
    """The output gives it some Hanja."""
    wrong: bool
    """One of those is wrong, or stands where the gold has Hangul."""
    expected: bool
    """The gold gives it Hanja that the scope asks for."""
    right: bool
    """It is expected, and it came out as the gold has it."""

    @property
    def missed(self) -> bool:
        """Some of its Hanja are lacking, though none is wrong."""
        return self.expected and not self.right and not self.wrong


def judge_words(gold: Sentence, output: str, scope: str = "all") -> Iterator[JudgedWord]:
    """`output` matches the sentence character for character, with variants folded as the gold's.

    A word with an unsure syllable is left out. Under any scope but `all`, a Hanja that stands
    alone in the gold (3名, 對한) may stay in Hangul.
    """
    text, mixed, _ = gold
    lone = () if scope == "all" else _LONE_HANJA.finditer(mixed)
    optional = {hanja.start() for hanja in lone}
    for word in HANGUL_RUN.finditer(text):
        if gold.is_unsure(*word.span()):
            continue
        places = range(*word.span())
        given = [at for at in places if output[at] != text[at]]
        wanted = [at for at in places if mixed[at] != text[at] and at not in optional]
        wrong = any(output[at] != mixed[at] for at in given)
        right = bool(wanted) and not wrong and set(wanted) <= set(given)
        yield JudgedWord(word.start(), word.end(), bool(given), wrong, bool(wanted), right)
