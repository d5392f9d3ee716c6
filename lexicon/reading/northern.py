"""Respell a South Korean reading as the North writes it."""

from lexicon.reading.model import Tables
from lexicon.reading.segmentation import segment
from lexicon.script.hangul import without_saisiot, word_initial

# Of the syllables with ㅖ, the North keeps only 계, 례, 혜 and 예: 貨幣 화페.
_WITHOUT_YE = {"폐": "페", "몌": "메"}


def northern_reading(tables: Tables, word: str, southern: str) -> str:
    """A unified word with no initial-sound rule and no 사이시옷: 歷史 력사, 比率 비률."""
    said = []
    for char, syllable in zip(word, southern):
        bases = tables.syllables(char)
        if syllable not in bases:
            syllable = without_saisiot(syllable)
            syllable = next((base for base in bases if word_initial(base) == syllable), syllable)
        said.append(_WITHOUT_YE.get(syllable, syllable))
    for at, char in enumerate(word):
        for listed, reading, kind in tables.exceptions.get(char, ()):
            end = at + len(listed)
            if kind == "northern" and word[at:end] == listed and _is_whole(tables, word, at, end):
                said[at:end] = reading
    return "".join(said)


def _is_whole(tables: Tables, word: str, start: int, end: int) -> bool:
    """Whether part of a word lies in one segment: 困難 does in 困難點, but not in 貧困難民."""
    if end - start == len(word):
        return True
    tables.need(word)
    return any(first <= start and end <= last for first, last, _ in segment(tables, word)[0])
