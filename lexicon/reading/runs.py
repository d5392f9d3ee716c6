"""Read one unbroken run of Hanja: known words first, then character by character."""

import math
import re
from itertools import repeat

from lexicon.reading.alignment import SOFTENING, drops_rieul
from lexicon.reading.cues import Context
from lexicon.reading.model import FIXED, IN_DICTIONARY, ReadingModel
from lexicon.reading.segmentation import segment
from lexicon.script.hangul import word_initial
from lexicon.script.hanja import SELECTOR
from lexicon.script.numerals import ANY_NUMERAL, numeral_readings

ADDRESS = re.compile("[某氏君孃]")
"""The forms of address that follow a surname."""
_LONGEST_COMPOUND = 9
_ZERO = repeat(0.0)
NEEDS_CONTEXT = "\0"
"""Stands in `RunReader.plain` for a character whose syllable depends on its word."""

# Typists often keep a word-initial ideograph inside a word, so its hint is strong, not final.
_HINT_ODDS = 3.0


class _Plain(dict[int, str]):
    """For `str.translate`: each character's syllable, where no context could change it."""

    def __init__(self, model: ReadingModel) -> None:
        self._model = model

    def __missing__(self, code: int) -> str:
        model, char = self._model, self._model.folds.get(code, chr(code))
        reading = model.syllables(char)
        fixed = len(reading) == 1 and word_initial(reading) == reading
        irregular = any(
            said[word.index(char)] != reading for word, said, _ in model.exceptions.get(char, ())
        )
        self[code] = reading if fixed and not irregular else NEEDS_CONTEXT
        return self[code]


class RunReader:
    """Gives the standard South Korean reading of a run. Queries and builds share this code."""

    def __init__(self, model: ReadingModel) -> None:
        self.model = model
        self.plain = _Plain(model)

    def run(self, run: str) -> str:
        """The reading of one unbroken run of Hanja."""
        reading = run.translate(self.plain)
        if NEEDS_CONTEXT not in reading:
            return reading
        model = self.model
        if not run.isalpha():
            run = SELECTOR.sub("", run)
        word = model.spelling(run)
        model.need(word)
        hints = {}
        if word != run:
            hints = {at: model.hints[char] for at, char in enumerate(run) if char in model.hints}
        if word not in model.words:
            word = self._unabbreviated(word, run)
        if word in model.words and not hints:
            return model.words[word][0][: len(word)]
        if hints and model.in_dictionary(word):
            return max(
                model.word_readings(word),
                key=lambda reading: sum(reading[at] == hint for at, hint in hints.items()),
            )
        reading = (not hints and self._compound(word)) or self.guess(word, run, hints)
        return self._with_numerals(word, reading) if ANY_NUMERAL.search(word) else reading

    def _compound(self, word: str) -> str | None:
        """The reading of a short row of dictionary words, which needs no model: 勞動|組合|聯盟."""
        if not 4 <= len(word) <= _LONGEST_COMPOUND:
            return None
        for cut in (2, 3):
            if head := self._only_reading(word[:cut]):
                rest = self._only_reading(word[cut:]) or self._compound(word[cut:])
                if rest:
                    return head + rest
        return None

    def _only_reading(self, word: str) -> str | None:
        """The reading of a dictionary word that has just one."""
        readings, attestation = self.model.words.get(word, ("", -1))
        return readings if attestation >= IN_DICTIONARY and len(readings) == len(word) else None

    def _unabbreviated(self, word: str, written: str) -> str:
        """藝術 for 芸術, where the full character makes better words than the Korean one."""
        model = self.model
        full = word.translate(model.aliases)
        if full == word or len(word) == 1:
            return word
        model.need(full)
        # A simplified or Japanese form in the word shows that it was written abroad.
        foreign = any(
            char != standard and char not in model.hints and char != "々"
            for char, standard in zip(written, word)
        )
        if foreign or full in model.words or segment(model, full)[1] < segment(model, word)[1]:
            return full
        return word

    def guess(self, word: str, written: str, hints: dict[int, str]) -> str:
        """Read a unified word as if it were unknown. `hints` are syllables by position."""
        readings = self.model.readings
        context = None
        said: list[str] = []
        for at, char in enumerate(word):
            options = readings.get(char)
            if options is None:
                said.append(written[at])
                continue
            hint, base = hints.get(at), options[0]
            if len(options) > 1:
                context = context or Context(self.model, word)
                base = self._likeliest_base(context, at, hint)
            initial = word_initial(base)
            if initial != base and at and not drops_rieul(word, at, base, said[-1]):
                context = context or Context(self.model, word)
                odds = self._score(context.start_features(at, base, said[-1]))
                if odds + (_HINT_ODDS if hint == initial else 0) <= 0:
                    initial = base
            said.append(initial)
        self._apply_exceptions(word, said, context)
        self._apply_surnames(word, said, context)
        return "".join(said)

    def _likeliest_base(self, context: Context, at: int, hint: str | None) -> str:
        options = self.model.readings[context.run[at]]
        # Converted text has hints at random, so a dictionary's word outranks them: 東北.
        if hint and context.allows(at, hint):
            hinted = (base for base in options if hint in (base, word_initial(base)))
            options = "".join(hinted) or options
        if len(options) == 1:
            return options
        scores = self._base_scores(context, at, options)
        return options[scores.index(max(scores))]

    def _apply_surnames(self, word: str, said: list[str], context: Context | None) -> None:
        """Read a character as a surname before a form of address: 金某, 社長李氏."""
        for address in ADDRESS.finditer(word, 1):
            at = address.start() - 1
            if word[at] in self.model.surnames:
                context = context or Context(self.model, word)
                if context.segment_at(at)[0] == at:
                    said[at] = self.model.surnames[word[at]]

    def _apply_exceptions(self, word: str, said: list[str], context: Context | None) -> None:
        """Give listed words their own readings inside a longer run: 十月革命 시월혁명."""
        model = self.model
        listed = (entry[0] for char in set(word) for entry in model.exceptions.get(char, ()))
        if SOFTENING.isdisjoint(word) and not any(own in word for own in listed):
            return
        for start, end, kind in (context or Context(model, word)).segments:
            if kind < 0:
                continue
            reading = model.words[word[start:end]][0][: end - start]
            for at, syllable in enumerate(reading, start):
                if word[at] not in model.exceptions:
                    continue
                bases = model.readings.get(word[at], "")
                irregular = syllable not in bases and syllable not in map(word_initial, bases)
                # Whether the initial-sound rule acts on the first syllable is the run's affair.
                settled = at > start or (syllable in bases and word_initial(syllable) == syllable)
                if irregular or (kind == FIXED and settled):
                    said[at] = syllable

    def _with_numerals(self, word: str, reading: str) -> str:
        """Read numbers and their counters as such."""
        context, said = None, list(reading)
        for at, number_start, syllable in numeral_readings(word):
            if reading[at] == syllable:
                continue
            context = context or Context(self.model, word)
            if not _ends_other_word(context, at, number_start):
                said[at] = syllable
        return "".join(said)

    def _score(self, features: list[str]) -> float:
        return sum(map(self.model.weights.get, features, _ZERO))

    def _base_scores(self, context: Context, at: int, options: str) -> list[float]:
        return [self._score(features) for features in context.base_features(at, options)]

    def base_probability(self, context: Context, at: int, base: str) -> float:
        """How likely the character has this base syllable here."""
        options = self.model.readings[context.run[at]]
        odds = [math.exp(score) for score in self._base_scores(context, at, options)]
        return odds[options.index(base)] / sum(odds)

    def start_probability(self, context: Context, at: int, base: str, previous: str) -> float:
        """How likely the initial-sound rule acts at this inner position."""
        if drops_rieul(context.run, at, base, previous):
            return 1.0
        return 1 / (1 + math.exp(-self._score(context.start_features(at, base, previous))))


def _ends_other_word(context: Context, at: int, number_start: int) -> bool:
    """Whether the numeral at or before a position ends a word that is no number: 同一|年度."""
    last = at if ANY_NUMERAL.match(context.run[at]) else at - 1
    if last < number_start:
        return False
    start, end, kind = context.segment_at(last)
    starts_earlier = start < number_start and context.run[start] not in "第金"
    return starts_earlier and end == last + 1 and kind >= IN_DICTIONARY
