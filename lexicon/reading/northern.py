"""Respell a South Korean reading as the North writes it."""

from collections.abc import Iterator

from lexicon.reading.cues import Context
from lexicon.reading.model import ReadingModel
from lexicon.script.hangul import without_saisiot, word_initial
from lexicon.script.replacements import Edit

# Of the syllables with ㅖ, the North keeps only 계, 례, 혜 and 예: 貨幣 화페.
_WITHOUT_YE = {"폐": "페", "몌": "메"}


def northern_reading(model: ReadingModel, word: str, southern: str) -> str:
    """A unified word with no initial-sound rule and no 사이시옷: 歷史 력사, 比率 비률."""
    said = []
    for char, syllable in zip(word, southern):
        bases = model.syllables(char)
        if syllable not in bases:
            syllable = without_saisiot(syllable)
            syllable = next((base for base in bases if word_initial(base) == syllable), syllable)
        said.append(_WITHOUT_YE.get(syllable, syllable))
    for start, end, reading in _listed_words(model, word):
        said[start:end] = reading
    return "".join(said)


def _listed_words(model: ReadingModel, word: str) -> Iterator[Edit]:
    """The words with a reading of the North's own: 困難 in 困難點, but not in 貧困難民."""
    context = None
    for start, char in enumerate(word):
        for listed, reading, kind in model.exceptions.get(char, ()):
            if kind != "northern" or not word.startswith(listed, start):
                continue
            end = start + len(listed)
            if listed != word:
                if context is None:
                    model.need(word)
                    context = Context(model, word)
                if context.segment_at(start)[1] < end:
                    continue
            yield start, end, reading
