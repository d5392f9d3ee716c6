"""Read mixed script as Hangul, as a whole text or as an edit for each word."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial
from heapq import merge
from itertools import compress, count
from operator import not_
from typing import TypeVar

from lexicon.reading import neighbours
from lexicon.reading.glossed_words import kept_glosses, loose_glosses
from lexicon.reading.model import ReadingModel
from lexicon.reading.neighbours import BEFORE_SAISIOT_NOUN, REACH, SAISIOT_NOUNS
from lexicon.reading.northern import northern_reading
from lexicon.reading.overrides import Overrides
from lexicon.reading.runs import RunReader
from lexicon.reading.segmentation import word_ends
from lexicon.script.glosses import OPENING_BRACKETS
from lexicon.script.hangul import word_initial
from lexicon.script.hanja import ANY_HANJA, HANJA, HANJA_RUN, INVISIBLE, SELECTOR
from lexicon.script.invisible import ANY_INVISIBLE, carried_over
from lexicon.script.numerals import NUMERAL_OF_FIGURE, with_zeros
from lexicon.script.replacements import Edit, applied

Glossary = Mapping[str, str]

_RUN = re.compile(f"([{HANJA}]+)")
_BRACKET_OR_INVISIBLE = re.compile(f"[{re.escape(OPENING_BRACKETS)}{INVISIBLE}]")
_CACHED_RUNS = 1 << 18
_NO_TERMS: Glossary = {}

Value = TypeVar("Value")


class _Memo(dict[str, Value]):
    """A function's results. A hit costs half of what `lru_cache` takes; a full memo starts anew."""

    def __init__(self, function: Callable[[str], Value]) -> None:
        self._function = function

    def __missing__(self, key: str) -> Value:
        if len(self) >= _CACHED_RUNS:
            self.clear()
        self[key] = value = self._function(key)
        return value


class Reader(RunReader):
    """Reads a text. All but Hanja stays, and so do glosses and characters of unknown reading."""

    def __init__(self, model: ReadingModel) -> None:
        super().__init__(model)
        self._overrides = Overrides(model, _NO_TERMS)
        self._sensitive_starts = _Memo(partial(neighbours.start_can_change, model))
        self._after_space = _Memo(self._reading_after_space)
        self._anywhere = _Memo(self._reading_anywhere)
        cached = lru_cache(_CACHED_RUNS)
        self._alone = cached(self.run)
        self._northern = cached(self._northern_reading)
        self._word_ends = cached(self._ends_of_words)

    def text(self, text: str, *, northern: bool = False, glossary: Glossary | None = None) -> str:
        """The text in Hangul. A glossary's readings win, and `northern` spells as the North."""
        if not glossary and not _BRACKET_OR_INVISIBLE.search(text):
            return self._prose(text, "", northern)
        if ANY_INVISIBLE.search(text):
            return applied(text, self.edits(text, northern=northern, glossary=glossary))
        output: list[str] = []
        for prose, before, (_, _, settled) in self._passages(text, glossary):
            output += self._prose(prose, before, northern), settled
        return "".join(output)

    def edits(
        self, text: str, *, northern: bool = False, glossary: Glossary | None = None
    ) -> list[Edit]:
        """The changes that `text` makes, in order: one for each word.

        A replacement holds Hanja only where it turns a gloss round: 數字(수자 → 수자(數字.
        """
        visible = ANY_INVISIBLE.sub("", text)
        edits: list[Edit] = []
        for prose, before, (start, end, settled) in self._passages(visible, glossary):
            parts, readings = self._read(prose, before, northern)
            at = start - len(prose)
            for gap, run, reading in zip(parts[::2], parts[1::2], readings):
                at += len(gap)
                edits += self._word_edits(at, run, reading)
                at += len(run)
            if settled != visible[start:end]:
                edits.append((start, end, settled))
        return edits if len(visible) == len(text) else carried_over(text, edits)

    def readings(self, word: str) -> list[str]:
        """Every attested reading of a word, or every syllable of a character, the usual first."""
        usual, spelling = self.text(word), self.model.spelling(SELECTOR.sub("", word))
        self.model.need(spelling)
        bases = self.model.readings.get(spelling, "")
        attested = self.model.word_readings(spelling)
        every = dict.fromkeys([usual, *bases, *map(word_initial, bases), *attested])
        return [reading for reading in every if reading and not ANY_HANJA.search(reading)]

    def unknown(self, text: str) -> list[str]:
        """The text's distinct Hanja that have no known reading."""
        chars = set(ANY_HANJA.findall(text)) - {"々"}
        return sorted(char for char in chars if not self.model.syllables(self.model.unify(char)))

    def _passages(self, text: str, glossary: Glossary | None) -> Iterator[tuple[str, str, Edit]]:
        """Each stretch of prose, the text before it, and the gloss or term that ends it."""
        terms = self._overrides
        if terms.glossary != (glossary or _NO_TERMS):
            terms = self._overrides = Overrides(self.model, glossary or _NO_TERMS)
        glosses = kept_glosses(self.model, text, terms)
        loose = loose_glosses(self, text)
        done, before = 0, ""
        for edit in merge(glosses, loose, terms.uses(text), key=lambda edit: edit[0]):
            start, end, replacement = edit
            if start >= done:
                yield text[done:start], before, edit
                done, before = end, replacement[-REACH:]
        yield text[done:], before, (len(text), len(text), "")

    def _prose(self, prose: str, before: str, northern: bool) -> str:
        parts, readings = self._read(prose, before, northern)
        parts[1::2] = readings
        return "".join(parts)

    def _read(self, prose: str, before: str, northern: bool) -> tuple[list[str], list[str]]:
        """The prose in parts, which are other text and runs by turns, and each run's reading."""
        parts = _RUN.split(with_zeros(prose))
        runs = parts[1::2]
        readings = list(map(self._anywhere.__getitem__, runs))
        for index in compress(count(), map(not_, readings)):
            run, at = runs[index], 2 * index + 1
            if parts[at - 1][-1:].isspace() and (reading := self._after_space[run]):
                readings[index] = reading
                continue
            left = (parts[at - 2][-REACH:] if index else before) + parts[at - 1][-REACH:]
            right = "".join([part[:REACH] for part in parts[at + 1 : at + 3]])
            readings[index] = self._reading_between(run, left[-REACH:], right)
        if northern:
            readings = list(map(self._northern, runs, readings))
        elif BEFORE_SAISIOT_NOUN.search(prose):
            for index, after in enumerate(parts[2::2]):
                if after[:1] in SAISIOT_NOUNS:
                    readings[index] = neighbours.with_native_noun(readings[index], after)
        return parts, readings

    def _reading_anywhere(self, run: str) -> str:
        """A run's reading if no neighbour could change it, or else nothing."""
        if self._sensitive_starts[run[0]] or neighbours.has_own_contexts(self.model, run):
            return ""
        return self.run(run)

    def _reading_after_space(self, run: str) -> str:
        """A run's reading if only what is joined to its start could change it, or else nothing."""
        return "" if neighbours.has_own_contexts(self.model, run) else self.run(run)

    def _reading_between(self, run: str, before: str, after: str) -> str:
        model, word = self.model, self.model.unify(run)
        reading = neighbours.in_phrase(model, word, before, after)
        numeral = NUMERAL_OF_FIGURE.get(before[-1:])
        if not reading and numeral and neighbours.continues_number(model, numeral, word):
            reading = self._alone(numeral + run)[1:]
        elif not reading:
            reading = neighbours.as_suffix(model, word, self._alone(run), before, after)
        return neighbours.in_mixed_word(model, word, reading, before, after)

    def _northern_reading(self, run: str, southern: str) -> str:
        return northern_reading(self.model, self.model.spelling(run), southern)

    def _ends_of_words(self, run: str) -> list[int]:
        word = self.model.spelling(run)
        self.model.need(word)
        return word_ends(self.model, word)

    def _word_edits(self, at: int, run: str, reading: str) -> list[Edit]:
        if ANY_HANJA.search(reading):
            # A character of unknown reading stays, between the edits of what was read.
            unread = [found.span() for found in HANJA_RUN.finditer(reading)]
            starts = [0, *(end for _, end in unread)]
            ends = [*(start for start, _ in unread), len(run)]
        elif len(run) < 4:
            return [(at, at + len(run), reading)]
        else:
            ends = self._word_ends(run)
            starts = [0, *ends]
        return [
            (at + start, at + end, reading[start:end])
            for start, end in zip(starts, ends)
            if start < end
        ]
