"""Run an evaluation over files, of one system or of two that are compared."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

import msgspec

from lexicon.atomic import replacing
from lexicon.errors import LexiconError, SourceError
from lexicon.evaluation.gold import Labelled, checked_splits, labelled, split_key, text_files
from lexicon.evaluation.leaks import LeakGuard
from lexicon.evaluation.measures import Evaluation, summary
from lexicon.evaluation.predictions import read_predictions
from lexicon.evaluation.sampling import sampled
from lexicon.evaluation.sentence import Range, Sentence
from lexicon.evaluation.system import SpansOf, System
from lexicon.evaluation.tally import Mistake, Output, Tally
from lexicon.evaluation.word_kinds import word_kind
from lexicon.sources.io.files import Report

_STORE_ADVICE = (
    'Use other text, or build with `holdout = ["validation", "test"]` in the recipe, '
    "train on the train split, and evaluate with --split test."
)
_SCORER_ADVICE = (
    "`train` learns from the train split and chooses its epoch on the validation split. So measure "
    "with --split test, on the files that the records came from, or use other text."
)
_BATCH = 200_000  # characters


class Trial(NamedTuple):
    """What to measure on, and what to write beside the figures."""

    texts: Sequence[str]
    split: str | None = None
    sample: int | None = None
    scope: str = "words"
    glossary: Mapping[str, str] | None = None
    predictions: Path | None = None
    errors: Path | None = None
    sentences: Path | None = None


def evaluate(systems: Sequence[System], trial: Trial) -> Evaluation:
    """Predictions are the first system, and then the converter is their rival."""
    if trial.predictions and len(systems) > 1:
        raise LexiconError(
            "Predictions are compared with the converter that --scorer and --db name. "
            "Leave out the rival."
        )
    if trial.sample is not None and trial.sample < 1:
        raise LexiconError("A sample needs at least 1 sentence.")
    report = Report()
    with ExitStack() as stack:
        documents: Iterable[Labelled] = _unseen_documents(systems, trial, report)
        if trial.sample:
            documents = sampled(documents, trial.sample)
        if trial.sentences:
            documents = _listed(documents, _new_file(stack, trial.sentences))
        on_mistake = None
        if trial.errors:
            on_mistake = partial(_write_mistake, _new_file(stack, trial.errors))
        tallies = _tallies(systems, trial, documents, on_mistake)
        if not any(counts["answers"] or counts["words"] for counts in tallies[0].counts):
            raise SourceError(
                f"{', '.join(trial.texts)} has no Hanja to measure against. Give mixed script as "
                "corpus:PATH, sentence pairs as parallel:PATH, and 한글(漢字) text as glosses:PATH."
            )
    return summary(*tallies)._replace(skipped=dict(report.skipped), malformed=report.malformed)


def evaluate_documents(
    systems: Sequence[System], documents: Iterable[Labelled], scope: str = "words"
) -> Evaluation:
    """Measure on documents that the caller has chosen. Nothing guards against a leak."""
    return summary(*_tallies(systems, Trial((), scope=scope), documents, None))


def _unseen_documents(
    systems: Sequence[System], trial: Trial, report: Report
) -> Iterator[Labelled]:
    """The first system's store reads the text."""
    stores = dict.fromkeys(each.store for each in systems)
    guards = [LeakGuard.of_store(store, _STORE_ADVICE) for store in stores]
    guards += [
        LeakGuard.of_scorer(each.converter.fitted_documents, _SCORER_ADVICE) for each in systems
    ]
    splits, seen = checked_splits([trial.split] if trial.split else None), set[int]()
    reader, split_by = systems[0].reader, split_key(systems[0].store)
    for kind, path in text_files(trial.texts, report=report):
        for document in labelled(reader, kind, path, splits, seen, report, split_by):
            for guard in guards:
                guard.check(document.original)
            yield document
        for guard in guards:
            guard.finish()


def _tallies(
    systems: Sequence[System],
    trial: Trial,
    documents: Iterable[Labelled],
    on_mistake: Callable[[Mistake], None] | None,
) -> list[Tally]:
    """The first system's store names the hard words and the kinds of word."""
    first = systems[0]
    hard = {word.form for word in first.store.hard_words()}
    new_tally = partial(Tally, first.reader.model.unify, trial.scope, trial.glossary)
    tallies = [new_tally(on_mistake)]
    if len(systems) > 1 or trial.predictions:
        tallies.append(new_tally())
    predicted: Iterator[list[Output]] = iter(())
    if trial.predictions:
        documents = list(documents)
        predicted = iter(_predicted(first, trial.texts, trial.predictions, documents))
    for batch in _batches(documents):
        spans = first.spans(batch)
        kind_of = partial(_word_kind, first, spans)
        for document, outputs in zip(batch, predicted):
            tallies[0].add(document, outputs, kind_of)
        for system, tally in zip(systems, tallies[-len(systems) :]):
            counts = [tally.add(*pair, kind_of) for pair in zip(batch, system.outputs(batch))]
            if not trial.predictions:  # which have no ranks to compare
                own = spans if system is first else system.spans(batch)
                system.count_ranks(batch, own, hard, counts)
    return tallies


def _predicted(
    system: System, texts: Sequence[str], path: Path, documents: Sequence[Labelled]
) -> list[list[Output]]:
    def everything() -> list[Labelled]:
        return [each for file in text_files(texts) for each in labelled(system.reader, *file)]

    return read_predictions(path, documents, everything, system.reader.text)


def _word_kind(system: System, spans: SpansOf, gold: Sentence, word: Range) -> str:
    names = [(span.start, span.end) for span in spans[gold.text] if span.tags == "NNP"]
    return word_kind(gold, word, names, system.has_homophones)


def _batches(documents: Iterable[Labelled]) -> Iterator[list[Labelled]]:
    batch, size = [], 0
    for document in documents:
        batch.append(document)
        size += len(document.original.text)
        if size >= _BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _new_file(stack: ExitStack, path: Path) -> IO[bytes]:
    return stack.enter_context(stack.enter_context(replacing(path)).open("wb"))


def _listed(documents: Iterable[Labelled], file: IO[bytes]) -> Iterator[Labelled]:
    for document in documents:
        for sentence in document.sentences:
            file.write(" ".join(sentence.text.splitlines()).encode() + b"\n")
        yield document


def _write_mistake(file: IO[bytes], mistake: Mistake) -> None:
    file.write(msgspec.json.encode(mistake._asdict()) + b"\n")
