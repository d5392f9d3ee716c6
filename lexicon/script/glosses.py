"""Find 한글(漢字) glosses in text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lexicon.script.hangul import HANGUL
from lexicon.script.hanja import HANJA

LONGEST_GLOSS = 24
_SLACK = 4  # syllables kept beyond the Hanja's length, to reach the start of the word

_BRACKET = re.compile(
    rf"[(（](?:[ ,]{{0,4}}(?:(?:한국 )?(?:한자|한문|중국어|일본어) ?: ?)?"
    rf"(?P<hanja>[{HANGUL}0-9A-Z]{{0,12}}[{HANJA}][{HANJA}{HANGUL}0-9 ·]{{0,40}})(?=[,;:/，、)）])"
    rf"|(?<=[{HANJA}].)(?P<hangul>[{HANGUL} ]{{1,{LONGEST_GLOSS}}})(?=[,)）]))"
)
SPACING = " ·"
_CLOSERS = " \"'’”》〉」』>"
# Matched against reversed text, so that the search starts at the bracket.
_WORDS_BEFORE = re.compile(rf"[{HANGUL}0-9A-Z]+(?:[ ·][{HANGUL}0-9A-Z]+)*")
_HANJA_BEFORE = re.compile(rf"[{HANJA}]+(?: [{HANJA}]+)*")
_LITERAL = re.compile(f"[^{HANJA}]")


class Found(NamedTuple):
    """A gloss before alignment: `hangul` may hold more than the Hanja spells."""

    hanja: str
    hangul: str
    end: int
    """Where the Hangul ends in the text."""
    bracket: int
    """Where the opening bracket is."""
    stop: int
    """Where the gloss ends inside the bracket."""


def unspaced(text: str) -> str:
    """The text without the marks in `SPACING`."""
    return text.replace(" ", "").replace("·", "")


def find_glosses(text: str) -> Iterator[Found]:
    """Every gloss in the text, the reversed 天命(천명) included."""
    for match in _BRACKET.finditer(text):
        bracket = match.start()
        before = text[max(0, bracket - 2 * LONGEST_GLOSS) : bracket]
        if match["hangul"]:
            hangul = unspaced(match["hangul"])
            run = _HANJA_BEFORE.match(before[::-1])
            if run and len(hanja := unspaced(run[0])[: len(hangul)]) == len(hangul) > 0:
                yield Found(hanja[::-1], hangul, match.end(), bracket, match.end())
            continue
        trimmed = before.rstrip(_CLOSERS)
        words = _WORDS_BEFORE.match(trimmed[::-1])
        if not words:
            continue
        hanja = unspaced(match["hanja"])
        if _LITERAL.search(hanja) and not _shares_letters(hanja, unspaced(words[0])):
            hanja = match["hanja"].split()[0]  # 공자(孔子 또는 공부자)
            if _LITERAL.search(hanja):
                continue
        if len(hanja) > LONGEST_GLOSS:
            continue
        hangul = ""
        for word in words[0].replace("·", " ").split():
            hangul += word
            if len(hangul) >= len(hanja):
                break
        end = bracket - len(before) + len(trimmed)
        yield Found(hanja, hangul[: len(hanja) + _SLACK][::-1], end, bracket, match.end())


def _shares_letters(spelling: str, reversed_hangul: str) -> bool:
    """Whether the spelling's own Hangul stands before the bracket: 생물의진화(生物의進化)."""
    return len(reversed_hangul) >= len(spelling) and all(
        a == b for a, b in zip(spelling[::-1], reversed_hangul) if _LITERAL.match(a)
    )
