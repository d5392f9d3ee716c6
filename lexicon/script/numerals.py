"""Numbers written in Hanja, and the counters and sums that go with them."""

import re
from collections.abc import Iterator

DIGITS = "〇零一二三四五六七八九"
POWERS = "十百千萬億兆"
NUMERALS = DIGITS + POWERS

# Contracts and receipts use figures that a stroke cannot alter: 參拾萬圓 is 三十萬圓.
_FORMAL_DIGITS = "壹貳參肆伍陸柒捌玖"
_FORMAL_POWERS = "拾佰仟"
_FORMAL_READINGS = {"參": "삼", "拾": "십", "佰": "백"}
_CURRENCIES = "圓圜錢兩弗"

# A counter is a dependent noun, which the initial-sound rule spares: 三十年間 삼십년간.
COUNTER_READINGS = {"年": "년", "里": "리", "厘": "리", "輛": "량"}
_COUNTERS = "".join(COUNTER_READINGS) + _CURRENCIES + "月日時分秒名人個箇號回次歲條章卷頁番%％"

# Each figure stands for a numeral that a counter may follow: 1940年 reads as 十年 does.
NUMERAL_OF_FIGURE = dict(zip("0123456789０１２３４５６７８９", "十一二三四五六七八九" * 2))

_DIGIT = f"[{DIGITS}{_FORMAL_DIGITS}]"
_POWER = f"[{POWERS}{_FORMAL_POWERS}]"
_QUANTITY = re.compile(
    rf"(?P<gold>金)?(?P<number>[數幾]?(?:{_DIGIT}|{_POWER})+|[數幾])"
    rf"(?:餘|[個箇]|餘[個箇])?(?P<counter>[{_COUNTERS}])?"
)
_FORMAL_IN_NUMBER = re.compile(
    rf"參(?={_POWER}|[{_CURRENCIES}])|(?<={_POWER})參$"
    rf"|[拾佰](?={_DIGIT}|{_POWER}|[{_COUNTERS}])|(?<={_DIGIT}|{_POWER})[拾佰]"
)
_FIGURE_BY_FIGURE = re.compile(f"[{DIGITS}]{{4,}}")
ANY_NUMERAL = re.compile(f"{_DIGIT}|{_POWER}|[數幾]")

_CIRCLED_NUMBER = re.compile(f"[{DIGITS}][{DIGITS}○◯]*")


def with_zeros(text: str) -> str:
    """The text with 〇 for each circle that is a zero: 一九二○年, but not the censored 統一○○."""
    if "○" not in text and "◯" not in text:
        return text

    def mended(number: re.Match[str]) -> str:
        start, end = number.span()
        zeros = number[0].replace("○", "〇").replace("◯", "〇")
        before, after = text[start - 1 : start], text[end : end + 1]
        several_digits = len(zeros) - zeros.count("〇") > 1
        counted = bool(after) and after in _COUNTERS + POWERS
        alone = not before.isalpha() or before == "第"
        return zeros if several_digits or counted or alone else number[0]

    return _CIRCLED_NUMBER.sub(mended, text)


def quantities(word: str) -> Iterator[tuple[int, int]]:
    """Where each number lies, with its counter: 三十餘年 in 三十餘年間."""
    for quantity in _QUANTITY.finditer(word):
        yield quantity.start("number"), quantity.end()


def numeral_readings(word: str) -> Iterator[tuple[int, int, str]]:
    """The syllables that numbers decide: each one's position, its number's start, and itself."""
    for quantity in _QUANTITY.finditer(word):
        start, counter = quantity.start("number"), quantity["counter"]
        if counter in COUNTER_READINGS:
            yield quantity.start("counter"), start, COUNTER_READINGS[counter]
        if _FIGURE_BY_FIGURE.fullmatch(quantity["number"]):  # 一九六〇 일구육영, but 五一六 오일륙
            sixes = (at for at in range(*quantity.span("number")) if word[at] == "六")
            yield from ((at, start, "육") for at in sixes)
        if quantity["gold"] and counter and counter in _CURRENCIES:  # 金百圓 is a sum, not Mr Kim
            yield quantity.start(), start, "금"
        for formal in _FORMAL_IN_NUMBER.finditer(word, start, quantity.end()):
            yield formal.start(), start, _FORMAL_READINGS[formal[0]]


def starts_figure(word: str, at: int) -> bool:
    """Whether an inner 六 or 零 begins a figure, which is a word: 十六 십육, but 五六 오륙."""
    if word[at] == "陸":  # 拾陸 십육, but 千陸 is no formal number
        return word[at - 1] in _FORMAL_POWERS
    return word[at] in "六零" and word[at - 1] in POWERS + _FORMAL_POWERS + "第"
