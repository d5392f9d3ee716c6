"""Parts of speech as bit flags, and the endings that make a verb or an adjective of a stem."""

from enum import IntFlag
from functools import cache


class PartOfSpeech(IntFlag):
    """The bits of the store's `parts_of_speech`. Their values are part of its format."""

    NOUN = 1
    PROPER_NOUN = 2
    DEPENDENT_NOUN = 4
    NUMERAL = 8
    PRONOUN = 16
    DETERMINER = 32
    ADVERB = 64
    PREFIX = 128
    SUFFIX = 256
    MAKES_HADA_VERB = 512
    """否認, for 否認하다."""
    MAKES_DOEDA_VERB = 1024
    """發展, for 發展되다."""
    MAKES_ADJECTIVE = 2048
    """有名, for 有名하다; 自由, for 自由롭다."""
    VERB = 4096
    """A whole verb, ending and all: 먹다, 否認하다."""
    ADJECTIVE = 8192
    OTHER = 16384
    """A particle, an ending, an interjection or a phrase."""


ENDINGS = ("하다", "되다", "시키다", "스럽다", "롭다", "스레", "히")
"""What makes a verb, an adjective or an adverb of a stem."""

LEVELS = {"고급": 2, "중급": 3, "초급": 4}
"""The store's `level` of a word that learners meet at each stage. Any other sense gives 1."""

_NAMES = {
    PartOfSpeech.NOUN: ("명사", "noun", "n"),
    PartOfSpeech.PROPER_NOUN: ("고유명사", "name", "propernoun"),
    PartOfSpeech.DEPENDENT_NOUN: ("의존명사", "counter", "classifier"),
    PartOfSpeech.NUMERAL: ("수사", "num", "numeral"),
    PartOfSpeech.PRONOUN: ("대명사", "pron", "pronoun"),
    PartOfSpeech.DETERMINER: ("관형사", "det", "determiner"),
    PartOfSpeech.ADVERB: ("부사", "adv", "adverb"),
    PartOfSpeech.PREFIX: ("접두사", "prefix"),
    PartOfSpeech.SUFFIX: ("접미사", "suffix"),
    PartOfSpeech.VERB: ("동사", "보조동사", "verb", "v"),
    PartOfSpeech.ADJECTIVE: ("형용사", "보조형용사", "adj", "adjective"),
    PartOfSpeech.NOUN | PartOfSpeech.DETERMINER: ("관·명",),
    PartOfSpeech.NUMERAL | PartOfSpeech.DETERMINER: ("수·관",),
}
_FLAGS = {name: flag for flag, names in _NAMES.items() for name in names}


@cache
def part_of_speech(name: str) -> PartOfSpeech:
    """The flag for a source's name of a part of speech, in Korean or English."""
    return _FLAGS.get(name.lower().replace(" ", ""), PartOfSpeech.OTHER)
