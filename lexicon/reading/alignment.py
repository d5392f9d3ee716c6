"""Line a Hanja spelling up with a Hangul one, and say how each syllable comes about."""

from typing import NamedTuple

from lexicon.reading.model import ReadingModel
from lexicon.script.hangul import (
    is_syllable,
    loses_rieul,
    modernized,
    softened,
    with_saisiot,
    word_initial,
)
from lexicon.script.hanja import ANY_HANJA
from lexicon.script.numerals import starts_figure

FAULTS = ("mismatch", "unknown-character")
SOFTENING = frozenset("寧諾怒難暖娘囊拏")
"""The characters whose ㄴ some words turn to ㄹ."""


class Step(NamedTuple):
    """One character against one syllable."""

    hanja: str
    hangul: str
    how: str
    """`same`, `regular`, `initial`, one of the other valid verdicts, or one of `FAULTS`."""
    base: str = ""
    """The character's base syllable that the written one comes from."""


def align(model: ReadingModel, hanja: str, hangul: str) -> list[Step]:
    """The steps for two strings of one length, judged by the characters' readings alone."""
    steps = []
    for at, (char, syllable) in enumerate(zip(hanja, hangul)):
        options = model.syllables(char)
        if char in model.exceptions and (kind := listed_kind(model, hanja, hangul, at)):
            how, base = kind, ""
        elif len(options) == 1 and options == syllable == word_initial(syllable):
            how, base = "regular", syllable
        elif options:
            how, base = _explain(options, hanja, hangul, at)
        elif ANY_HANJA.match(char):
            how, base = "unknown-character", ""
        else:
            how, base = _literal(char, syllable), ""
        steps.append(Step(char, syllable, how, base))
    return steps


def drops_rieul(word: str, at: int, base: str, previous: str) -> bool:
    """Whether a written rule, and not usage, takes the ㄹ from an inner syllable."""
    return starts_figure(word, at) or loses_rieul(base, previous)


def _literal(char: str, syllable: str) -> str:
    if char == syllable and (char.isalnum() or char in "·ㆍ"):
        return "same"
    return "saisiot" if is_syllable(char) and with_saisiot(char) == syllable else "mismatch"


def listed_kind(model: ReadingModel, hanja: str, hangul: str, at: int) -> str | None:
    """The kind of the listed word that gives this character an irregular syllable, if any."""
    char, syllable = hanja[at], hangul[at]
    for word, said, kind in model.exceptions.get(char, ()):
        offset = word.index(char)
        if said[offset] == syllable and at >= offset and hanja.startswith(word, at - offset):
            usual = model.syllables(char)[:1]
            if syllable not in (usual, word_initial(usual)):
                return kind
    return None


def _explain(options: str, hanja: str, hangul: str, at: int) -> tuple[str, str]:
    syllable = hangul[at]
    # After a digit or a native word, either form is in use: 10年 10년, 어린이欄 어린이난.
    free = at > 0 and not ANY_HANJA.match(hanja[at - 1])
    if syllable in options:
        if word_initial(syllable) == syllable or len(hanja) == 1 or free:
            return "regular", syllable
        northern = at == 0 or drops_rieul(hanja, at, syllable, hangul[at - 1])
        return "northern" if northern else "regular", syllable
    for base in options:
        if word_initial(base) == syllable:
            # 率 starts no word inside another, so 율 needs the vowel or ㄴ: 屈折率 굴절률.
            misspelt = at and hanja[at] == "率" and at + 1 == len(hanja) and not free
            if misspelt and not loses_rieul(base, hangul[at - 1]):
                return "mismatch", ""
            return "initial", base
    for base in options:
        if at + 1 < len(hanja) and syllable in map(with_saisiot, (base, word_initial(base))):
            # Since 1988 사이시옷 needs a native word after it: 傳貰집 전셋집. 焦點 촛점 is older.
            return "saisiot" if is_syllable(hanja[at + 1]) else "period", base
        if at and hanja[at] in SOFTENING and softened(base, hangul[at - 1]) == syllable:
            return "customary", base
        if modernized(syllable) == base:
            return "period", base
    return "mismatch", ""
