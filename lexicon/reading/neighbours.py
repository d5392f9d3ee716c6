"""Mend the reading of a run by what is written before and after it."""

import re

from lexicon.reading.model import Tables
from lexicon.reading.segmentation import SINGLE, segment
from lexicon.rules import rules
from lexicon.script.hangul import HANGUL, is_syllable, loses_rieul, with_saisiot, word_initial
from lexicon.script.hanja import ANY_HANJA

REACH = 8
"""How many characters on each side of a run can bear on its reading."""

_PLACE = "\0"  # stands for the character that a phrase is about


def _phrases() -> dict[str, list[tuple[str, re.Pattern[str]]]]:
    phrases: dict[str, list[tuple[str, re.Pattern[str]]]] = {}
    for pair, patterns in rules("phrases").items():
        char, _, reading = pair.partition("=")
        pattern = "|".join(patterns).replace("~", " ").replace("_", _PLACE)
        phrases.setdefault(char, []).append((reading, re.compile(pattern)))
    return phrases


PHRASES = _phrases()

_LAST_WORD = re.compile(f"(?:[{HANGUL}]+|[A-Za-z]+)$")
# Text that is not spaced joins a new word to a particle or an ending: 그것을論하다, 이런例.
_WORD_END = re.compile(f"(?:{'|'.join(rules('tails')['closing'])})$")
_VERB_ENDING = re.compile("[하한할함합해했히치케코되된될됨]|롭|로[운울워]")
_SEPARATE_NOUNS = "欄量"  # after a native word or a loanword they are words: 어린이난, 구름양


def in_phrase(char: str, before: str, after: str) -> str | None:
    """The reading that its neighbours give a lone character: 몇 年 몇 년, 金 先生 김 선생."""
    phrase = before + _PLACE + after
    return next((said for said, pattern in PHRASES.get(char, ()) if pattern.search(phrase)), None)


def as_suffix(tables: Tables, word: str, reading: str, before: str, after: str) -> str:
    """The reading as the suffix of a native word or a loanword: 마르크스論 마르크스론."""
    host = _LAST_WORD.search(before)
    if not host or word[0] in _SEPARATE_NOUNS:
        return reading
    # Hangul that hangs on Hanja is a particle or an ending, and a new word follows it.
    if ANY_HANJA.match(before[host.start() - 1 : host.start()]) or _WORD_END.search(host[0]):
        return reading
    if len(word) == 1 and _VERB_ENDING.match(after):
        return reading
    if len(word) > 1 and not _starts_with_lone_character(tables, word):
        return reading
    bases = tables.syllables(word[0])
    if word[0] == "率":  # as a suffix it is always the rate
        base = "률"
    else:
        base = next((base for base in bases if word_initial(base) == reading[0]), reading[0])
    if loses_rieul(base, before[-1]) or (base in "렬률" and not is_syllable(before[-1])):
        base = word_initial(base)
    return base + reading[1:]


def _starts_with_lone_character(tables: Tables, word: str) -> bool:
    """Whether a run is one character and then known words: 論|批判."""
    tables.need(word)
    if word in tables.words or len(word) < 3:
        return False
    first, second, *_ = segment(tables, word)[0] + [(0, 0, SINGLE)]
    return first[2] == SINGLE and second[2] >= 0


def before_native_word(tables: Tables, word: str, reading: str, after: str) -> str:
    """The reading with 사이시옷, where a known mixed word has it: 汽車길 기찻길."""
    for hanja, native in tables.saisiot.get(word[-1], ()):
        # A lone character must not be the end of another word: 火김, but not 放火김.
        fits = word.endswith(hanja) if len(hanja) > 1 else word == hanja
        if fits and after.startswith(native):
            return reading[:-1] + (with_saisiot(reading[-1]) or reading[-1])
    return reading
