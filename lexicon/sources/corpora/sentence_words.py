"""Pair each run of Hanja in a sentence with its reading in the sentence's Hangul."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache
from itertools import pairwise

import numpy as np

from lexicon.arrays import Flags, Keys, as_text, code_points, first_rows
from lexicon.script.hangul import HANGUL, HANGUL_RUN
from lexicon.script.hanja import ANY_HANJA, HANJA, HANJA_RUN

Words = list[tuple[str, str]]
"""Each run with its reading."""

_NOT_LETTERS = re.compile(r"[\W_]+")
_LONGEST_TO_MEND = 1000  # comparing two wordings takes quadratic time


def words_of(mixed: Sequence[str], hangul: Sequence[str]) -> list[Words]:
    """The words of many sentences, each given in both scripts."""
    found = _exactly_aligned(_normalized(mixed), _normalized(hangul))
    return [words or list(loosely_aligned(mixed[at], hangul[at])) for at, words in enumerate(found)]


def _normalized(texts: Sequence[str]) -> list[str]:
    if unicodedata.is_normalized("NFC", " ".join(texts)):
        return list(texts)
    return [unicodedata.normalize("NFC", text) for text in texts]


def _exactly_aligned(mixed: list[str], hangul: list[str]) -> list[Words]:
    """The words of the sentences whose sides differ only by a syllable for each Hanja.

    Most are so, and comparing them all at once is several times as quick as one by one.
    """
    # Where the lengths differ, the mixed side is compared with itself, and so gives no words.
    hangul = [own if len(own) == len(other) else other for own, other in zip(hangul, mixed)]
    written, said = (code_points(" ".join([*side, ""])) for side in (mixed, hangul))
    sizes = np.array(list(map(len, mixed))) + 1
    starts = first_rows(sizes)
    is_hanja = _members(HANJA).take(written)
    fits = np.where(is_hanja, _members(HANGUL).take(said), written == said)
    is_hanja &= np.logical_and.reduceat(fits, starts).repeat(sizes)
    words = list(zip(_runs(written, is_hanja), _runs(said, is_hanja)))
    run_ends = np.flatnonzero(is_hanja[:-1] & ~is_hanja[1:])
    bounds = [*run_ends.searchsorted(starts).tolist(), len(words)]
    return [words[start:end] for start, end in pairwise(bounds)]


@cache
def _members(ranges: str) -> Flags:
    """For each code point, whether it is in these ranges: `가-힣`."""
    members = np.zeros(0x110000, bool)
    for first, last in re.findall("(.)(?:-(.))?", ranges):
        members[ord(first) : ord(last or first) + 1] = True
    return members


def _runs(codes: Keys, chosen: Flags) -> list[str]:
    return as_text(np.where(chosen, codes, np.uint32(ord(" ")))).split()


def loosely_aligned(mixed: str, hangul: str) -> Iterator[tuple[str, str]]:
    """Spacing and punctuation may differ. Where the wording does, the rest is still used."""
    if not ANY_HANJA.search(mixed):
        return
    mixed, hangul = _normalized([mixed, hangul])
    words, said = _NOT_LETTERS.split(mixed), _NOT_LETTERS.sub("", hangul)
    places = _places_said("".join(words), said)
    offset = 0
    for word in words:
        for run in HANJA_RUN.finditer(word):
            if (start := places.get(offset + run.start())) is not None:
                form = said[start : start + len(run[0])]
                if HANGUL_RUN.fullmatch(form):
                    yield run[0], form
        offset += len(word)


def _places_said(written: str, said: str) -> dict[int, int]:
    """Where each Hanja of one text is read in the other, as far as that can be told."""
    if len(written) == len(said):
        differing = {at: at for at, (own, other) in enumerate(zip(written, said)) if own != other}
        if HANJA_RUN.fullmatch("".join([written[at] for at in differing])):
            return differing
    if len(written) + len(said) > 2 * _LONGEST_TO_MEND:
        return {}
    places: dict[int, int] = {}
    changes = SequenceMatcher(None, written, said, autojunk=False).get_opcodes()
    for change, start, end, said_start, said_end in changes:
        is_all = end - start == len(written)  # then the two have nothing in common
        if change == "replace" and end - start == said_end - said_start and not is_all:
            places.update(zip(range(start, end), range(said_start, said_end)))
    return places
