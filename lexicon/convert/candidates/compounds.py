"""Spell a form as known words, affixes and numbers in a row: 경제개발사업 經濟開發事業."""

from collections.abc import Callable
from functools import lru_cache
from math import log

from lexicon.convert.candidates.character_guesses import CharacterModel, Guess
from lexicon.convert.candidates.numbers import leading_numbers
from lexicon.db.entries import Entry
from lexicon.db.store import Store
from lexicon.rules import rules

WORD, NUMBER, AFFIX, NAME, PARTICLE = 1, 2, 4, 8, 16
Compound = tuple[float, str, int]
"""A log probability, a spelling, and the union of its pieces' kinds."""

BEAM = 8
_LONGEST_WORD = 8
_WITHIN = 7.0  # nats behind the best spelling, past which one is dropped
_AFFIX_ODDS = -1.5
_PARTICLE_ODDS = -5.0
_PARTICLES = frozenset(rules("tails")["joint"])
_NAME_ODDS = -0.8
_VAGUE_ODDS = -5.0


class Compounder:
    """A beam search over the pieces that each position starts."""

    def __init__(
        self, store: Store, entry: Callable[[str], Entry | None], characters: CharacterModel
    ) -> None:
        self._entry, self._characters = entry, characters
        self._tokens = store.meta("figures")["tokens"] + store.meta("figures")["candidates"]
        self._next_form = lru_cache(1 << 17)(store.next_form)
        self._word = lru_cache(1 << 16)(self._word_pieces)
        self._affix = lru_cache(None)(self._affix_pieces)
        self._short = lru_cache(1 << 15)(self._short_pieces)
        self.prefixes = lru_cache(1 << 14)(self._prefixes)

    def known_ends(self, text: str, start: int) -> list[int]:
        """Where the known words of two or more syllables that start here end."""
        ends = []
        for end in range(start + 2, min(start + _LONGEST_WORD, len(text)) + 1):
            part = text[start:end]
            following = self._next_form(part)
            if following == part:
                ends.append(end)
            elif not following.startswith(part):
                break
        return ends

    def _word_pieces(self, form: str) -> list[Guess]:
        entry = self._entry(form)
        assert entry is not None
        uses = sum(c.count + 0.3 * c.compounds + 0.5 * c.listed for c in entry.candidates)
        odds = (
            (uses + 0.1) / self._tokens * (entry.n_hanja + 1) / (entry.n_hanja + entry.n_hangul + 1)
        )
        best = [c for c in entry.candidates[:4] if len(c.hanja) == len(form)]
        return [(log(odds * (c.share**1.5 + 1e-6)), c.hanja) for c in best]

    def _affix_pieces(self, model: str, syllable: str) -> list[Guess]:
        singles = self._characters.singles
        scores = {char: score - 4 for score, char in singles("word", syllable)[:2]}
        for score, char in singles(model, syllable)[:4]:
            scores[char] = max(score + _AFFIX_ODDS - (model == "prefix"), scores.get(char, -99))
        return sorted(zip(scores.values(), scores), reverse=True)

    def _short_pieces(self, text: str, first: bool, unsure: bool) -> list[tuple[int, list[Guess]]]:
        """The first syllable as an affix or a particle, and three syllables as a name."""
        pieces = [(AFFIX, self._affix("prefix" if first else "suffix", text[0]))]
        if unsure and text[0] in _PARTICLES:
            pieces.append((PARTICLE, [(_PARTICLE_ODDS, text[0])]))
        if len(text) == 3 and (names := self._characters.name(text)):
            pieces.append((NAME, [(score + _NAME_ODDS, name) for score, name in names[:3]]))
        return pieces

    def _prefixes(self, text: str, unsure: bool) -> list[list[Compound]]:
        """The best spellings of each prefix of the text, by its length.

        If it is `unsure` that the text is all nouns, a syllable may also stay as a particle.
        """
        beams: list[list[Compound]] = [[(0.0, "", 0)], *([] for _ in text)]
        for start, syllable in enumerate(text):
            if not (beam := beams[start]):
                continue
            beams[start] = beam = _pruned(beam)
            pieces = [(WORD, self._word(text[start:end])) for end in self.known_ends(text, start)]
            pieces += self._short(
                text[start : start + 3] if len(text) > 3 else syllable, not start, unsure
            )
            for number, counter in leading_numbers(text[start:]):
                score = -4.0 - 1.3 * len(number) - (counter if counter >= 0 else 1.5)
                if number[0] in "〇數" and "十" not in number and len(number) < 3:
                    score += _VAGUE_ODDS  # 수석 is seldom 數石, nor 영수 〇數
                pieces.append((NUMBER, [(score, number)]))
            for kind, guesses in pieces:
                if guesses:
                    ahead = beams[start + len(guesses[0][1])]
                    floor = (ahead[0][0] if ahead else beam[0][0] + guesses[0][0]) - _WITHIN
                    for rank, (chance, piece) in enumerate(guesses, 1):
                        for score, spelling, kinds in beam[: BEAM // rank]:
                            if score + chance < floor:
                                break
                            ahead.append((score + chance, spelling + piece, kinds | kind))
        beams[-1] = _pruned(beams[-1])
        return beams


def _pruned(beam: list[Compound]) -> list[Compound]:
    if len(beam) < 2:
        return beam
    beam.sort(reverse=True)
    best: dict[str, Compound] = {}
    for compound in beam:
        if compound[0] < beam[0][0] - _WITHIN or len(best) == BEAM:
            break
        best.setdefault(compound[1], compound)
    return list(best.values())
