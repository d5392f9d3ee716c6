"""The plain records that every source turns its files into."""

import unicodedata
from typing import NamedTuple

from xxhash import xxh3_64_intdigest

SPLITS = ("train", "validation", "test")
_END = 32


class Pair(NamedTuple):
    """A dictionary's claim that a word is spelt so. The build validates it."""

    hanja: str
    hangul: str
    rank: int | None = None
    """The place among the source's spellings of this form, from 1, if the source ranks them."""
    meaning: str | None = None
    pos: str | None = None


class Gloss(NamedTuple):
    """One use of a word in both scripts. The build validates and counts it."""

    hanja: str
    hangul: str


class Reading(NamedTuple):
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


class Document(NamedTuple):
    """Running text: mixed script to mine, or Hangul with glosses in it."""

    id: str
    text: str
    glossed: bool = False
    joined: bool = False
    """Whether it is a stretch of plain text, which may hold several real documents."""


class Passage(NamedTuple):
    """Text that glosses were taken from, which is therefore no fair test of the store."""

    text: str


Record = Pair | Gloss | Reading | Link | Document | Passage


def text_key(text: str) -> int:
    """A stable 63-bit hash."""
    return xxh3_64_intdigest(text.strip().encode()) >> 1


def document_key(text: str) -> int:
    """A document's identity: the hash of its longest line, which survives a change of format."""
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
