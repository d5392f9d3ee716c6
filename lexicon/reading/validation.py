"""The verdict on a pair of a Hanja spelling and a Hangul one."""

from typing import NamedTuple

from lexicon.reading.alignment import FAULTS, Step, align, listed_kind
from lexicon.reading.features import Context
from lexicon.reading.model import FIXED, IN_DICTIONARY
from lexicon.reading.reader import Reader
from lexicon.script.hangul import FOREIGN_SYLLABLES, is_syllable, letters, word_initial
from lexicon.script.hanja import ANY_HANJA, HANJA_RUN, headword

VALID_KINDS = ("period", "northern", "saisiot", "customary", "regular")
"""A pair takes the first of these that one of its syllables has."""
STANDARD_KINDS = ("regular", "customary", "saisiot")
LONGEST_PAIR = 64

# An unattested reading stands when the model gives it at least this probability.
_LEAST_START = 0.05
_LEAST_BASE = 0.01
_LEAST_BASE_AGAINST_DICTIONARY = 0.6


class Verdict(NamedTuple):
    """Whether a pair is valid, its kind or the reason why not, and the alignment."""

    hanja: str
    hangul: str
    valid: bool
    verdict: str
    alignment: tuple[Step, ...] = ()

    def __bool__(self) -> bool:
        return self.valid

    @property
    def explanation(self) -> str:
        """The alignment on one line, such as `朝≠고 鮮≠려`."""
        if self.verdict == "length":
            return f"{len(headword(self.hanja))} characters, {len(headword(self.hangul))} syllables"
        marks = {"mismatch": "≠", "unknown-character": "?"}
        return " ".join(
            f"{step.hanja}{marks.get(step.how, '=')}{step.hangul}"
            + (f"({step.how})" if step.how in VALID_KINDS[:-1] else "")
            for step in self.alignment
        )


def check(reader: Reader, hanja: str, hangul: str) -> Verdict:
    """Judge a pair as a person typed it."""
    word, form = reader.tables.spelling(headword(hanja)), headword(hangul)
    if len(word) != len(form) or not 0 < len(word) <= LONGEST_PAIR:
        foreign = len(word) < len(form) <= 3 * len(word) and not FOREIGN_SYLLABLES.isdisjoint(form)
        return Verdict(hanja, hangul, False, "foreign" if foreign else "length")
    reader.tables.need(word)
    steps = in_context(reader, word, form, align(reader.tables, word, form))
    kind = kind_of(steps)
    return Verdict(hanja, hangul, kind in VALID_KINDS, kind, tuple(steps))


def kind_of(steps: list[Step]) -> str:
    """The verdict that a whole alignment comes to."""
    hows = {step.how for step in steps}
    if "mismatch" in hows:
        wrong = (step.hangul for step in steps if step.how == "mismatch")
        return "mismatch" if FOREIGN_SYLLABLES.isdisjoint(wrong) else "foreign"
    if "unknown-character" in hows:
        return "unknown-character"
    if not any(ANY_HANJA.match(step.hanja) for step in steps):
        return "mismatch"
    return next((kind for kind in VALID_KINDS if kind in hows), "regular")


def in_context(reader: Reader, word: str, form: str, steps: list[Step]) -> list[Step]:
    """The steps, with those that the characters allow but this word does not marked as such."""
    if any(step.how in FAULTS for step in steps):
        return steps
    steps = list(steps)
    for match in HANJA_RUN.finditer(word):
        start, end = match.span()
        if end - start > 1:
            steps[start:end] = _judge_run(reader, match[0], form[start:end], steps[start:end])
    return steps


def _judge_run(reader: Reader, run: str, form: str, steps: list[Step]) -> list[Step]:
    standard = reader.run(run)
    readings, standing = reader.tables.words.get(run, ("", -1))
    if form == standard or form in readings.split("|"):
        return steps
    if (run, form, "northern") in map(tuple, reader.tables.exceptions.get(run[0], ())):
        return [s._replace(how="northern") if s.hangul != x else s for s, x in zip(steps, standard)]
    context = Context(reader.tables, run)
    judged = []
    for at, (step, usual) in enumerate(zip(steps, standard)):
        how = step.how
        if step.hangul == usual or how not in ("regular", "initial"):
            pass
        elif usual == step.base:  # the rule applied where the standard reading has none: 가이
            likely = at and reader.start_probability(context, at, usual, form[at - 1])
            if at and likely < (0.7 if standing >= IN_DICTIONARY else _LEAST_START):
                how = "mismatch"
        elif usual == word_initial(step.base):  # the rule left out: 신녀성
            if standing >= IN_DICTIONARY or (
                at and reader.start_probability(context, at, step.base, form[at - 1]) > 0.9
            ):
                how = "northern"
        elif is_syllable(usual) and letters(usual)[2] == "ㅅ":  # the North writes no 사이시옷: 수자
            how = "northern"
        elif (
            standing == FIXED
            or listed_kind(reader.tables, run, standard, at)  # 肺炎菌 is 폐렴균, not 폐염균
            or _unlikely(reader, context, at, step, form, standing)
        ):
            how = "mismatch"
        judged.append(step._replace(how=how))
    return judged


def _unlikely(
    reader: Reader, context: Context, at: int, step: Step, form: str, standing: int
) -> bool:
    """Whether another of the character's readings is out of place here: 音樂 음락."""
    listed = standing >= IN_DICTIONARY
    least = _LEAST_BASE_AGAINST_DICTIONARY if listed else _LEAST_BASE
    if reader.base_probability(context, at, step.base) < least:
        return True
    if at == 0 or step.how != "initial":
        return False
    least = _LEAST_START if listed else _LEAST_BASE
    return reader.start_probability(context, at, step.base, form[at - 1]) < least
