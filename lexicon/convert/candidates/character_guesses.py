"""The fallback: spell a short unknown word by a beam search under a character bigram model."""

from functools import lru_cache
from math import inf, log

from lexicon.db.store import Store

Guess = tuple[float, str]
"""A log probability and a spelling."""

BEAM = 10
_MODELS = ("word", "surname", "given", "prefix", "suffix")
_CHARACTERS = 12  # tried for each syllable
# A pair's count is discounted, and the unigram chance of its second character makes up for it:
# as so many uses, and more after a common character.
_PAIR_DISCOUNT, _SMOOTHING, _USES_THAT_DOUBLE_SMOOTHING = 0.5, 25.0, 50
_UNSEEN_PAIR = -0.7
_LONGEST_GUESS, _LONGEST_NAME = 4, 3
_SURNAMES = 2  # tried for a syllable
# The log odds of a new word or name, against a compound of known words.
_WORD_ODDS, _NAME_ODDS = -2.0, -1.7


class CharacterModel:
    """Probabilities of characters in words, in personal names and as affixes."""

    def __init__(self, store: Store) -> None:
        self._totals = {model: store.spellings(model, "").get("", 1) for model in _MODELS}
        self.counts = lru_cache(1 << 16)(store.spellings)
        self.singles = lru_cache(None)(self._singles)
        self._steps = lru_cache(1 << 15)(self._step)
        self.name = lru_cache(1 << 15)(self._name)
        self._beam = lru_cache(1 << 15)(self._extended)

    def _singles(self, model: str, syllable: str) -> list[Guess]:
        """The likeliest characters for a syllable, each with its share of all characters."""
        total = self._totals[model]
        counts = list(self.counts(model, syllable).items())[:_CHARACTERS]
        return [(log(count / total), char) for char, count in counts]

    def _step(self, model: str, pair: str) -> dict[str, list[Guess]]:
        """For each character of the first syllable, the chances of those seen after it."""
        first, second = self.counts(model, pair[0]), self.counts(model, pair[1])
        total = self._totals[model]
        seen: dict[str, list[Guess]] = {}
        for both, count in self.counts(model, pair).items():
            uses = first.get(both[0], 1)
            expected = _SMOOTHING * second.get(both[1], 1) / total
            expected *= 1 + uses / _USES_THAT_DOUBLE_SMOOTHING
            chance = (count * _PAIR_DISCOUNT + expected) / (uses + _SMOOTHING)
            seen.setdefault(both[0], []).append((log(chance), both[1]))
        return seen

    def _extended(self, model: str, form: str) -> list[Guess]:
        singles = self.singles(model, form[-1])
        if len(form) == 1:
            return singles
        before, seen = self._beam(model, form[:-1]), self._steps(model, form[-2:])
        # Both lists are sorted, so only the corner of their product can reach the beam.
        scores = {
            start + char: score + chance + _UNSEEN_PAIR
            for rank, (score, start) in enumerate(before, 1)
            for chance, char in singles[: BEAM // rank]
        }
        if len(form) == 2:
            first = self.counts(model, form[0])
            before = [(log(first.get(char, 1) / self._totals[model]), char) for char in seen]
        for score, start in before:
            for chance, char in seen.get(start[-1], ()):
                scores[start + char] = max(score + chance, scores.get(start + char, -inf))
        return sorted(zip(scores.values(), scores), reverse=True)[:BEAM]

    def guesses(self, form: str) -> list[tuple[float, str, str]]:
        """The best spellings of a short form, each as a `name` or as any `characters`."""
        if len(form) > _LONGEST_GUESS:
            return []
        found = {
            hanja: (score + _WORD_ODDS, hanja, "characters")
            for score, hanja in self._beam("word", form)
        }
        for score, name in self.name(form) if len(form) <= _LONGEST_NAME else ():
            if name not in found or score > found[name][0]:
                found[name] = (score, name, "name")
        return sorted(found.values(), reverse=True)[:BEAM]

    def _name(self, form: str) -> list[Guess]:
        """The best spellings of the form as a surname and a given name."""
        surnames = self.singles("surname", form[0])[:_SURNAMES]
        given = self._beam("given", form[1:]) if surnames else []
        guesses = [
            (surname_score + given_score + _NAME_ODDS, surname + given_name)
            for surname_score, surname in surnames
            for given_score, given_name in given
        ]
        return sorted(guesses, reverse=True)[:BEAM]
