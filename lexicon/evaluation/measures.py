"""Measure a converter on text whose Hanja are known."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from lexicon.convert.candidates.offers import Offer
from lexicon.convert.converter import Converter
from lexicon.convert.pieces import Piece, analysed, relocated
from lexicon.convert.scorers.question import Question
from lexicon.convert.terms import Terms
from lexicon.evaluation.gold import Labelled, Sentence
from lexicon.reading.model import Tables

MEASURES = {
    "candidate_recall": ("offered", "answers"),
    "recall_at_1": ("first", "answers"),
    "recall_at_5": ("top_five", "answers"),
    "mrr": ("reciprocal", "wholes"),
    "candidates_per_character": ("candidates", "characters"),
    "ambiguous_accuracy": ("ambiguous_right", "ambiguous"),
    "ambiguous_baseline": ("ambiguous_frequent", "ambiguous"),
    "hard_accuracy": ("hard_right", "hard"),
    "hard_baseline": ("hard_frequent", "hard"),
    "precision": ("hits", "runs"),
    "recall": ("hits", "mixed_answers"),
    "f1": ("double_hits", "runs_and_answers"),
    "gloss_recall": ("gloss_hits", "glosses"),
    "wrong_hanja": ("misspelt", "placed"),
    "glossary_use": ("terms_used", "terms"),
}
"""Each measure is one count over another."""
_RESAMPLES = 2000
_WHOLE = 1_000_000  # reciprocal ranks are counted in millionths

Counts = Counter[str]
_Row = tuple[Sentence, bool, Counts]
_Asked = tuple[Sentence, int, int, tuple[Offer, ...], Counts]


class Difference(NamedTuple):
    """The rival's figure, and a 95% interval for the first system's lead over it."""

    rival: float
    low: float
    high: float


class Evaluation(NamedTuple):
    """A measure is left out when the text has nothing for it to measure."""

    documents: int
    answers: int
    measures: dict[str, float]
    errors: list[tuple[str, str, int]]
    """The commonest errors: what the text has, what came out, and how often."""
    differences: dict[str, Difference]


class Tally:
    """One converter's counts, a document at a time."""

    def __init__(self, converter: Converter, tables: Tables, hard: Iterable[str]) -> None:
        self._converter, self._unify, self._hard = converter, tables.unify, frozenset(hard)
        self.counts: list[Counter[str]] = []
        self.errors: Counter[tuple[str, str]] = Counter()

    def add(self, documents: Sequence[Labelled]) -> None:
        """Convert and count some documents."""
        rows = []
        for document in documents:
            self.counts.append(counts := Counts())
            # A sentence with no Hanja at all is not mixed script, and says nothing of its words.
            marked = filter(Sentence.answers, document.sentences)
            rows += [(sentence, document.original.glossed, counts) for sentence in marked]
        stream = iter(rows)
        for batch in analysed(self._converter.finder, (sentence.text for sentence, _, _ in rows)):
            own = list(islice(stream, len(batch)))
            self._count_candidates(batch, own)
            self._count_choices(own)
            conversions = self._converter.batch(batch, [Terms() for _ in batch])
            for piece, done, (sentence, glossed, counts) in zip(batch, conversions, own):
                chars = list(sentence.text)
                for span in done.spans:
                    size = span.end - span.start
                    chars[span.start : span.end] = self._unify(span.hanja).ljust(size)[:size]
                self._count_output(sentence, "".join(chars), glossed, counts)
                used = {(span.start, span.end, span.hanja) for span in done.spans}
                for term in self._converter.glossary.find(piece.text, piece.morphemes):
                    counts["terms"] += 1
                    counts["terms_used"] += any(a <= term[0] and term[1] <= b for a, b, _ in used)

    def _count_candidates(self, batch: list[Piece], rows: list[_Row]) -> None:
        asked = []
        for piece, (sentence, _, counts) in zip(batch, rows):
            spans = relocated(piece.spans, piece.offsets)
            offered = {(span.start, span.end): span.candidates for span in spans}
            counts["characters"] += len(sentence.text)
            counts["candidates"] += sum(map(len, offered.values()))
            for start, end in sentence.answers():
                counts.update(answers=1, wholes=_WHOLE)
                asked.append((sentence, start, end, offered.get((start, end), ()), counts))
        for _, rank, counts in self._ranks(asked):
            counts.update(offered=1, first=rank == 1, top_five=rank <= 5, reciprocal=_WHOLE // rank)

    def _count_choices(self, rows: list[_Row]) -> None:
        """The scorer alone, on the lexicon's candidates for spans that it is given."""
        known = self._converter.finder.offers.known
        asked = [
            (sentence, start, end, offers, counts)
            for sentence, _, counts in rows
            for start, end in sentence.answers()
            if len(offers := known(sentence.text[start:end])) > 1
        ]
        for (question, gold), rank, counts in self._ranks(asked):
            frequent = max(
                question.candidates,
                key=lambda offer: (
                    offer.mined if question.historical else offer.mined + offer.glossed
                ),
            )
            hard = question.text[question.start : question.end] in self._hard
            for name in ("ambiguous", "hard")[: 1 + hard]:
                counts[name] += 1
                counts[f"{name}_right"] += rank == 1
                counts[f"{name}_frequent"] += frequent.hanja == gold

    def _ranks(self, asked: list[_Asked]) -> Iterator[tuple[tuple[Question, str], int, Counts]]:
        """The scorer's rank for the right Hanja, wherever that is among the candidates."""
        historical, cases = self._converter.preset.historical, []
        for sentence, start, end, offers, counts in asked:
            names, gold = [offer.hanja for offer in offers], self._unify(sentence.mixed[start:end])
            if gold in names:
                question = Question(sentence.text, start, end, offers, historical)
                cases.append((question, gold, names.index(gold), counts))
        answers = self._converter.answers([case[0] for case in cases])
        for (question, gold, at, counts), answer in zip(cases, answers):
            ahead = sum((p, -index) > (answer[at], -at) for index, p in enumerate(answer))
            yield (question, gold), ahead + 1, counts

    def _count_output(self, sentence: Sentence, output: str, glossed: bool, counts: Counts) -> None:
        answers, runs = sentence.answers(), Sentence(sentence.text, output).answers()
        mixed = self._unify(sentence.mixed)
        for start, end in answers:
            right = output[start:end] == mixed[start:end]
            if (start, end) in runs:
                counts.update(placed=1, misspelt=not right)
            if glossed:  # a gloss may spell only a part of its word, so the run may be longer
                counts.update(glosses=1, gloss_hits=right)
            else:
                hit = right and (start, end) in runs
                counts.update(mixed_answers=1, hits=hit, double_hits=2 * hit, runs_and_answers=1)
            if not right:
                self.errors[mixed[start:end], output[start:end]] += 1
        if not glossed:
            counts.update(runs=len(runs), runs_and_answers=len(runs))
            self.errors.update(
                (mixed[a:b], output[a:b])
                for a, b in runs
                if (a, b) not in answers and mixed[a:b] != output[a:b]
            )


def summary(tally: Tally, rival: Tally | None = None) -> Evaluation:
    """The measures. A rival is compared by a paired bootstrap over documents."""
    size = len(tally.counts)
    measures, differences = {}, {}
    for name, keys in MEASURES.items():
        tables = [
            np.array([[counts[key] for key in keys] for counts in each.counts], float)
            for each in (tally, rival)
            if each
        ]
        if not all(table[:, 1].sum() for table in tables):
            continue
        figures = [round(float(table[:, 0].sum() / table[:, 1].sum()), 4) for table in tables]
        measures[name] = figures[0]
        if rival:
            random, both = np.random.default_rng(0), np.hstack(tables)
            sums = np.array(
                [both[random.integers(size, size=size)].sum(0) for _ in range(_RESAMPLES)]
            )
            sums = sums[(sums[:, 1] > 0) & (sums[:, 3] > 0)]
            leads = sums[:, 0] / sums[:, 1] - sums[:, 2] / sums[:, 3]
            differences[name] = Difference(
                figures[1], *np.percentile(leads, [2.5, 97.5]).round(4).tolist()
            )
    errors = [(*pair, count) for pair, count in tally.errors.most_common(20)]
    answers = sum(counts["answers"] for counts in tally.counts)
    return Evaluation(size, int(answers), measures, errors, differences)
