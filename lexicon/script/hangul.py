"""Hangul syllables and the sound rules that act on them."""

import re
from functools import cache

HANGUL = "가-힣"
"""The precomposed syllables, for use inside a regular expression's brackets."""
ANY_HANGUL = re.compile(f"[{HANGUL}]")
HANGUL_RUN = re.compile(f"[{HANGUL}]+")
SYLLABLE_BYTES = 3
"""In UTF-8. A column's lengths in bytes are there to read, and those in characters are not."""

_INITIALS = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"
_VOWELS = "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ"
_FINALS = " ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ"
_WITHOUT_GLIDE = dict(zip("ㅑㅕㅖㅛㅠ", "ㅏㅓㅔㅗㅜ"))
_PALATAL = "ㅑㅕㅖㅛㅠㅣ"


def is_syllable(text: str) -> bool:
    """Whether the text is one precomposed Hangul syllable."""
    return len(text) == 1 and "가" <= text <= "힣"


@cache
def letters(syllable: str) -> tuple[str, str, str]:
    """The initial, vowel and final of a syllable, with spaces for what is absent."""
    if not is_syllable(syllable):
        return " ", " ", " "
    code = ord(syllable) - ord("가")
    return _INITIALS[code // 588], _VOWELS[code // 28 % 21], _FINALS[code % 28]


def _compose(initial: str, vowel: str, final: str) -> str:
    code = _INITIALS.index(initial) * 588 + _VOWELS.index(vowel) * 28 + _FINALS.index(final)
    return chr(ord("가") + code)


@cache
def word_initial(syllable: str) -> str:
    """The syllable under the initial-sound rule: 력 → 역, 로 → 노, 녀 → 여."""
    initial, vowel, final = letters(syllable)
    if initial in "ㄹㄴ" and vowel in _PALATAL:
        return _compose("ㅇ", vowel, final)
    if initial == "ㄹ":
        return _compose("ㄴ", vowel, final)
    return syllable


def same_sounds(form: str, other: str) -> bool:
    """Whether two forms differ at most by the initial-sound rule: 청용 and 청룡."""
    return list(map(word_initial, form)) == list(map(word_initial, other))


def loses_rieul(syllable: str, previous: str) -> bool:
    """렬/률 lose ㄹ after a vowel or ㄴ: 比率 비율, but 法律 법률."""
    return syllable in "렬률" and is_syllable(previous) and letters(previous)[2] in " ㄴ"


def softened(syllable: str, previous: str) -> str | None:
    """ㄴ may turn to ㄹ after a vowel, ㄴ or ㄹ: 開寧 개령, 背囊 배랑."""
    initial, vowel, final = letters(syllable)
    if initial == "ㄴ" and is_syllable(previous) and letters(previous)[2] in " ㄴㄹ":
        return _compose("ㄹ", vowel, final)
    return None


def shortens_bul(following: str) -> bool:
    """不 is 부 before ㄷ or ㅈ: 不足 부족, but 不安 불안."""
    return letters(following)[0] in "ㄷㅈ"


def with_saisiot(syllable: str) -> str | None:
    """An open syllable closed by 사이시옷: 수 → 숫."""
    initial, vowel, final = letters(syllable)
    return _compose(initial, vowel, "ㅅ") if is_syllable(syllable) and final == " " else None


@cache
def modernized(syllable: str) -> str:
    """Today's spelling of a syllable as it was written before 1933."""
    if not is_syllable(syllable):
        return syllable
    initial, vowel, final = letters(syllable)
    if initial in "ㄷㅌ" and vowel in _PALATAL:  # 뎨방 → 제방, 텬하 → 천하
        initial = "ㅈ" if initial == "ㄷ" else "ㅊ"
    if initial in "ㅅㅈㅊ":  # 샤회 → 사회, 죠선 → 조선
        vowel = _WITHOUT_GLIDE.get(vowel, vowel)
    if initial in "ㄱㅅㅈㅊ" and vowel == "ㅢ":  # 긔차 → 기차
        vowel = "ㅣ"
    elif initial in "ㄱㅁㅍㅎ" and vowel == "ㅔ":  # 게속 → 계속, 페지 → 폐지
        vowel = "ㅖ"
    elif initial in "ㅁㅂㅍ" and vowel == "ㅡ":  # 믈건 → 물건
        vowel = "ㅜ"
    return _compose(initial, vowel, final)


def without_saisiot(syllable: str) -> str:
    """The syllable without a final ㅅ, which no Hanja has of its own: 숫 → 수."""
    initial, vowel, final = letters(syllable)
    return _compose(initial, vowel, " ") if final == "ㅅ" else syllable


# Syllables that transcribe Chinese and Japanese, and are rare or absent in Sino-Korean.
FOREIGN_SYLLABLES = frozenset(
    "카케코쿠키큐쿄캉커콰톈톄탸터테텐톤티퉁둥딩뎬디더덩데드댜돤쓰쑤쑹쑨싼써썬쯔쭝쩌쩡짜짱쭤"
    "츠즈스샤셰셴샹슈쇼쉬쉐솽숴젠쥐쥔줘좡촨촹첸췬훙훠헝헤히옌윈웨에워롄룽뤄뤼러런르레메먼멍"
    "몐베벤뱌볜펑핑푸페팡펀네닝눙궈콩"
)
