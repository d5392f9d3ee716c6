"""Run a converter over gold documents, for its output and for its scorer's ranks."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from lexicon.convert.candidates.offers import Offer
from lexicon.convert.conversion import Conversion
from lexicon.convert.converter import Converter
from lexicon.convert.scorers.question import Question
from lexicon.convert.spans import Span
from lexicon.db.store import Store
from lexicon.evaluation.gold import Labelled
from lexicon.evaluation.sentence import Sentence
from lexicon.evaluation.tally import Counts, Output
from lexicon.reading.reader import Reader

_MILLION = 1_000_000  # counts are whole numbers, so reciprocal ranks are counted in millionths
_UNRIVALLED_SHARE = 0.9  # a spelling with this much of its form's uses has no homophone to speak of

SpansOf = dict[str, list[Span]]
"""The spans of each scored sentence, by its text."""


class _Case(NamedTuple):
    """A question whose right answer is among its candidates."""

    question: Question
    gold: int
    counts: Counts


class System:
    """A converter with its store."""

    def __init__(
        self,
        store: Store,
        reader: Reader,
        converter: Converter,
        spans_many: Callable[[Iterable[str]], Iterable[list[Span]]],
        historical: bool,
    ) -> None:
        self.store, self.reader, self.converter = store, reader, converter
        self._spans_many, self._historical = spans_many, historical
        self.known_candidates = lru_cache(1 << 16)(self._known_candidates)

    def outputs(self, documents: Sequence[Labelled]) -> Iterator[list[Output]]:
        """Each document is converted whole, a sentence a line, since the rest of it counts."""
        texts = ["\n".join(each.text for each in document.sentences) for document in documents]
        for document, conversion in zip(documents, self.converter.documents(texts)):
            yield _by_sentence(document.sentences, conversion)

    def spans(self, documents: Sequence[Labelled]) -> SpansOf:
        """The spans that are offered, whether or not they are converted."""
        texts = list(dict.fromkeys(each.text for whole in documents for each in _scored(whole)))
        return dict(zip(texts, self._spans_many(texts)))

    def has_homophones(self, form: str, hanja: str) -> bool:
        """Whether other spellings take a real share of this form's uses."""
        offers = self.known_candidates(form)
        share = sum(offer.share for offer in offers if offer.hanja == hanja)
        return len(offers) > 1 and share < _UNRIVALLED_SHARE

    def count_ranks(
        self,
        documents: Sequence[Labelled],
        spans: SpansOf,
        hard: Collection[str],
        tallied: Sequence[Counts],
    ) -> None:
        """Add to each document's counts how the scorer ranks the right Hanja."""
        found: list[_Case] = []
        given: list[_Case] = []
        for document, counts in zip(documents, tallied):
            for sentence in _scored(document):
                offered = {(s.start, s.end): s.candidates for s in spans[sentence.text]}
                counts["characters"] += len(sentence.text)
                counts["candidates"] += sum(map(len, offered.values()))
                for start, end in sentence.answers():
                    counts.update(ranked_answers=1, answer_millionths=_MILLION)
                    found += self._case(sentence, start, end, offered.get((start, end), ()), counts)
                    if len(known := self.known_candidates(sentence.text[start:end])) > 1:
                        given += self._case(sentence, start, end, known, counts)
        ranked = list(self._ranks(found + given))  # at once, so that a sentence is analysed once
        for case, rank in ranked[: len(found)]:
            case.counts.update(offered=1, first=rank == 1, top_five=rank <= 5)
            case.counts["reciprocal_millionths"] += _MILLION // rank
        for (question, gold, counts), rank in ranked[len(found) :]:
            form = question.text[question.start : question.end]
            for group in ("ambiguous", "hard") if form in hard else ("ambiguous",):
                counts[group] += 1
                counts[f"{group}_right"] += rank == 1
                counts[f"{group}_frequent"] += _most_frequent(question) == gold

    def _known_candidates(self, form: str) -> tuple[Offer, ...]:
        entry = self.store.entry(form, "historical" if self._historical else "modern")
        return tuple(
            Offer(each.hanja, "lexicon", each.share, each.count - each.glossed, each.glossed)
            for each in (entry.candidates if entry else ())
        )

    def _case(
        self, sentence: Sentence, start: int, end: int, offers: tuple[Offer, ...], counts: Counts
    ) -> list[_Case]:
        spellings = [offer.hanja for offer in offers]
        gold = self.reader.model.unify(sentence.mixed[start:end])
        if gold not in spellings:
            return []
        question = Question(sentence.text, start, end, offers, self._historical)
        return [_Case(question, spellings.index(gold), counts)]

    def _ranks(self, cases: list[_Case]) -> Iterator[tuple[_Case, int]]:
        """Of two equal candidates, the earlier ranks first."""
        for case, answer in zip(cases, self.converter.answers([each.question for each in cases])):
            order = sorted(range(len(answer)), key=answer.__getitem__, reverse=True)
            yield case, order.index(case.gold) + 1


def _scored(document: Labelled) -> Iterator[Sentence]:
    return filter(document.is_scored, document.sentences)


def _most_frequent(question: Question) -> int:
    uses = [
        offer.mined if question.historical else offer.mined + offer.glossed
        for offer in question.candidates
    ]
    return uses.index(max(uses))


def _by_sentence(sentences: list[Sentence], conversion: Conversion) -> list[Output]:
    characters, probabilities = list(conversion.text), [1.0] * len(conversion.text)
    for span in conversion.spans:
        size = span.end - span.start  # a glossary's spelling may be of another length
        characters[span.start : span.end] = span.hanja.ljust(size)[:size]
        probabilities[span.start : span.end] = [span.probability] * size
    starts = accumulate((len(sentence.text) + 1 for sentence in sentences), initial=0)
    places = [slice(start, start + len(each.text)) for start, each in zip(starts, sentences)]
    return [Output("".join(characters[place]), probabilities[place]) for place in places]
