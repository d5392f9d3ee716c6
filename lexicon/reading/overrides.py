"""The readings that a user's glossary sets, and where a text uses them."""

from collections.abc import Iterator, Mapping

from lexicon.reading.model import ReadingModel
from lexicon.reading.runs import ADDRESS
from lexicon.reading.segmentation import segment
from lexicon.script.glosses import (
    CLOSING_BRACKETS,
    OPENING_BRACKETS,
    SPACING,
    spaced_like,
    unspaced,
)
from lexicon.script.hanja import ANY_HANJA, HANJA_RUN, headword
from lexicon.script.replacements import Edit

_SURE = 3  # a term of so many characters is no accident, whatever stands beside it
_REACH = 8  # characters on each side that can bear on where a word starts


class Overrides:
    """A glossary's readings, by unified spelling. The Hanja may be on either side of a pair."""

    def __init__(self, model: ReadingModel, glossary: Mapping[str, str]) -> None:
        self.glossary = dict(glossary)
        self._model = model
        self._readings: dict[str, str] = {}
        self._longest: dict[str, int] = {}
        for hanja, hangul in self.glossary.items():
            if not ANY_HANJA.search(hanja):
                hanja, hangul = hangul, hanja
            if ANY_HANJA.search(key := self._key(hanja)):
                self._readings[key] = hangul
                self._longest[key[0]] = max(len(key), self._longest.get(key[0], 0))

    def _key(self, hanja: str) -> str:
        return self._model.unify(unspaced(headword(hanja)))

    def reading(self, hanja: str) -> str | None:
        """The glossary's reading of a whole spelling."""
        return self._readings.get(self._key(hanja))

    def uses(self, text: str) -> Iterator[Edit]:
        """Each use of a term with its reading, from left to right and the longest first."""
        if not self._readings:
            return
        unified, done = self._model.unify(text), 0
        for start in [at for at, char in enumerate(unified) if char in self._longest]:
            if start >= done and (use := self._use_at(unified, start)):
                _, done, hangul = use
                # 北京(베이징) is a gloss, and turns round as any other does.
                if gloss := _bracketed(text, done, hangul):
                    hangul, done = hangul + text[done] + text[start:done], gloss
                yield start, done, hangul

    def _use_at(self, text: str, start: int) -> Edit | None:
        longest = self._longest[text[start]]
        window = range(start, min(len(text), start + 2 * longest))
        positions = [at for at in window if text[at] not in SPACING][:longest]
        for size in range(len(positions), 0, -1):
            end = positions[size - 1] + 1
            written = text[start:end]
            hangul = self._readings.get(unspaced(written))
            if not hangul:
                continue
            if size >= _SURE or (size == len(written) and self._free(text, start, end)):
                return start, end, _spaced(written, hangul)
        return None

    def _free(self, text: str, start: int, end: int) -> bool:
        """Whether a short term cuts no other word: 北京 is in 北京大學, but not in 東北京畿."""
        left = max(0, start - _REACH)
        runs = HANJA_RUN.finditer(text, left, end + _REACH)
        run = next(run for run in runs if run.end() > start)
        if run.start() >= start and run.end() <= end:
            return True
        is_surname = run.start() == start and text[start:end] in self._model.surnames
        if is_surname and ADDRESS.fullmatch(text, end, run.end()):  # 柳 in 柳氏
            return True
        self._model.need(run[0])
        if len(run[0]) == 2:
            return run[0] not in self._model.words
        start, end = start - run.start(), end - run.start()
        for first, last, attestation in segment(self._model, run[0])[0]:
            holds = first <= start and end <= last and end - start > 1
            if attestation >= 0 and not holds and (first < start < last or first < end < last):
                return False
        return True


def _bracketed(text: str, at: int, hangul: str) -> int | None:
    """Where the Hangul ends, if it stands in brackets at this position."""
    end = at + 1 + len(hangul)
    if end < len(text) and text[at] in OPENING_BRACKETS and text[end] in CLOSING_BRACKETS:
        return end if text[at + 1 : end] == hangul else None
    return None


def _spaced(written: str, hangul: str) -> str:
    """The reading with the text's own spaces, where it has a syllable for each character."""
    if written == unspaced(written) or len(unspaced(hangul)) != len(unspaced(written)):
        return hangul
    return spaced_like(written, unspaced(hangul))
