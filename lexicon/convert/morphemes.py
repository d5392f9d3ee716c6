"""Morphemes from Kiwi."""

import os
import threading
from collections.abc import Iterator, Sequence
from typing import Any

Morpheme = tuple[int, int, str, float, str]
"""Start, end, tag, log probability, and the morpheme with its tag, as `먹/VV`."""

GUESSED = "?"
"""The tag of a noun that Kiwi only guessed at."""

# Kiwi's threads do not survive a fork, so each process has its own. None is ever freed:
# freeing the parent's in a child would wait for those threads.
_KIWIS: dict[int, Any] = {}
_LOADING: dict[int, threading.Lock] = {}


def kiwi() -> Any:
    """This process's analyser. Loading it takes about a second."""
    pid = os.getpid()
    with _LOADING.setdefault(pid, threading.Lock()):
        if pid not in _KIWIS:
            from kiwipiepy import Kiwi

            # The dictionary of multi-word names would hide the boundaries inside them.
            _KIWIS[pid] = Kiwi(load_multi_dict=False, load_typo_dict=False)
    return _KIWIS[pid]


def analyse(texts: Sequence[str]) -> Iterator[list[Morpheme]]:
    """The morphemes of each text. Several texts are analysed on all cores."""
    analyses = kiwi().tokenize(texts) if len(texts) > 1 else map(kiwi().tokenize, texts)
    for tokens in analyses:
        yield [
            (
                token.start,
                token.end,
                GUESSED if token.oov else token.tag,
                token.score,
                token.tagged_form,
            )
            for token in tokens
        ]
