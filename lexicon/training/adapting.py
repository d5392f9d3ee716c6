"""Adapt the shipped model to a user's records. Only its corrections are fitted further."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lexicon.convert.decoder import decode
from lexicon.convert.lattice_maker import LatticeMaker
from lexicon.convert.lattice_paths import Paths
from lexicon.convert.model.scoring import Model
from lexicon.errors import LexiconError
from lexicon.progress import Progress
from lexicon.training.labelled_lines import (
    UNKNOWN,
    LabelledLattice,
    LabelledLine,
    glossed_line,
    labelled_lattices,
    labelled_line,
)
from lexicon.training.network_fitting import CorrectionFitter, example
from lexicon.training.record_sets import RecordSet

_LINES_A_STEP = 16
_LINES_A_ROUND = 2000  # so many of one era are analysed at a time
_MOST_VALIDATION_LINES = 5000
_HELD_OUT = 20  # one line in so many, where the records have no validation split

_Lines = dict[bool, list[LabelledLine]]
"""Lines by whether they are historical."""


class Training(NamedTuple):
    """The share of the validation words that come out right, with each model."""

    validation_words: int
    shipped_accuracy: float
    accuracy: float
    """Of the model that was saved. It is never the lower of the two."""
    epochs: int
    """After how many epochs that model was taken. 0 means that training did not help."""


def adapt(
    shipped: Model, records: RecordSet, lattice_maker: LatticeMaker, epochs: int, progress: Progress
) -> tuple[Model, Training]:
    """The model that is best on the validation split, which may be the shipped one."""
    train, validation = _split_lines(records)
    train = _in_both_eras(train)
    progress("Measuring the shipped model", None)
    words, shipped_accuracy = _accuracy(shipped, lattice_maker, validation)
    if not words:
        raise LexiconError(f"{records.folder} has no validation words. Export more text.")
    best, result = shipped, Training(words, shipped_accuracy, shipped_accuracy, 0)
    fitter = CorrectionFitter(shipped)
    for epoch in range(epochs):
        for done, labelled in _shuffled(lattice_maker, train, epoch):
            progress("Fitting", (epoch + done) / epochs)
            fitter.step(example(shipped, labelled))
        model = replace(shipped, corrections=fitter.corrections())
        if (accuracy := _accuracy(model, lattice_maker, validation)[1]) >= result.accuracy:
            best, result = model, result._replace(accuracy=accuracy, epochs=epoch + 1)
    documents = np.union1d(shipped.documents, records.keys("train", "validation"))
    return replace(best, documents=documents), result


def _in_both_eras(lines: _Lines) -> _Lines:
    """What a text says of its words holds in the other era, but not what it leaves in Hangul."""
    return {era: lines[era] + [glossed_line(*line) for line in lines[not era]] for era in lines}


def _split_lines(records: RecordSet) -> tuple[_Lines, _Lines]:
    train, validation = _lines(records, "train"), _lines(records, "validation")
    for era, lines in train.items():
        if not records.shards("validation"):
            validation[era] = lines[::_HELD_OUT]
            del lines[::_HELD_OUT]
        validation[era] = validation[era][:: len(validation[era]) // _MOST_VALIDATION_LINES + 1]
    return train, validation


def _lines(records: RecordSet, split: str) -> _Lines:
    lines: _Lines = {False: [], True: []}
    columns = ("text", "mixed", "unsure", "glossed", "historical")
    for text, mixed, unsure, glossed, old in records.sentences(split).select(columns).iter_rows():
        line = glossed_line(text, mixed) if glossed else labelled_line(text, mixed, unsure)
        lines[old].append(line)
    return lines


def _shuffled(
    lattice_maker: LatticeMaker, lines: _Lines, seed: int
) -> Iterator[tuple[float, LabelledLattice]]:
    """All the lines in a random order, each lattice with the share of them that is done."""
    random = np.random.default_rng(seed)
    total, done = sum(map(len, lines.values())), 0
    for era, of_era in lines.items():
        order = random.permutation(len(of_era))
        for start in range(0, len(of_era), _LINES_A_ROUND):
            some = [of_era[at] for at in order[start : start + _LINES_A_ROUND]]
            for labelled in labelled_lattices(lattice_maker, some, era, _LINES_A_STEP):
                yield done / total, labelled
                done += len(labelled.lattice.analysis.lines)


def _accuracy(model: Model, lattice_maker: LatticeMaker, lines: _Lines) -> tuple[int, float]:
    """The written words with Hanja in their label or their output, and the share that agree."""
    words = wrong = 0
    for era, of_era in lines.items():
        for lattice, _, label in labelled_lattices(lattice_maker, of_era, era, _LINES_A_ROUND // 4):
            paths, analysis = Paths(lattice), lattice.analysis
            output = decode(lattice, paths, paths.probabilities(model.scores(lattice))).output
            word_numbers = np.cumsum(~analysis.is_hangul)
            known = analysis.is_hangul & (label != ord(UNKNOWN))
            has_hanja = (label != analysis.codes) | (output != analysis.codes)
            words += len(np.unique(word_numbers[known & has_hanja]))
            wrong += len(np.unique(word_numbers[known & (output != label)]))
    return words, round(1 - wrong / max(words, 1), 4)
