"""Find the names whose Hanja the model has only pieced together, which nothing attests.

Labelled text leaves such names unlabelled, so the model cannot learn to leave them alone.
"""

import re
from collections.abc import Iterator, Mapping

from lexicon.convert.candidates.offers import Offers
from lexicon.convert.draft import Draft, Use
from lexicon.convert.morphemes import Morpheme
from lexicon.convert.names import NAME_LENGTH, NAME_TAGS, is_place
from lexicon.script.hangul import HANGUL
from lexicon.script.hanja import HANJA_RUN

_SYLLABLES = re.compile(f"[{HANGUL}]+")
_LEAST_USES_OF_AN_AFFIX = 60  # in the store's words, as `CharacterModel.counts` weighs them


class Guesses:
    """It judges proper nouns only, and takes any spelling that the store has."""

    def __init__(self, surnames: Mapping[str, str], offers: Offers) -> None:
        self._surname_sounds, self._offers = frozenset(surnames.values()), offers

    def among(self, draft: Draft) -> Iterator[Use]:
        """The names in a line whose spelling is a guess, each as a use that stays in Hangul."""
        text, morphemes, output, _ = draft
        for number, morpheme in enumerate(morphemes):
            if morpheme.tag not in NAME_TAGS:
                continue
            start, end = morpheme.start, morpheme.end
            if end - start == 1 and self._goes_on_as_a_name(text, morphemes, number):
                end = start + NAME_LENGTH
            form, spelling = text[start:end], output[start:end]
            if len(form) == 1 or spelling == form or not _SYLLABLES.fullmatch(form):
                continue
            if self._offers.has(form, spelling):
                continue
            if self._is_guessed_person(form, spelling) or self._is_cut_foreign_name(form, spelling):
                yield Use(start, end, form, "name")

    def _goes_on_as_a_name(self, text: str, morphemes: list[Morpheme], number: int) -> bool:
        """Kiwi may cut up a name that it does not know: 박+서+준. But 김대표 is no whole name."""
        start = morphemes[number].start
        end = start + NAME_LENGTH
        following = morphemes[number + 1 : number + NAME_LENGTH]
        return (
            text[start] in self._surname_sounds
            and any(last.end == end and last.tag in ("NNG", *NAME_TAGS) for last in following)
            and not self._offers.is_common(text[start + 1 : end])
        )

    def _is_guessed_person(self, form: str, spelling: str) -> bool:
        """金도尹 is one. A place is none, nor is a word with a suffix: 現代車, 서울大."""
        if len(form) != NAME_LENGTH or form[0] not in self._surname_sounds or is_place(spelling):
            return False
        stem, spelt = form[:-1], spelling[:-1]
        stem_stands = spelt == stem or (
            self._offers.is_common(stem) and self._offers.has(stem, spelt)
        )
        return not (stem_stands and self._is_affix("suffix", form[-1], spelling[-1]))

    def _is_cut_foreign_name(self, form: str, spelling: str) -> bool:
        """Only at a foreign name's ends may words and affixes stand: 미주리州, 現代캐피탈."""
        if not any(map(self._offers.unspellable, form)):
            return False
        for run in HANJA_RUN.finditer(spelling):
            start, end = run.span()
            if start > 0 and end < len(form):
                return True
            role = "suffix" if start else "prefix"
            if end - start == 1 and not self._is_affix(role, form[start], run[0]):
                return True
        return False

    def _is_affix(self, role: str, syllable: str, character: str) -> bool:
        return (
            self._offers.characters.counts(role, syllable).get(character, 0)
            >= _LEAST_USES_OF_AN_AFFIX
        )
