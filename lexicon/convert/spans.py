"""Find the spans of Hangul text that may be Sino-Korean words."""

import re
from functools import lru_cache

from msgspec import Struct

from lexicon.convert.boundaries import NOUNS, Part, WrittenWord
from lexicon.convert.candidates.offers import Offer, Offers, filed_form
from lexicon.convert.morphemes import GUESSED, Morpheme
from lexicon.db.store import Store
from lexicon.script.hangul import HANGUL

_WORD = re.compile(f"[{HANGUL}]{{2,}}")
_KNOWN_NOUNS = NOUNS - {GUESSED} | {"MAG", "MAJ"}
# Kiwi's log probability for a word in today's spelling is seldom below this.
_DOUBT, _DOUBT_PER_MORPHEME = -10.0, -1.5

_Fields = tuple[str, float | None, tuple[Offer, ...], str]
"""What a `Span` has after its offsets."""


class Span(Struct, frozen=True, gc=False):
    """A stretch of the text with its candidates. Offsets are code points, the end exclusive."""

    start: int
    end: int
    form: str
    sino_prior: float | None
    candidates: tuple[Offer, ...]
    tags: str
    """Kiwi's tags for it, as `NNG+XSN`. `?` is a guessed noun, and `~` marks a cut morpheme."""


class SpanFinder:
    """Spans follow Kiwi's morphemes, and leave them only where Kiwi is in doubt."""

    def __init__(self, store: Store) -> None:
        self.offers = Offers(store)
        self._in_word = lru_cache(1 << 16)(self._word_spans)

    def find(self, text: str, morphemes: list[Morpheme]) -> list[Span]:
        """The spans of a text in composed Hangul, by start and then end."""
        spans: list[Span] = []
        at, count = 0, len(morphemes)
        for match in _WORD.finditer(text):
            start, end = match.span()
            parts, score, guessed = [], 0.0, False
            while at < count and (morpheme := morphemes[at]).start < end:
                at += 1
                if morpheme.end > start:
                    parts.append((morpheme.start - start, morpheme.end - start, morpheme.tag))
                    score += morpheme.score - _DOUBT_PER_MORPHEME
                    guessed = guessed or morpheme.tag == GUESSED
            doubtful, counted = guessed or score < _DOUBT, text[start - 1 : start].isdigit()
            for first, last, fields in self._in_word(match[0], tuple(parts), doubtful, counted):
                spans.append(Span(start + first, start + last, *fields))
        return spans

    def _word_spans(
        self, text: str, parts: tuple[Part, ...], doubtful: bool, counted: bool
    ) -> list[tuple[int, int, _Fields]]:
        """Each span's start and end in a written word, which is `counted` after a figure."""
        offers = self.offers
        word = WrittenWord(offers, text, parts, doubtful)
        filed = filed_form(text) if counted else text
        found = {}
        for start, end in (*word.aligned(), *word.recovered()):
            look_up = offers.known if start or filed == text else offers.after_a_figure
            if known := look_up(text[start:end]):
                found[start, end] = known
        for start, ends in word.unknown():
            for end in ends:
                tags = word.tags(start, end)
                familiar = tags in ("NNG", "NNP")
                unsure = not _KNOWN_NOUNS.issuperset(tags.split("+"))
                if wide := offers.widened(filed[start : ends[-1]], end - start, familiar, unsure):
                    found[start, end] = wide
        spans = []
        for (start, end), candidates in sorted(found.items()):
            entry = offers.entry(filed[start:end])
            prior = entry.sino_prior if entry else None
            spans.append((start, end, (text[start:end], prior, candidates, word.tags(start, end))))
        return spans
