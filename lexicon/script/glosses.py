"""Find glosses in text: 한글(漢字) and 漢字(한글), in round or square brackets."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lexicon.script.hangul import HANGUL
from lexicon.script.hanja import ANY_HANJA, HANJA, HANJA_RUN, compiled

LONGEST_GLOSS = 24
SPACING = " \xa0·"
OPENING_BRACKETS = "(（[［〔"
CLOSING_BRACKETS = ")）]］〕"

_SLACK = 4  # syllables kept beyond the Hanja's length, to reach the start of the word
_QUOTE_ENDS = " \"'’”》〉」』>"

_OPENING, _CLOSING = re.escape(OPENING_BRACKETS), re.escape(CLOSING_BRACKETS)
_LABEL = "(?:한국 )?(?:한자|한문|중국어|일본어) ?: ?"
_HANJA_INSIDE = (
    rf"[ ,]{{0,4}}(?:{_LABEL})?"
    rf"(?P<hanja>[{HANGUL}0-9A-Z]{{0,12}}[{HANJA}][{HANJA}{HANGUL}0-9 ·]{{0,40}})"
    rf"(?=[,;:/，、{_CLOSING}])"
)
# The last Hanja stands before the bracket, or before a short ending: 重要한(중요한).
_AFTER_HANJA = rf"(?:(?<=[{HANJA}].)|(?<=[{HANJA}][{HANGUL} ].)|(?<=[{HANJA}][{HANGUL}]{{2}}.))"
_HANGUL_INSIDE = rf"{_AFTER_HANJA}(?P<hangul>[{HANGUL} ·]{{1,{LONGEST_GLOSS}}})(?=[,{_CLOSING}])"
_BRACKET = f"[{_OPENING}](?:{_HANJA_INSIDE}|{_HANGUL_INSIDE})"

# Matched against reversed text, so that the search starts at the bracket.
_WORDS_BEFORE = rf"[{HANGUL}0-9A-Z]+(?:[ ·][{HANGUL}0-9A-Z]+)*"
_MIXED_BEFORE = rf"(?:[ ·]?[{HANJA}{HANGUL}])+"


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

    @property
    def hanja_first(self) -> bool:
        """Whether the Hangul is what the brackets hold: 天命(천명)."""
        return self.end > self.bracket


def unspaced(text: str) -> str:
    """The text without the marks in `SPACING`."""
    return text.replace(" ", "").replace("\xa0", "").replace("·", "")


def spaced_like(written: str, characters: Iterable[str]) -> str:
    """The characters, with the written text's `SPACING` where it has any."""
    rest = iter(characters)
    return "".join(char if char in SPACING else next(rest) for char in written)


def find_glosses(text: str) -> Iterator[Found]:
    """Whatever has the shape of a gloss. Whether the Hanja reads so is for `locate` to say."""
    text = text.replace("\xa0", " ")  # word processors and wikis keep a name on one line so
    for match in compiled(_BRACKET).finditer(text):
        before = text[max(0, match.start() - 2 * LONGEST_GLOSS) : match.start()]
        found = _hanja_first(match, before) if match["hangul"] else _hangul_first(match, before)
        if found:
            yield found


def _hanja_first(match: re.Match[str], before: str) -> Found | None:
    hangul = unspaced(match["hangul"])
    mixed = compiled(_MIXED_BEFORE).match(before[::-1])
    if not mixed or not hangul:
        return None
    hanja = unspaced(mixed[0])[: len(hangul)][::-1]
    if len(hanja) < len(hangul) or not ANY_HANJA.search(hanja) or not _agree(hanja, hangul):
        return None
    return Found(hanja, hangul, match.end(), match.start(), match.end())


def _hangul_first(match: re.Match[str], before: str) -> Found | None:
    trimmed = before.rstrip(_QUOTE_ENDS)
    reversed_words = compiled(_WORDS_BEFORE).match(trimmed[::-1])
    if not reversed_words:
        return None
    words = reversed_words[0][::-1]
    hanja = unspaced(match["hanja"])
    if not HANJA_RUN.fullmatch(hanja) and not _agree(hanja, unspaced(words)):
        hanja = match["hanja"].split()[0]  # 공자(孔子 또는 공부자)
        if not HANJA_RUN.fullmatch(hanja):
            return None
    if len(hanja) > LONGEST_GLOSS:
        return None
    hangul = ""
    for word in reversed(words.replace("·", " ").split()):
        hangul = word + hangul
        if len(hangul) >= len(hanja):
            break
    end = match.start() - len(before) + len(trimmed)
    return Found(hanja, hangul[-len(hanja) - _SLACK :], end, match.start(), match.end())


def _agree(spelling: str, hangul: str) -> bool:
    """Whether what is not Hanja in a spelling is in the Hangul's end: 생물의진화, 生物의進化."""
    return len(hangul) >= len(spelling) and all(
        char == syllable
        for char, syllable in zip(reversed(spelling), reversed(hangul))
        if not ANY_HANJA.match(char)
    )
