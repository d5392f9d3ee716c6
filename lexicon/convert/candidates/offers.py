"""The candidates that a span is offered: the lexicon's, and those made up for what it lacks."""

from functools import lru_cache
from math import exp, inf

from msgspec import Struct
from msgspec.structs import replace

from lexicon.convert.candidates.character_guesses import CharacterModel
from lexicon.convert.candidates.compounds import NUMBER, PARTICLE, WORD, Compounder
from lexicon.db.entries import Candidate, candidate_spelt
from lexicon.db.store import Store
from lexicon.script.hangul import letters, word_initial

# Japanese and European words are mostly open syllables, and Sino-Korean ones mostly closed.
_OPEN_SYLLABLE = 2.0
_LEAST_FIT = -9.6  # per syllable
_LEAST_FIT_IF_FAMILIAR = -7.8
_LEAST_CHARACTER_SHARE = -13  # its log: a few uses in all the store's words
# A native word is in Hangul so many times for each time in Hanja, and so many times more.
_NATIVE_RATIO, _NATIVE_MARGIN = 10, 5
_USES_OF_A_KNOWN_FORM = 5  # against the one use that all its made-up spellings share


class Offer(Struct, frozen=True, gc=False):
    """A candidate of a span."""

    hanja: str
    origin: str
    """`lexicon`, or how it was made up: `compound`, `number`, `name` or `characters`."""
    share: float
    """Its probability before the context is seen. A span's shares sum to 1."""
    mined: int = 0
    """Its uses in mixed-script text."""
    glossed: int = 0
    fit: float = 0.0
    """How much a made-up candidate is like a Sino-Korean word: a log probability per syllable."""


def filed_form(form: str) -> str:
    """After a figure a word keeps its ㄹ or ㄴ: 1920년대 has 年代, which is filed under 연대."""
    return word_initial(form[0]) + form[1:]


class Offers:
    """Candidates by form, remembered for the forms met lately."""

    def __init__(self, store: Store) -> None:
        self.entry = lru_cache(1 << 16)(store.entry)
        self.characters = CharacterModel(store)
        self.compounder = Compounder(store, self.entry, self.characters)
        self.known = lru_cache(1 << 16)(self._known)
        self.widened = lru_cache(1 << 15)(self._widened)
        self.native = lru_cache(1 << 16)(self._native)
        self.unspellable = lru_cache(None)(self._unspellable)

    def _known(self, form: str) -> tuple[Offer, ...]:
        if (entry := self.entry(form)) is None:
            return ()
        return tuple(
            Offer(one.hanja, "lexicon", one.share, one.historical_count, one.glossed)
            for one in entry.candidates
        )

    def is_common(self, form: str) -> bool:
        """Whether a dictionary of today or a survey has the form as a Sino-Korean word."""
        entry = self.entry(form)
        return bool(entry and any(one.level or one.surveyed for one in entry.candidates))

    def candidate(self, form: str, hanja: str) -> Candidate | None:
        """This spelling of the form, if the store has it."""
        return candidate_spelt(self.entry(form), hanja)

    def after_a_figure(self, form: str) -> tuple[Offer, ...]:
        """There a word keeps its ㄹ or ㄴ: 1920년대 has the 年代 of 연대, but not its 連帶."""
        characters = {offer.hanja for offer in self.known(form[0])}
        filed = self.known(filed_form(form))
        kept = [offer for offer in filed if offer.hanja[0] in characters]
        total = sum(offer.share for offer in kept) or 1
        return tuple(replace(offer, share=offer.share / total) for offer in kept)

    def _unspellable(self, syllable: str) -> bool:
        """Whether next to no Sino-Korean word has this syllable: 스, 트, 는."""
        singles = self.characters.singles("word", syllable)
        return not singles or singles[0][0] < _LEAST_CHARACTER_SHARE

    def _native(self, form: str) -> bool:
        """Whether mixed-script text leaves this word in Hangul: 사람, 우리."""
        entry = self.entry(form)
        if entry and entry.n_hangul > _NATIVE_RATIO * entry.n_hanja + _NATIVE_MARGIN:
            return True
        return any(map(self.unspellable, form))

    def _widened(self, stretch: str, size: int, familiar: bool, unsure: bool) -> tuple[Offer, ...]:
        """The lexicon's candidates for the first syllables of a stretch, and made-up ones.

        A word that is `familiar` to Kiwi but not to the lexicon is likelier to be a loanword.
        Where Kiwi is `unsure`, it may have run a noun and a particle together: 명칭을.
        """
        form = stretch[:size]
        compounds = self.compounder.prefixes(stretch, unsure)[size]
        # The fallback is for what neither known words nor particles explain: not 경제|개발.
        explained = size > 3 and compounds and compounds[0][2] in (WORD, NUMBER, WORD | PARTICLE)
        spelt = [] if explained else self.characters.guesses(form)
        guesses = {hanja: (score, origin) for score, hanja, origin in spelt}
        with_particle = -inf
        for score, hanja, kinds in compounds:
            if kinds & PARTICLE:
                with_particle = max(score, with_particle)
            elif kinds & (WORD | NUMBER) and score > guesses.get(hanja, (-inf,))[0]:
                guesses[hanja] = score, "number" if kinds == NUMBER else "compound"
        known = self.known(form)
        for offer in known:
            guesses.pop(offer.hanja, None)
        if not guesses:
            return known
        ranked = sorted(zip(guesses.values(), guesses), reverse=True)
        best = ranked[0][0][0]
        doubt = _OPEN_SYLLABLE * sum(letters(syllable)[2] == " " for syllable in form)
        doubt += size * max(with_particle - best, 0) / 2
        if (best - doubt) / size < (_LEAST_FIT_IF_FAMILIAR if familiar else _LEAST_FIT):
            return known
        odds = [exp(score - best) for (score, _), _ in ranked]
        uses = sum(offer.mined + offer.glossed for offer in known)
        mass = 1 / (_USES_OF_A_KNOWN_FORM + uses) if known else 1.0
        scale = mass / sum(odds)
        offers = [replace(offer, share=offer.share * (1 - mass)) for offer in known]
        offers += [
            Offer(hanja, origin, odd * scale, 0, 0, (score - doubt) / size)
            for ((score, origin), hanja), odd in zip(ranked, odds)
        ]
        return tuple(offers)
