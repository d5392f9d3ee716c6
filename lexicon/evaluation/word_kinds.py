"""Sort the gold's words into the kinds by which errors are reported."""

from collections.abc import Callable, Sequence

from lexicon.evaluation.sentence import Range, Sentence
from lexicon.script.hanja import HANJA_RUN
from lexicon.script.numerals import NUMERALS

WORD_KINDS = ("homophone", "native", "one syllable", "name", "number", "other")


def word_kind(
    gold: Sentence, word: Range, names: Sequence[Range], has_homophones: Callable[[str, str], bool]
) -> str:
    """The first kind that fits. `names` are the sentence's proper nouns."""
    start, end = word
    runs = list(HANJA_RUN.finditer(gold.mixed, start, end))
    if not runs:
        return "native"
    counts_a_figure = runs[0].start() == start and gold.text[start - 1 : start].isdigit()
    if counts_a_figure or any(_is_number(run[0]) for run in runs):
        return "number"
    if any(run.start() < last and first < run.end() for run in runs for first, last in names):
        return "name"
    if all(len(run[0]) == 1 for run in runs):
        return "one syllable"
    if any(has_homophones(gold.text[run.start() : run.end()], run[0]) for run in runs):
        return "homophone"
    return "other"


def _is_number(run: str) -> bool:
    """三, 第二, 五十年: but one numeral and another character may be any word, as 一般 is."""
    ordinal = run.startswith("第")
    digits = run.removeprefix("第")
    rest = digits.lstrip(NUMERALS)
    return not rest or (len(rest) == 1 and len(digits) - len(rest) + ordinal >= 2)
