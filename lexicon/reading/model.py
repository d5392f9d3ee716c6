"""What a lexicon knows about characters and words, as the reader and the validator need it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from lexicon.script.hanja import expand_repeats

Word = tuple[str, int]
"""A known word's readings, the usual one first and parted by `|`, and its standing."""

# A word's standing: how firmly its sources vouch for it.
GLOSSED_ONCE, GLOSSED_OFTEN, IN_DICTIONARY, EVERYDAY, FIXED = range(5)


@dataclass
class Tables:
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
    saisiot: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    """Character → the halves of each mixed word in which it takes 사이시옷: 車 → (汽車, 길)."""

    readings: dict[str, str] = field(default_factory=dict)
    """Character → its base syllables, the commonest first."""
    name_costs: dict[str, float] = field(default_factory=dict)
    """Character → how unusual it is in a given name."""
    words: dict[str, Word] = field(default_factory=dict)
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

    def unify(self, text: str) -> str:
        """The text with each variant character folded into its standard one."""
        return text.translate(self.folds)

    def spelling(self, word: str) -> str:
        """The spelling under which a word is a candidate."""
        return expand_repeats(word.translate(self.folds))
