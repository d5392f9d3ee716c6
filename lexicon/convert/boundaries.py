"""Where, inside one written word, a Sino-Korean word may start and end."""

import re
from collections.abc import Iterator
from itertools import pairwise

from lexicon.convert.candidates.offers import Offers
from lexicon.convert.morphemes import GUESSED
from lexicon.rules import rules, tail_pattern

Part = tuple[int, int, str]
"""A morpheme's start and end in the word, and its tag."""

LONGEST_KNOWN, LONGEST_MADE_UP = 8, 24
NOUNS = frozenset(("NNG", "NNP", "NNB", "NR", "NP", "XR", "XPN", "XSN", "MM", GUESSED))

TAIL = re.compile(tail_pattern().removeprefix("^"))
_JOINT = re.compile("|".join(sorted(rules("tails")["joint"], key=len, reverse=True)))
_AFTER_STEM = "히하해한할함합했로코"
_MOST_ENDS = 4
# A form may be in Hangul so many times for each time in Hanja, and still be taken for Sino-Korean.
_HANGUL_USES_OF_AN_ADVERB, _HANGUL_USES_IN_DOUBT = 3, 2
_MOST_USES_OF_A_RARE_WORD = 5
_LONGEST_SHORT_NOUN = 3
_LONGEST_UNJOINED = 5  # a longer guessed noun is most often two words and a particle between them


class WrittenWord:
    """A run of Hangul with Kiwi's analysis, which is doubtful if it is improbable or guessed."""

    def __init__(self, offers: Offers, text: str, parts: tuple[Part, ...], doubtful: bool) -> None:
        self.offers, self.text, self.parts, self.doubtful = offers, text, parts, doubtful
        self.nouns = [noun for part in parts if (noun := self._as_noun(*part))]

    def _as_noun(self, start: int, end: int, tag: str) -> Part | None:
        if start < 0 or end > len(self.text):
            return None
        if tag in NOUNS:
            return start, end, tag
        if end - start > 2 and tag[0] in "MV" and self.text[end - 1] in _AFTER_STEM:
            # Kiwi keeps 완전히 and 유명하 whole.
            is_native = self.offers.native(self.text[start : end - 1])
            return None if is_native else (start, end - 1, "XR")
        if tag in ("MAG", "MAJ"):  # 항상 恒常, but not 다시 多時
            entry = self.offers.entry(self.text[start:end])
            is_sino = entry and _HANGUL_USES_OF_AN_ADVERB * entry.n_hanja > entry.n_hangul
            if end - start == 1 or is_sino:
                return start, end, tag
        return None

    def aligned(self) -> Iterator[tuple[int, int]]:
        """The spans that cover whole noun-like morphemes and nothing else."""
        for stretch in _stretches(self.nouns):
            for index, (start, _, _) in enumerate(stretch):
                for _, end, _ in stretch[index : index + LONGEST_KNOWN]:
                    if 1 < end - start <= LONGEST_KNOWN:
                        yield start, end

    def recovered(self) -> Iterator[tuple[int, int]]:
        """Known words that a doubtful analysis cuts across: 變更 in the "noun" 변경되얏스."""
        if not self.doubtful:
            return
        text, offers = self.text, self.offers
        guessed = {
            at for start, end, tag in self.nouns if tag == GUESSED for at in range(start, end + 1)
        }
        starts = {0, *guessed, *(start for start, _, _ in self.nouns)}
        for start in starts:
            for end in offers.compounder.known_ends(text, start):
                entry = offers.entry(text[start:end])
                assert entry is not None
                uses = entry.candidates[0].count
                if entry.n_hangul > _HANGUL_USES_IN_DOUBT * entry.n_hanja + 1:
                    continue
                if start in guessed and end in guessed:
                    if uses or end - start > 2 or start == 0:
                        yield start, end
                elif (
                    (uses or end - start > 2)
                    and (end in starts or TAIL.match(text, end))
                    and not self._is_better_as_analysed(start, end, uses)
                ):
                    yield start, end

    def _is_better_as_analysed(self, start: int, end: int, uses: int) -> bool:
        """Whether Kiwi's reading of this span is better than that as one word of so many uses."""
        covered = [part for part in self.parts if part[0] < end and part[1] > start]
        if not covered or (len(covered) == 1 and covered[0][2] != "NNP"):
            return True
        if covered[0][2][0] == "V" and covered[0][1] - covered[0][0] > 1:  # 위해 is not 危害
            return True
        # 건설과 is 建設 and a particle, since 建設 is so much commoner than 建設課.
        noun_end = next((first for first, _, tag in covered if tag not in NOUNS), end)
        stem = self.offers.entry(self.text[start:noun_end]) if start + 1 < noun_end < end else None
        return bool(stem and stem.candidates[0].count >= uses)

    def unknown(self) -> Iterator[tuple[int, list[int]]]:
        """Each start of a word that the lexicon may lack, with its possible ends."""
        text, unspellable = self.text, self.offers.unspellable
        stretches = _stretches([noun for noun in self.nouns if self._may_be_sino(*noun)])
        if self.doubtful:  # one syllable between nouns is often misread: 금+은+동 for 金銀銅
            stretches += [
                left + right
                for left, right in pairwise(stretches)
                if right[0][0] - left[-1][1] == 1 and not unspellable(text[left[-1][1]])
            ]
        for stretch in filter(self._may_be_new, stretches):
            starts, ends = self._cuts(stretch)
            for start in sorted(starts):
                limit = min(len(text), start + LONGEST_MADE_UP)
                stop = next((at for at in range(start, limit) if unspellable(text[at])), limit)
                if reached := sorted(end for end in ends if start + 2 <= end <= stop):
                    yield start, reached[:_MOST_ENDS]

    def _may_be_sino(self, start: int, end: int, tag: str) -> bool:
        form = self.text[start:end]
        if tag == GUESSED:
            return True
        if len(form) == 1:
            return not self.offers.unspellable(form) and (self.doubtful or tag != "NP")
        # A short noun that Kiwi knows and no list of Hanja does is native or borrowed: 라디오.
        is_short_noun = tag != "NNP" and len(form) <= _LONGEST_SHORT_NOUN
        return not ((is_short_noun and self.offers.entry(form) is None) or self.offers.native(form))

    def _may_be_new(self, stretch: list[Part]) -> bool:
        start, end, tag = stretch[0]
        if len(stretch) > 1 or tag == GUESSED:
            return True
        entry = self.offers.entry(self.text[start:end])
        is_rare = entry is not None and entry.n_hanja <= _MOST_USES_OF_A_RARE_WORD
        return end - start > 1 and (entry is None or (is_rare and (tag == "NNP" or self.doubtful)))

    def _cuts(self, stretch: list[Part]) -> tuple[set[int], set[int]]:
        """Where an unknown word may start, and where it may end, in some nouns in a row."""
        text, offers = self.text, self.offers
        first, last = stretch[0][0], stretch[-1][1]
        starts, ends = {first}, {last}
        if len(stretch) > 1:  # a syllable at either end may be a native word: 그조선, 은행등
            if stretch[0][1] - first == 1:
                starts.add(stretch[1][0])
            if last - stretch[-1][0] == 1:
                ends.add(stretch[-2][1])
        short = last - first == 2 and not offers.entry(text[first:last])
        if short and self.doubtful and last < len(text) and TAIL.match(text, last + 1):
            ends.add(last + 1)  # a name's last syllable taken for a particle: 최석+이 for 崔碩伊
        for start, end, tag in stretch:
            for at in range(start, end) if tag == GUESSED else ():
                if offers.unspellable(text[at]):
                    ends.add(at)
                    starts.add(at + 1)
                elif at > first + 1 and TAIL.match(text, at):
                    ends.add(at)
                may_be_joined = end - start > _LONGEST_UNJOINED and at > first + 1
                if may_be_joined and (joint := _JOINT.match(text, at)):
                    ends.add(at)
                    starts.add(joint.end())
        return starts, ends

    def tags(self, start: int, end: int) -> str:
        """The tags of the morphemes under a span, with `~` on those that it cuts."""
        return "+".join(
            [
                tag if start <= first and last <= end else tag + "~"
                for first, last, tag in self.parts
                if first < end and last > start
            ]
        )


def _stretches(nouns: list[Part]) -> list[list[Part]]:
    stretches: list[list[Part]] = []
    for noun in nouns:
        if stretches and stretches[-1][-1][1] == noun[0]:
            stretches[-1].append(noun)
        else:
            stretches.append([noun])
    return stretches
