"""Convert Hangul to mixed script: find spans, gate them, score them and choose among them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import starmap
from math import log

from lexicon.collector import paused
from lexicon.convert.conversion import Choice, Conversion, Option
from lexicon.convert.gate import Gate
from lexicon.convert.morphemes import Morpheme
from lexicon.convert.pieces import Piece, analysed, batched, by_text, composed, pieces, relocated
from lexicon.convert.presets import Preset
from lexicon.convert.scorers.question import Question, Scorer
from lexicon.convert.selection import COMPLETING, Scored, choose
from lexicon.convert.spans import Span, SpanFinder
from lexicon.convert.terms import Terms, glosses_in, spaced, term_key
from lexicon.errors import LexiconError
from lexicon.reading.model import Tables

LOOKAHEAD = 1_000_000
"""Characters that are searched for glosses before any of them is converted."""


# Converting a part of a link, a mail address or a file's name would break it.
_EXTENSION = r"\.(?i:hwpx?|docx?|xlsx?|pptx?|pdf|txt|csv|zip|jpe?g|png|html?|mp[34])(?![A-Za-z])"
_MARK = re.compile(rf"://|www\.|@|{_EXTENSION}")
_ADDRESS = re.compile(rf"(?:://|www\.)[^\s)>\]]+|(?<!\S)\S+?(?:@\w+\.[\w.]+|{_EXTENSION})")

_Settled = tuple[int, int, Choice | None]
"""A stretch that no scored span may touch, with its conversion if it has one."""


class Converter:
    """One way of converting. It keeps nothing from one document to the next."""

    def __init__(
        self,
        finder: SpanFinder,
        tables: Tables,
        gate: Gate,
        scorer: Scorer,
        preset: Preset,
        glossary: Mapping[str, str] | None = None,
    ) -> None:
        self.finder, self.scorer, self.preset = finder, scorer, preset
        self._tables, self.gate, self.glossary = tables, gate, Terms(glossary)

    @property
    def fitted_documents(self) -> set[int]:
        """The keys of the documents that its models were fitted to."""
        return {int(key) for key in getattr(self.scorer, "documents", ())}

    def document(self, blocks: Iterable[str], look_ahead: bool) -> Iterator[Conversion]:
        """Convert one document piece by piece. A gloss holds for every use of its word."""
        glosses = Terms()
        for block in batched(pieces(blocks), LOOKAHEAD if look_ahead else 1):
            for text in block:
                self._learn(glosses, text)
            for batch in analysed(self.finder, block):
                yield from self.batch(batch, [glosses] * len(batch))

    def documents(self, texts: Iterable[str]) -> Iterator[Conversion]:
        """Convert many texts, each a document of its own."""
        for block in batched(texts, LOOKAHEAD):
            yield from starmap(Conversion, self._block(block))

    def _block(self, texts: list[str]) -> Iterator[tuple[str, list[Choice]]]:
        glosses = [Terms() for _ in texts]
        for own, text in zip(glosses, texts):
            self._learn(own, text)

        def work(batch: list[Piece], owners: list[int]) -> list[list[Choice]]:
            return [done.spans for done in self.batch(batch, [glosses[at] for at in owners])]

        return by_text(self.finder, texts, work)

    def _learn(self, glosses: Terms, piece: str) -> None:
        """Before its first gloss, a word is spelt as that gloss will spell it."""
        for _, _, form, hanja in glosses_in(self._tables, composed(piece)[0]):
            if hanja and form not in glosses.spellings:
                glosses.add(form, hanja)

    @paused()
    def batch(self, batch: list[Piece], glosses: list[Terms]) -> list[Conversion]:
        """Convert analysed pieces, each with its document's glosses, in one call of the scorer."""
        tau, historical = self.preset.tau, self.preset.historical
        settled = [self._settled(p.text, p.morphemes, own) for p, own in zip(batch, glosses)]
        gated = list(map(self._gated, batch, settled))
        questions = [
            Question(
                piece.text,
                span.start,
                span.end,
                span.candidates,
                historical,
                tuple(log(offer.share + 1e-9) for offer in span.candidates),
            )
            for piece, spans in zip(batch, gated)
            for span, _ in spans
        ]
        answers = iter(self.answers(questions))
        conversions = []
        for piece, fixed, spans in zip(batch, settled, gated):
            choices = choose([Scored(span, chance, next(answers)) for span, chance in spans], tau)
            if fixed:
                choices += [choice for _, _, choice in fixed if choice]
                choices.sort(key=lambda choice: choice.start)
            conversions.append(Conversion(piece.original, relocated(choices, piece.offsets)))
        return conversions

    def _gated(self, piece: Piece, settled: list[_Settled]) -> list[tuple[Span, float]]:
        """The spans that are worth scoring, each with the gate's probability."""
        text, gate, (least_prior, tau, _) = piece.text, self.gate, self.preset
        taken = {at for start, end, _ in settled for at in range(start, end)}
        spans = piece.spans
        return [
            (span, chance)
            for span, chance in zip(spans, gate.probabilities(text, spans))
            if chance > tau * COMPLETING
            and not gate.shuts_out(text, span, least_prior)
            and (not taken or taken.isdisjoint(range(span.start, span.end)))
        ]

    def answers(self, questions: list[Question]) -> list[list[float]]:
        """The scorer's answers, checked, since the scorer may be the user's own."""
        answers = [[*map(float, a)] for a in self.scorer.score(questions)] if questions else []
        if list(map(len, answers)) != [len(question.candidates) for question in questions]:
            raise LexiconError("A scorer must give one probability for each candidate.")
        if not all(min(answer) >= 0 and sum(answer) <= 1.01 for answer in answers):
            raise LexiconError("A scorer's probabilities must be 0 or more, and sum to at most 1.")
        return answers

    def _settled(self, text: str, morphemes: list[Morpheme], glosses: Terms) -> list[_Settled]:
        """The glosses themselves, then the glossary's terms, then words as last glossed."""
        own = list(glosses_in(self._tables, text))
        spelt = [(start, form, hanja) for start, _, form, hanja in own if hanja]
        uses = [(*use, "glossary") for use in self.glossary.find(text, morphemes)]
        for start, end, hanja in glosses.find(text, morphemes):
            since = [x for at, form, x in spelt if at < start and form == term_key(text[start:end])]
            uses.append((start, end, since[-1] if since else hanja, "gloss"))
        for _, form, hanja in spelt:
            glosses.add(form, hanja)
        settled: list[_Settled] = [(start, end, None) for start, end, _, _ in own]
        if _MARK.search(text):
            settled += [(*address.span(), None) for address in _ADDRESS.finditer(text)]
        for start, end, hanja, origin in uses:
            if all(end <= a or b <= start for a, b, _ in settled):
                form, options = text[start:end], (Option(hanja, 1.0, origin),)
                entry = self.finder.offers.entry(form)
                prior = entry.sino_prior if entry else None
                choice = Choice(start, end, form, spaced(form, hanja), 1.0, prior, options)
                settled.append((start, end, choice if hanja != form else None))
        return settled
