"""The plain records that every source turns its files into."""

import unicodedata
from typing import NamedTuple

from xxhash import xxh3_64_intdigest

from lexicon.sources.letters import letters_of

SPLITS = ("train", "validation", "test")
_END = 32  # the characters at each end of a passage by which format 1 knows it


class Pair(NamedTuple):
    """A dictionary's claim that a word is spelt so. The build validates it."""

    hanja: str
    hangul: str
    rank: int | None = None
    """The place among the source's spellings of this form, from 1, if the source ranks them."""
    meaning: str | None = None
    pos: str | None = None
    count: int | None = None  # type: ignore[assignment]
    """How often a survey found the word, if the list says."""


class ListedSense(NamedTuple):
    """One meaning of a word. If it has Hanja, it also claims that pair, as a `Pair` does."""

    hanja: str | None
    """`None` for a native word or a loanword."""
    hangul: str
    pos: str | None = None
    level: str | None = None
    """초급, 중급 or 고급."""
    field: str | None = None
    definition: str | None = None
    language: str | None = None
    """Of the definition: `ko` or `en`. If it is not given, the build tells by the script."""
    examples: tuple[str, ...] = ()
    quoted: int = 0
    """How many more examples the source quotes from books. They may be counted but not kept."""
    spelling_of: str | None = None
    """The word's first spelling, if this is another: 布告 for 佈告."""


class Hun(NamedTuple):
    """The name by which a character is told from others of its sound: 技, 기, 재주 기."""

    hanja: str
    hangul: str
    hun: str


class CharacterReading(NamedTuple):
    """A syllable for one character, taken on trust."""

    hanja: str
    hangul: str
    flags: str | None = None
    """Unihan's `kHangul` flags."""


class Link(NamedTuple):
    """A variant relation between two characters."""

    hanja: str
    other: str
    property: str


class CorpusText(NamedTuple):
    """Running text: mixed script to mine, or Hangul with glosses in it."""

    id: str
    text: str
    glossed: bool = False
    joined: bool = False
    """Whether it is a stretch of plain text, which may hold several real documents."""


class LabelledSentence(NamedTuple):
    """A sentence in mixed script, with the reading of each of its Hanja runs."""

    text: str
    """As the source gives it in mixed script. This is its identity."""
    sure: str
    """The text with 〇 for each character whose script is not known."""
    words: list[tuple[str, str]]
    """Each run with its reading."""
    genre: str | None = None


Record = Pair | ListedSense | Hun | CharacterReading | Link | CorpusText | LabelledSentence


def text_key(text: str) -> int:
    """A stable 63-bit hash."""
    return xxh3_64_intdigest(text.strip().encode()) >> 1


def letters_by_line(text: str) -> list[bytes]:
    """What is left of each line when its spacing and its normal form are set aside."""
    return letters_of(text).split(b"\n")


def letters_key(*letters: bytes) -> int:
    """A stable 63-bit hash of these letters in a row."""
    return xxh3_64_intdigest(b"".join(letters)) >> 1


def document_key(text: str) -> int:
    """A document's identity: the hash of its whole text, whatever its spacing and normal form."""
    return letters_key(*letters_by_line(text))


def format_1_document_key(text: str) -> int:
    """The hash of the longest line, by which stores and records of format 1 know a document."""
    return text_key(max(text.split("\n"), key=len))


def passage_key(text: str) -> int | None:
    """A hash of a long passage's two ends, which survives respacing and normalising."""
    head = unicodedata.normalize("NFC", "".join(text[: 4 * _END].split()))[:_END]
    tail = unicodedata.normalize("NFC", "".join(text[-4 * _END :].split()))[-_END:]
    return text_key(f"{head}…{tail}") if len(head) == _END else None


def split_of(key: int) -> str:
    """The split of a document: a tenth are `test`, a twentieth `validation`."""
    bucket = key % 20
    return "test" if bucket < 2 else "validation" if bucket == 2 else "train"
