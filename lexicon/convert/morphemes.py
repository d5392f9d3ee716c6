"""Morphemes from Kiwi."""

import os
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from msgspec import Struct

from lexicon.caching import one_at_a_time

GUESSED = "?"
"""The tag of a noun that Kiwi only guessed at."""

_TEXTS_A_CALL = 16  # Kiwi reads only so far ahead of the result that is asked for

# Kiwi's threads do not survive a fork, so each process has its own. None is ever freed:
# freeing the parent's in a child would wait for those threads.
_KIWIS: dict[int, Any] = {}


class Morpheme(Struct, frozen=True, gc=False):
    """Its offsets are in its line."""

    start: int
    end: int
    tag: str
    score: float = 0.0
    """Kiwi's log probability for it."""
    word: str = ""
    """Its dictionary form with its tag: `먹/VV`."""


def kiwi() -> Any:
    """This process's analyser. Loading it takes about a second."""
    pid = os.getpid()
    with one_at_a_time(kiwi):
        if pid not in _KIWIS:
            from kiwipiepy import Kiwi

            workers = max((os.cpu_count() or 1) - 1, 1)  # a core is left for the model
            # The dictionary of multi-word names would hide the boundaries inside them.
            _KIWIS[pid] = Kiwi(workers, load_multi_dict=False, load_typo_dict=False)
    return _KIWIS[pid]


def analyse(texts: Sequence[str]) -> Iterator[list[Morpheme]]:
    """The morphemes of each text. Kiwi's threads start on all of several texts at once."""
    if len(texts) == 1:
        return iter([_morphemes(kiwi().tokenize(texts[0]))])
    starts = range(0, len(texts), _TEXTS_A_CALL)
    calls = [kiwi().tokenize(texts[start : start + _TEXTS_A_CALL]) for start in starts]
    return map(_morphemes, chain.from_iterable(calls))


def _morphemes(tokens: list[Any]) -> list[Morpheme]:
    return [
        Morpheme(
            token.start,
            token.end,
            GUESSED if token.oov else token.tag,
            token.score,
            token.tagged_form,
        )
        for token in tokens
    ]
