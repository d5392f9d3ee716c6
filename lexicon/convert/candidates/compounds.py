"""Spell a form as known words, affixes and numbers in a row: 경제개발사업 經濟開發事業."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from math import inf, log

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
_PARTICLES = frozenset(rules("tails")["joint"])
_SPELLINGS_OF_A_WORD, _CHARACTERS_OF_AN_AFFIX, _STRAY_CHARACTERS, _NAMES = 4, 4, 2, 3
# What a compound that has a word, and a dictionary that lists it, are worth in uses of the word.
_USES_OF_A_COMPOUND, _USES_OF_A_LISTING, _USES_OF_ANY_WORD = 0.3, 0.5, 0.1
_SHARPNESS = 1.5  # a compound takes its word's first spelling more often than the word alone does

# Log odds, against a known word.
_AFFIX_ODDS = {"suffix": -1.5, "prefix": -2.5}
_STRAY_CHARACTER_ODDS = -4.0
_PARTICLE_ODDS = -5.0
_NAME_ODDS = -0.8
_NUMBER_ODDS, _FIGURE_ODDS, _NO_COUNTER_ODDS, _VAGUE_ODDS = -4.0, -1.3, -1.5, -5.0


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
        uses = _USES_OF_ANY_WORD + sum(
            one.count + _USES_OF_A_COMPOUND * one.compounds + _USES_OF_A_LISTING * one.listed
            for one in entry.candidates
        )
        odds = uses / self._tokens * (entry.n_hanja + 1) / (entry.n_hanja + entry.n_hangul + 1)
        return [
            (log(odds * (candidate.share**_SHARPNESS + 1e-6)), candidate.hanja)
            for candidate in entry.candidates[:_SPELLINGS_OF_A_WORD]
            if len(candidate.hanja) == len(form)
        ]

    def _affix_pieces(self, model: str, syllable: str) -> list[Guess]:
        singles = self._characters.singles
        strays = singles("word", syllable)[:_STRAY_CHARACTERS]
        scores = {char: score + _STRAY_CHARACTER_ODDS for score, char in strays}
        for score, char in singles(model, syllable)[:_CHARACTERS_OF_AN_AFFIX]:
            scores[char] = max(score + _AFFIX_ODDS[model], scores.get(char, -inf))
        return sorted(zip(scores.values(), scores), reverse=True)

    def _short_pieces(self, text: str, first: bool, unsure: bool) -> list[tuple[int, list[Guess]]]:
        """The first syllable as an affix or a particle, and three syllables as a name."""
        pieces = [(AFFIX, self._affix("prefix" if first else "suffix", text[0]))]
        if unsure and text[0] in _PARTICLES:
            pieces.append((PARTICLE, [(_PARTICLE_ODDS, text[0])]))
        if len(text) == 3 and (names := self._characters.name(text)):
            pieces.append((NAME, [(score + _NAME_ODDS, name) for score, name in names[:_NAMES]]))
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
            # Three syllables alone are the character model's to spell as a name.
            opening = text[start : start + 3] if len(text) > 3 else syllable
            pieces += self._short(opening, not start, unsure)
            pieces += [(NUMBER, [guess]) for guess in _number_pieces(text[start:])]
            for kind, guesses in pieces:
                if guesses:
                    _extend(beams[start + len(guesses[0][1])], beam, guesses, kind)
        beams[-1] = _pruned(beams[-1])
        return beams


def _number_pieces(text: str) -> Iterator[Guess]:
    for number, counter_rank in leading_numbers(text):
        score = _NUMBER_ODDS + _FIGURE_ODDS * len(number)
        score += -counter_rank if counter_rank >= 0 else _NO_COUNTER_ODDS
        if number[0] in "〇數" and "十" not in number and len(number) < 3:
            score += _VAGUE_ODDS  # 수석 is seldom 數石, nor 영수 〇數
        yield score, number


def _extend(ahead: list[Compound], beam: list[Compound], guesses: list[Guess], kind: int) -> None:
    """Add the beam's spellings with each guess after them. Both come the best first."""
    floor = (ahead[0][0] if ahead else beam[0][0] + guesses[0][0]) - _WITHIN
    for rank, (chance, piece) in enumerate(guesses, 1):
        for score, spelling, kinds in beam[: BEAM // rank]:
            if score + chance < floor:
                break
            ahead.append((score + chance, spelling + piece, kinds | kind))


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
