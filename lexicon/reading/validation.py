"""The verdict on a pair of a Hanja spelling and a Hangul one."""

from typing import NamedTuple

from lexicon.reading.alignment import FAULTS, Step, align, listed_kind
from lexicon.reading.cues import Context
from lexicon.reading.model import FIXED, IN_DICTIONARY
from lexicon.reading.reader import Reader
from lexicon.script.hangul import FOREIGN_SYLLABLES, without_saisiot, word_initial
from lexicon.script.hanja import ANY_HANJA, HANJA_RUN, headword

VALID_KINDS = ("period", "northern", "saisiot", "customary", "regular")
"""A pair takes the first of these that one of its syllables has."""
STANDARD_KINDS = ("regular", "customary", "saisiot")
LONGEST_PAIR = 64

# A reading that no source has stands when the model gives it at least this probability.
_LEAST_START = 0.3
_LEAST_BASE = 0.01
_LEAST_BASE_IN_DICTIONARY_WORD = 0.4
_SURE_START = 0.9  # past this, a syllable without the initial-sound rule is the North's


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
    model = reader.model
    word, form = model.spelling(headword(hanja)), headword(hangul)
    if len(word) != len(form) or not 0 < len(word) <= LONGEST_PAIR:
        foreign = len(word) < len(form) <= 3 * len(word) and not FOREIGN_SYLLABLES.isdisjoint(form)
        return Verdict(hanja, hangul, False, "foreign" if foreign else "length")
    model.need(word)
    steps = align(model, word, form)
    attested = model.attested_forms(word).get(form) in VALID_KINDS
    if not any(step.how in FAULTS for step in steps):
        for run in HANJA_RUN.finditer(word):
            part = slice(*run.span())
            if len(run[0]) > 1:
                steps[part] = _in_word(reader, run[0], form[part], steps[part], attested)
            elif run.start() and not attested:
                steps[run.start()] = _as_suffix(reader, word, steps[run.start()], run.start())
    elif attested:  # a national dictionary's own reading: 使道 사또
        steps = [step._replace(how="customary") if step.how in FAULTS else step for step in steps]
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


def _as_suffix(reader: Reader, word: str, step: Step, at: int) -> Step:
    """A lone character's step, as a mismatch if it starts a word where none starts: 달曆 달역."""
    if step.how == "initial" and reader.text(word)[at] == step.base:
        return step._replace(how="mismatch")
    return step


def _in_word(reader: Reader, run: str, form: str, steps: list[Step], attested: bool) -> list[Step]:
    """The steps, with those that the characters allow but this word does not marked as such."""
    model, usual = reader.model, reader.run(run)
    if form == usual or form in model.word_readings(run):
        return steps
    if (run, form, "northern") in map(tuple, model.exceptions.get(run[0], ())):
        return [
            step if step.hangul == syllable else step._replace(how="northern")
            for step, syllable in zip(steps, usual)
        ]
    attested = attested or model.attested_forms(run).get(form) in VALID_KINDS
    context = Context(model, run)
    judged = list(steps)
    for at, step in enumerate(steps):
        if step.how == "saisiot" and step.base:  # the syllable under it is what may be wrong
            bare = without_saisiot(step.hangul)
            step = Step(step.hanja, bare, "regular" if bare == step.base else "initial", step.base)
        if step.hangul == usual[at] or step.how not in ("regular", "initial"):
            continue
        if _is_northern(reader, context, at, step, form, usual):
            judged[at] = steps[at]._replace(how="northern")
        elif not attested and not _is_plausible(reader, context, at, step, form, usual):
            judged[at] = steps[at]._replace(how="mismatch")
    return judged


def _is_northern(
    reader: Reader, context: Context, at: int, step: Step, form: str, usual: str
) -> bool:
    """Whether a syllable lacks 사이시옷 or the initial-sound rule: 수자, 신녀성."""
    if step.hangul == without_saisiot(usual[at]):
        return True
    if usual[at] != word_initial(step.base):
        return False
    if reader.model.in_dictionary(context.run):
        return True
    return at > 0 and reader.start_probability(context, at, step.base, form[at - 1]) > _SURE_START


def _is_plausible(
    reader: Reader, context: Context, at: int, step: Step, form: str, usual: str
) -> bool:
    """Whether a syllable other than the usual one suits this word: not 音樂 음락 or 可利 가이."""
    model, run = reader.model, context.run
    # A listed word has its own reading alone: 肺炎菌 is 폐렴균, not 폐염균.
    attestation = model.words.get(run, ("", -1))[1]
    if attestation == FIXED or listed_kind(model, run, usual, at):
        return False
    other_base = word_initial(usual[at]) != word_initial(step.base)
    least = _LEAST_BASE_IN_DICTIONARY_WORD if attestation >= IN_DICTIONARY else _LEAST_BASE
    if other_base and reader.base_probability(context, at, step.base) < least:
        return False
    if at == 0 or step.how != "initial":
        return True
    return reader.start_probability(context, at, step.base, form[at - 1]) >= _LEAST_START
