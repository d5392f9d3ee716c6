"""What a lexicon knows about characters and words, as the reader and the validator need it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from lexicon.script.hanja import expand_repeats

KnownWord = tuple[str, int]
"""A word's readings, the usual one first and parted by `|`, and its attestation."""

# A word's attestation: how firmly its sources vouch for it. A store keeps these numbers.
GLOSSED_ONCE, GLOSSED_OFTEN, IN_DICTIONARY, EVERYDAY, FIXED = range(5)

MixedWord = tuple[str, str, str, str]
"""The Hangul before, the Hanja, the Hangul after, and how the Hanja reads: 汽車길 has 기찻."""


@dataclass
class ReadingModel:
    """Every key is in unified characters, except those of `folds` and `hints`."""

    folds: dict[int, str] = field(default_factory=dict)
    """Variant → standard character, for `str.translate`."""
    hints: dict[str, str] = field(default_factory=dict)
    """Compatibility ideograph → the syllable that it was encoded for."""
    aliases: dict[int, str] = field(default_factory=dict)
    """A Korean character → another that it abbreviates abroad: 芸 is 운, but also 藝."""
    surnames: dict[str, str] = field(default_factory=dict)
    exceptions: dict[str, list[tuple[str, str, str]]] = field(default_factory=dict)
    """Character → (word, reading, kind) for each listed word that it is part of."""
    mixed_words: dict[str, list[MixedWord]] = field(default_factory=dict)
    """Last Hanja → the words in which Hangul changes how the Hanja reads: 火김 홧김, 글句 글귀."""
    attested: dict[str, dict[str, str]] = field(default_factory=dict)
    """Word → form → verdict, for the pairs that are valid, or `foreign`, on a source's word."""

    readings: dict[str, str] = field(default_factory=dict)
    """Character → its base syllables, the commonest first."""
    name_costs: dict[str, float] = field(default_factory=dict)
    """Character → how unusual it is in a given name."""
    words: dict[str, KnownWord] = field(default_factory=dict)
    weights: dict[str, float] = field(default_factory=dict)
    """Feature → weight. A feature that is about one character starts with it."""

    def link(self, variants: Iterable[tuple[str, str, str, bool]]) -> None:
        """Fill `folds` and `aliases` from the rows of the variant table."""
        for variant, standard, _, folded in variants:
            (self.folds if folded else self.aliases)[ord(variant)] = standard

    def need(self, text: str) -> None:
        """Make sure that the last four tables cover these characters. A store loads on demand."""

    def syllables(self, char: str) -> str:
        """One character's `readings`, without loading its words."""
        return self.readings.get(char, "")

    def attested_forms(self, word: str) -> dict[str, str]:
        """One word's `attested`, which a store loads when it is first asked for."""
        return self.attested.get(word, {})

    def in_dictionary(self, word: str) -> bool:
        """Whether more than glosses vouch for a word."""
        return word in self.words and self.words[word][1] >= IN_DICTIONARY

    def word_readings(self, word: str) -> list[str]:
        """A known word's readings, the usual one first."""
        return self.words[word][0].split("|") if word in self.words else []

    def unify(self, text: str) -> str:
        """The text with each variant character folded into its standard one."""
        return text.translate(self.folds)

    def spelling(self, word: str) -> str:
        """The spelling under which a word is a candidate."""
        return expand_repeats(word.translate(self.folds))
