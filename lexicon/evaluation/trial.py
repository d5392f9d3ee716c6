"""Run an evaluation over files, with one converter or with two that are compared."""

from collections.abc import Iterable
from itertools import islice, product
from typing import NamedTuple

from lexicon.convert.converter import Converter
from lexicon.db.reader import Store
from lexicon.errors import SourceError
from lexicon.evaluation.gold import checked_splits, labelled, text_files
from lexicon.evaluation.leaks import LeakGuard
from lexicon.evaluation.measures import Evaluation, Tally, summary
from lexicon.reading.reader import Reader

_ADVICE = (
    'Use other text, or build with `holdout = ["validation", "test"]` in the recipe, '
    "train on the train split, and evaluate with --split test."
)


class System(NamedTuple):
    """A converter and its store."""

    store: Store
    reader: Reader
    converter: Converter


def evaluate(systems: list[System], texts: list[str], split: str | None) -> Evaluation:
    """The first system's store reads the text and names the hard words."""
    first = systems[0]
    hard = [word.form for word in first.store.hard_words()]
    tallies = [Tally(system.converter, system.reader.tables, hard) for system in systems]
    fitted = {int(k) for s in systems for k in getattr(s.converter.scorer, "documents", ())}

    def trained_on(keys: Iterable[int]) -> int:
        return sum(key in fitted for key in keys)

    guards = [LeakGuard.of(system.store, _ADVICE) for system in systems]
    guards.append(LeakGuard(trained_on, "The scorer", _ADVICE))
    splits, seen = checked_splits([split] if split else None), set[int]()
    for kind, path in text_files(texts):
        documents = labelled(first.reader, kind, path, splits, seen)
        while batch := list(islice(documents, 100)):
            for guard, document in product(guards, batch):
                guard.check(document)
            for tally in tallies:
                tally.add(batch)
    for guard in guards:
        guard.finish()
    if not any(counts["answers"] for counts in tallies[0].counts):
        raise SourceError(
            f"{', '.join(texts)} has no Hanja to measure against. "
            "Give mixed script as corpus:PATH, and 한글(漢字) text as glosses:PATH."
        )
    return summary(*tallies)
