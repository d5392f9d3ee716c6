"""Count one system's output against the gold. Nothing here runs a converter."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from lexicon.evaluation.gold import Labelled
from lexicon.evaluation.sentence import Range, Sentence
from lexicon.evaluation.words import DOUBT, judge_words
from lexicon.rules import stems
from lexicon.script.hangul import HANGUL_RUN

Counts = Counter[str]
WordKind = Callable[[Sentence, Range], str]


class Output(NamedTuple):
    """What a system made of a sentence."""

    mixed: str
    """Character for character."""
    probabilities: Sequence[float] | None = None
    """For each character, that of the span that converted it, or else 1."""

    def probability(self, start: int, end: int) -> float | None:
        """The least in a range that was converted, if the system gives any."""
        return min(self.probabilities[start:end]) if self.probabilities else None


class Mistake(NamedTuple):
    """An error in its sentence."""

    document: str
    error: str
    """`wrong` if it was given a wrong Hanja, and `missed` if it only lacks some."""
    kind: str
    gold: str
    output: str
    probability: float | None
    start: int
    end: int
    sentence: str


class Tally:
    """One system's counts, kept by document so that documents can be resampled."""

    def __init__(
        self,
        unify: Callable[[str], str],
        scope: str = "words",
        glossary: Mapping[str, str] | None = None,
        on_mistake: Callable[[Mistake], None] | None = None,
    ) -> None:
        self._unify, self._scope, self._on_mistake = unify, scope, on_mistake
        self._glossary = {form: unify(hanja) for form, hanja in (glossary or {}).items()}
        self.counts: list[Counts] = []
        self.kinds: dict[str, Counts] = {}
        self.errors: Counter[tuple[str, str]] = Counter()

    def add(self, document: Labelled, outputs: Sequence[Output], kind_of: WordKind) -> Counts:
        """Count a document, given an output for each sentence. Variants are forgiven."""
        counts = Counts()
        self.counts.append(counts)
        for sentence, given in zip(document.sentences, outputs, strict=True):
            if not document.is_scored(sentence):
                continue
            gold = sentence._replace(mixed=self._unify(sentence.mixed))
            output = given._replace(mixed=self._unify(given.mixed))
            errors = _count_runs(gold, output.mixed, document.original.glossed, counts)
            if document.complete:
                errors = self._count_words(gold, output, kind_of, counts)
            if self._glossary:
                self._count_terms(gold, output.mixed, counts)
            for start, end in errors:
                self.errors[gold.mixed[start:end], output.mixed[start:end]] += 1
                if self._on_mistake:
                    kind = kind_of(gold, (start, end))
                    self._on_mistake(_mistake(document, gold, output, (start, end), kind))
        return counts

    def _count_words(
        self, gold: Sentence, output: Output, kind_of: WordKind, counts: Counts
    ) -> list[Range]:
        errors = []
        for word in judge_words(gold, output.mixed, self._scope):
            place = word.start, word.end
            found = {
                "words": 1,
                "converted_words": word.converted,
                "wrong_words": word.wrong,
                "expected_words": word.expected,
                "right_words": word.right,
                "missed_words": word.missed,
            }
            counts.update(found)
            self.kinds.setdefault(kind_of(gold, place), Counts()).update(found)
            if word.converted and (probability := output.probability(*place)) is not None:
                doubtful = probability < DOUBT
                counts.update(rated_words=1, doubtful_words=doubtful)
                counts.update(rated_errors=word.wrong, doubtful_errors=word.wrong and doubtful)
            if word.wrong or word.missed:
                errors.append(place)
        return errors

    def _count_terms(self, gold: Sentence, output: str, counts: Counts) -> None:
        """A term is used where it is a word's stem, or where the gold spells it as listed."""
        uses = {
            (start, end)
            for start, end in gold.answers()
            if self._glossary.get(gold.text[start:end]) == gold.mixed[start:end]
        }
        for word in HANGUL_RUN.finditer(gold.text):
            if term := next((stem for stem in stems(word[0]) if stem in self._glossary), None):
                uses.add((word.start(), word.start() + len(term)))
        for start, end in uses:
            spelling = self._glossary[gold.text[start:end]]
            counts.update(terms=1, terms_used=output[start:end] == spelling)


def _count_runs(gold: Sentence, output: str, glossed: bool, counts: Counts) -> list[Range]:
    """Count the runs of two or more Hanja, and return those in error."""
    answers, runs = gold.answers(), gold._replace(mixed=output).answers()
    counts["answers"] += len(answers)
    for start, end in answers:
        right, placed = output[start:end] == gold.mixed[start:end], (start, end) in runs
        if placed:
            counts.update(placed=1, misspelt=not right)
        if glossed:  # a gloss may spell only a part of its word, so the run may be longer
            counts.update(glosses=1, gloss_hits=right)
        else:
            hit = right and placed
            counts.update(mixed_answers=1, hits=hit, double_hits=2 * hit, runs_and_answers=1)
    if not glossed:
        counts.update(runs=len(runs), runs_and_answers=len(runs))
    judged = answers if glossed else sorted({*answers, *runs})
    return [(start, end) for start, end in judged if output[start:end] != gold.mixed[start:end]]


def _mistake(
    document: Labelled, gold: Sentence, output: Output, place: Range, kind: str
) -> Mistake:
    start, end = place
    form, right, given = (text[start:end] for text in (gold.text, gold.mixed, output.mixed))
    wrong = any(character not in allowed for character, *allowed in zip(given, form, right))
    return Mistake(
        document.original.id,
        "wrong" if wrong else "missed",
        kind,
        right,
        given,
        output.probability(start, end) if given != form else None,
        start,
        end,
        gold.text,
    )
