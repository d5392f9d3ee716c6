"""The people of a document. All mentions of one person share one spelling."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from lexicon.convert.boundaries import TAIL
from lexicon.convert.candidates.offers import Offers
from lexicon.convert.draft import Draft, Use
from lexicon.convert.morphemes import GUESSED
from lexicon.rules import rules
from lexicon.script.hangul import HANGUL, HANGUL_RUN

NAME_TAGS = ("NNP", GUESSED)
NAME_LENGTH = 3
"""The usual length. Only a gloss or a glossary shows that a longer or shorter word is a name."""

_LIKELY = 0.5
_NO_SURNAME_TAGS = ("MM", "NP", "NNB", "NR", "XPN")
_PLACES = frozenset(rules("names")["place"])
_LONG_SURNAMES = frozenset(rules("names")["long-surname"])
_TITLED = re.compile(f" ?(?:전 )?(?:{'|'.join(rules('names')['title'])})([{HANGUL}]*)")


class _Spelling(NamedTuple):
    hanja: str
    origin: str
    probability: float


class People:
    """After 정몽주 is spelt 鄭夢周, so are 몽주, 정 선생 and 정씨."""

    def __init__(self, surnames: Mapping[str, str], offers: Offers) -> None:
        self._surname_readings, self._offers = surnames, offers
        self._whole_names: dict[str, _Spelling] = {}
        self._surnames: dict[str, _Spelling] = {}
        self._given_names: dict[str, _Spelling] = {}
        self._openings: set[str] = set()
        """The first syllables of those surnames and given names."""

    def mentions(self, draft: Draft, settled: list[Use]) -> Iterator[Use]:
        """A line's mentions of people who have been named in full, spelt as they were then."""
        given = {use.start: use for use in reversed(settled)}
        done = 0
        for noun in [morpheme for morpheme in draft.morphemes if morpheme.tag in NAME_TAGS]:
            start, use = noun.start, given.get(noun.start)
            if start < done or not (use or noun.end - start == NAME_LENGTH):
                continue
            end = use.end if use else noun.end
            form = draft.text[start:end]
            drafted = _Spelling(draft.output[start:end], "name", min(draft.confidence[start:end]))
            name = self._whole_names.get(form, drafted)
            if use and use.origin != "name":
                name = _Spelling(use.hanja, use.origin, use.probability)
            elif name is not drafted and (name.hanja != drafted.hanja or use):
                yield Use(start, end, *name)
            elif use:  # a guess, which stays in Hangul
                name = _Spelling(form, "name", 0.0)
            yield from self._short_names(draft, done, start)
            done = end if self._meet(form, name) else start
        yield from self._short_names(draft, done, len(draft.text))

    def _meet(self, form: str, name: _Spelling) -> bool:
        """Note a proper noun, if it is a person's name. The later of two people is meant."""
        hanja = name.hanja
        cut = 2 if hanja[:2] in _LONG_SURNAMES else 1
        if not (len(form) == len(hanja) and cut < len(form) <= cut + 2) or is_place(hanja):
            return False
        if HANGUL_RUN.search(hanja) or name.probability < _LIKELY:
            if len(form) == NAME_LENGTH and not self._offers.is_common(form):
                self._meet_in_hangul(form)
            return False
        if cut == 1 and self._surname_readings.get(hanja[0]) != form[0]:
            return False
        self._whole_names[form] = name
        self._openings.update(form[0], form[cut])
        self._surnames[form[:cut]] = name._replace(hanja=hanja[:cut])
        if len(form) == cut + 2:
            self._given_names[form[cut:]] = name._replace(hanja=hanja[cut:])
        return True

    def _meet_in_hangul(self, form: str) -> None:
        """Perhaps someone whose Hanja are unknown: after 김서연, 서연 is not 書筵."""
        self._surnames.pop(form[0], None)
        if form[0] in self._surname_readings.values():
            self._openings.add(form[1])
            self._given_names[form[1:]] = _Spelling(form[1:], "name", 0.0)

    def _short_names(self, draft: Draft, start: int, end: int) -> Iterator[Use]:
        """The surnames and given names that stand alone in a part of the line."""
        text = draft.text
        for word in HANGUL_RUN.finditer(text, start, end) if self._openings else ():
            if word[0][0] not in self._openings:
                continue
            at, pair = word.start(), word[0][:2]
            if given_name := self._given_names.get(pair):
                stands_alone = TAIL.match(word[0], 2) or _is_titled(text, at + 2)
                if stands_alone and self._may_be_a_given_name(draft, at):
                    yield Use(at, at + 2, *given_name)
                continue
            form = pair if pair in self._surnames else pair[0]
            if (surname := self._surnames.get(form)) and _is_titled(text, at + len(form)):
                # 전 대통령 may be a former president, and 이사장 is a word of its own.
                is_a_word = form != pair and self._offers.is_common(pair)
                if not is_a_word and draft.morpheme_at(at).tag not in _NO_SURNAME_TAGS:
                    yield Use(at, at + len(form), *surname)

    def _may_be_a_given_name(self, draft: Draft, at: int) -> bool:
        """철수 is also 撤收, so it needs Kiwi to take it for a name."""
        is_common = self._offers.is_common(draft.text[at : at + 2])
        return not is_common or draft.morpheme_at(at).tag in NAME_TAGS


def is_place(hanja: str) -> bool:
    """Whether the spelling ends as the name of a place or a body does."""
    return hanja[-1] in _PLACES


def _is_titled(text: str, at: int) -> bool:
    title = _TITLED.match(text, at)
    return bool(title and TAIL.match(title[1]))
