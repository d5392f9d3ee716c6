"""Spell numbers and dates: 제삼회 第三回, 이십육만원 二十六萬圓."""

import re
from collections import defaultdict

from lexicon.rules import rule_pairs

_DIGITS, _POWERS = (
    {syllable: char for char, syllable in rule_pairs("numbers", kind)}
    for kind in ("digit", "power")
)
_FIGURES = str.maketrans(_DIGITS | _POWERS | {"제": "第", "여": "餘"})
_COUNTERS = defaultdict(list)
for _char, _syllable in rule_pairs("numbers", "counter"):
    _COUNTERS[_syllable].append(_char)

_DIGIT = f"[{''.join(_DIGITS)}]"
# Two digits in a row give a range: 이삼백 二三百.
_GROUP = "".join(f"(?:{_DIGIT}{{0,2}}{power})?" for power in "천백십") + f"{_DIGIT}{{0,2}}"
_NUMBER = re.compile(f"제?(?!여|$)(?:{_DIGIT}{{3,4}}|(?:{_GROUP}억)?(?:{_GROUP}여?만)?{_GROUP})여?")
_FIGURE = "".join([*_DIGITS, *_POWERS])
_FIGURE_RUN = re.compile(f"제?[{_FIGURE}][{_FIGURE}여]*")


def leading_numbers(text: str) -> list[tuple[str, int]]:
    """Each spelling of the text's start as a number, with its counter's rank, or -1 for none."""
    run = _FIGURE_RUN.match(text)
    found = []
    for end in range(1, run.end() + 1 if run else 0):
        if _NUMBER.fullmatch(text, 0, end):
            number = text[:end].translate(_FIGURES)
            counters = _COUNTERS.get(text[end : end + 1], ())
            found += [(number, -1), *((number + char, rank) for rank, char in enumerate(counters))]
    return found
