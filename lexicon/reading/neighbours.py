"""Mend the reading of a run by what is written before and after it."""

import re

from lexicon.reading.model import MixedWord, ReadingModel
from lexicon.reading.segmentation import SINGLE, segment
from lexicon.rules import rules, tail_pattern
from lexicon.script.hangul import (
    FOREIGN_SYLLABLES,
    HANGUL,
    HANGUL_RUN,
    is_syllable,
    loses_rieul,
    with_saisiot,
    word_initial,
)
from lexicon.script.hanja import ANY_HANJA, HANJA, compiled
from lexicon.script.numerals import COUNTER_READINGS

REACH = 8
"""How many characters on each side of a run can bear on its reading."""

_PLACE = "\0"  # stands for the run that a phrase is about


def _pattern(patterns: list[str]) -> str:
    return "|".join(patterns).replace("~", " ").replace("_", _PLACE)


def _phrases() -> dict[str, list[tuple[str, str]]]:
    phrases: dict[str, list[tuple[str, str]]] = {}
    for pairs, patterns in rules("phrases").items():
        for word, reading in re.findall(r"(\S+)=(\S+)", pairs):
            phrases.setdefault(word, []).append((reading, _pattern(patterns)))
    return phrases


_PHRASES = _phrases()
_LONGEST_PHRASE = max(map(len, _PHRASES))
_TITLE = _pattern(rules("phrases")["surname"])
SAISIOT_NOUNS = frozenset(rules("readings")["saisiot-noun"])
BEFORE_SAISIOT_NOUN = re.compile(f"[{''.join(sorted(SAISIOT_NOUNS))}](?<=[{HANJA}].)")

_TAIL = tail_pattern()
_LAST_WORD = re.compile(f"(?:[{HANGUL}]+|[A-Za-z]+)$")
# Text that is not spaced joins a new word to a particle or an ending: 그것을論하다, 이런例.
_WORD_END = re.compile(f"(?:{'|'.join(rules('tails')['closing'])})$")
_PARTICLE = re.compile("|".join(rules("tails")["particle"] + rules("tails")["ending"]))
_VERB_ENDING = re.compile("[하한할함합해했히치케코되된될됨]|롭|로[운울워]")
_SEPARATE_NOUNS = "欄量"  # after a native word or a loanword they are words: 어린이난, 구름양


def start_can_change(model: ReadingModel, first: str) -> bool:
    """Whether a neighbour could change the reading of any run that starts with this character."""
    char = model.unify(first)
    return any(word_initial(base) != base for base in model.syllables(char))


def has_own_contexts(model: ReadingModel, run: str) -> bool:
    """Whether a run is the subject of a phrase, or may be part of a mixed word."""
    last = model.folds.get(ord(run[-1]), run[-1])
    if len(run) <= _LONGEST_PHRASE and model.unify(run) in _PHRASES:
        return True
    if len(run) == 1 and last in model.surnames and len(model.syllables(last)) > 1:
        return True
    mixed_words = model.mixed_words.get(last)
    return bool(mixed_words and any(_fits(model.unify(run), mixed) for mixed in mixed_words))


def in_phrase(model: ReadingModel, word: str, before: str, after: str) -> str | None:
    """The reading that a phrase gives a run: 몇 年 몇 년, 金 先生 김 선생, 金준호 김준호."""
    phrase = before + _PLACE + after
    if word in model.surnames and (
        compiled(_TITLE).search(phrase) or _starts_with_given_name(after)
    ):
        return model.surnames[word]
    readings = _PHRASES.get(word, ())
    return next((said for said, pattern in readings if compiled(pattern).search(phrase)), None)


def _starts_with_given_name(text: str) -> bool:
    """Whether two syllables that are no particle come first, with at most particles after them."""
    found, is_tail = HANGUL_RUN.match(text), compiled(_TAIL).match
    word = found[0] if found else ""
    if len(word) < 2 or is_tail(word) or not FOREIGN_SYLLABLES.isdisjoint(word[:2]):
        return False
    # Text that is not spaced joins the next word to a particle: 金이잇다.
    return len(word) == 2 or (not is_tail(word[0]) and bool(is_tail(word[2:])))


def continues_number(model: ReadingModel, numeral: str, word: str) -> bool:
    """Whether a run after a figure is read with it: 1945年度 and 2輪車 are, but 3連勝 is not."""
    model.need(numeral + word)
    if word[0] in COUNTER_READINGS or not model.in_dictionary(word[:2]):
        return True
    return model.in_dictionary(numeral + word[:2])


def as_suffix(model: ReadingModel, word: str, reading: str, before: str, after: str) -> str:
    """The reading as the suffix of a native word or a loanword: 마르크스論 마르크스론."""
    host = _LAST_WORD.search(before) if before[-1:].isalpha() else None
    if not host or word[0] in _SEPARATE_NOUNS or host[0] in rules("tails")["determiner"]:
        return reading
    # A new word follows a particle or an ending.
    hangs_on_hanja = ANY_HANJA.match(before[host.start() - 1 : host.start()])
    if _WORD_END.search(host[0]) or (hangs_on_hanja and _PARTICLE.match(host[0])):
        return reading
    if len(word) == 1 and _VERB_ENDING.match(after):
        return reading
    if len(word) > 1 and not _starts_with_lone_character(model, word):
        return reading
    bases = model.syllables(word[0])
    if word[0] == "率":  # as a suffix it is always the rate
        base = "률"
    else:
        base = next((base for base in bases if word_initial(base) == reading[0]), reading[0])
    if loses_rieul(base, before[-1]) or (base in "렬률" and not is_syllable(before[-1])):
        base = word_initial(base)
    return base + reading[1:]


def _starts_with_lone_character(model: ReadingModel, word: str) -> bool:
    """Whether a run is one character and then known words: 論|批判."""
    model.need(word)
    if word in model.words or len(word) < 3:
        return False
    first, second, *_ = segment(model, word)[0] + [(0, 0, SINGLE)]
    return first[2] == SINGLE and second[2] >= 0


def in_mixed_word(model: ReadingModel, word: str, reading: str, before: str, after: str) -> str:
    """The reading in a word that is part Hangul: 汽車길 기찻길, 큰宅 큰댁."""
    for mixed in model.mixed_words.get(word[-1], ()):
        prefix, _, suffix, own = mixed
        if not _fits(word, mixed) or (suffix and not _starts_with_noun(after, suffix)):
            continue
        if not prefix or ((host := _LAST_WORD.search(before)) and host[0] == prefix):
            return reading[: -len(own)] + own
    return reading


def _fits(word: str, mixed: MixedWord) -> bool:
    """A longer run may end in a mixed word, but for a lone character: 火김, but not 放火김."""
    prefix, hanja, _, _ = mixed
    return word == hanja or (len(hanja) > 1 and not prefix and word.endswith(hanja))


def with_native_noun(reading: str, after: str) -> str:
    """The reading with 사이시옷, before a noun that always takes it: 最高값 최곳값."""
    if len(reading) > 1 and _starts_with_noun(after, after[0]):
        return reading[:-1] + (with_saisiot(reading[-1]) or reading[-1])
    return reading


def _starts_with_noun(text: str, noun: str) -> bool:
    """Whether the noun starts the text, and is no particle there: 湖水가에, but not 湖水가 맑다."""
    word = HANGUL_RUN.match(text)
    if not word or not word[0].startswith(noun) or not compiled(_TAIL).match(word[0][len(noun) :]):
        return False
    return word[0] != noun or noun not in rules("tails")["particle"]
