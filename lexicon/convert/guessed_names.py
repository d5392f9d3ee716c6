"""Find the names whose Hanja are only a guess: pieced together, or those of someone else.

Labelled text leaves such names unlabelled, so the model cannot learn to leave them alone.
"""

import re
from collections.abc import Iterator, Mapping

from lexicon.convert.boundaries import TAIL
from lexicon.convert.candidates.offers import Offers
from lexicon.convert.draft import Draft, Use
from lexicon.convert.morphemes import Morpheme
from lexicon.convert.names import NAME_LENGTH, NAME_TAGS, is_place
from lexicon.db.entries import Candidate
from lexicon.script.hangul import HANGUL, HANGUL_RUN
from lexicon.script.hanja import HANJA_RUN

_WORD = re.compile(f"(?<![{HANGUL}])[{HANGUL}]+")
# 씨, or the 이 that a given name takes before its particle, as no noun does: 지원이가.
_AFTER_A_NAME = re.compile(" ?씨(?![앗름족])|이(?:[가는를와의]|에게|한테)")
_LEAST_SPELLINGS_OF_A_GIVEN_NAME, _SPELLINGS_OF_A_COMMON_NAME = 3, 6
_MOST_USES_OF_A_STRANGER = 2
_USES_OF_A_NAME = 2  # a text's people are mostly not those whom the store has heard of
_LEAST_USES_OF_AN_AFFIX = 60  # in the store's words, as `CharacterModel.counts` weighs them


class Guesses:
    """It judges by how many spellings the store has for a name, and how often it met one."""

    def __init__(self, surnames: Mapping[str, str], offers: Offers) -> None:
        self._surnames, self._offers = surnames, offers
        self._surname_sounds = frozenset(surnames.values())

    def among(self, draft: Draft) -> Iterator[Use]:
        """The names in a line whose spelling is a guess, each as a use that stays in Hangul."""
        text, morphemes, output, _ = draft
        for number, morpheme in enumerate(morphemes):
            start, end = morpheme.start, morpheme.end
            is_noun = morpheme.tag == "NNG"
            if morpheme.tag not in NAME_TAGS and not (is_noun and _AFTER_A_NAME.match(text, end)):
                continue
            if end - start == 1 and not is_noun and self._goes_on(text, morphemes, number):
                end = start + NAME_LENGTH
            form, spelling = text[start:end], output[start:end]
            if len(form) == 1 or spelling == form or not HANGUL_RUN.fullmatch(form):
                continue
            if (
                self._is_given_name(draft, morpheme)
                or self._lacks_its_surname(form, spelling, text[end:])
                or (not is_noun and self._is_guessed(form, spelling))
            ):
                yield Use(start, end, form, "name")

    def _lacks_its_surname(self, form: str, spelling: str, after: str) -> bool:
        """Whether a whole name has been taken for a word: 이민지 씨 is not 移民地."""
        is_whole = len(form) == NAME_LENGTH and form[0] in self._surname_sounds
        return is_whole and spelling[0] not in self._surnames and bool(_AFTER_A_NAME.match(after))

    def _is_given_name(self, draft: Draft, noun: Morpheme) -> bool:
        """민호 is more often someone's name, in any of a dozen spellings, than it is 民戶."""
        text, start, end = draft.text, noun.start, noun.end
        form, spelling = text[start:end], draft.output[start:end]
        word = _WORD.match(text, start)
        if len(form) != 2 or not word:
            return False
        names = self._offers.characters.counts("given", form)
        is_marked = bool(_AFTER_A_NAME.match(text, end))
        if len(names) < _LEAST_SPELLINGS_OF_A_GIVEN_NAME:  # 포도 씨 is a seed
            return is_marked and bool(names) and noun.tag in NAME_TAGS
        if is_marked or not TAIL.match(word[0], len(form)):
            return is_marked
        stored = self._offers.candidate(form, spelling)
        uses = stored.count + stored.compounds if stored else 0
        return _USES_OF_A_NAME * sum(names.values()) >= uses

    def _is_guessed(self, form: str, spelling: str) -> bool:
        if self._is_person(form, spelling):
            stored = self._offers.candidate(form, spelling)
            return stored is None or self._may_be_a_namesake(form, stored)
        is_cut = self._is_cut_foreign_name(form, spelling)
        return is_cut and self._offers.candidate(form, spelling) is None

    def _may_be_a_namesake(self, form: str, stored: Candidate) -> bool:
        """One page that glosses 김은정 does not tell how any other 김은정 is spelt."""
        if stored.listed or stored.modern_count:
            return False
        spellings = self._offers.characters.counts("given", form[1:])
        is_rare = stored.count + stored.compounds <= _MOST_USES_OF_A_STRANGER
        return is_rare and len(spellings) >= _SPELLINGS_OF_A_COMMON_NAME

    def _goes_on(self, text: str, morphemes: list[Morpheme], number: int) -> bool:
        """Kiwi may cut up a name that it does not know: 박+서+준. But 김대표 is no whole name."""
        start = morphemes[number].start
        end = start + NAME_LENGTH
        following = morphemes[number + 1 : number + NAME_LENGTH]
        return (
            text[start] in self._surname_sounds
            and any(last.end == end and last.tag in ("NNG", *NAME_TAGS) for last in following)
            and not self._offers.is_common(text[start + 1 : end])
        )

    def _is_person(self, form: str, spelling: str) -> bool:
        """金도尹 is one. A place is none, nor is a word with a suffix: 現代車, 서울大."""
        if len(form) != NAME_LENGTH or form[0] not in self._surname_sounds or is_place(spelling):
            return False
        if not self._is_affix("suffix", form[-1], spelling[-1]):
            return True
        stem, spelt = form[:-1], spelling[:-1]
        word = self._offers.candidate(stem, spelt)
        return not (spelt == stem or (word and (word.level or word.surveyed)))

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
        uses = self._offers.characters.counts(role, syllable).get(character, 0)
        return uses >= _LEAST_USES_OF_AN_AFFIX
