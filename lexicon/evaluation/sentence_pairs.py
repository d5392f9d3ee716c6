"""Read `parallel` text as gold: whole sentences in both scripts, with their unsure ranges."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePath

from lexicon.errors import SourceError
from lexicon.evaluation.overlay import overlay
from lexicon.evaluation.sentence import Sentence
from lexicon.reading.reader import Reader
from lexicon.script.hanja import ANY_HANJA
from lexicon.sources.catalogue import KINDS
from lexicon.sources.corpora.cleaning import mended
from lexicon.sources.corpora.parallel import sentence_rows, unsure_ranges
from lexicon.sources.io.files import InputFile, Report, naming_errors
from lexicon.sources.io.finding import input_files
from lexicon.sources.records import CorpusText

_DECOMPOSED = re.compile("[ᅡ-ᅵ]")


def sentence_pairs(
    reader: Reader, path: Path, report: Report
) -> Iterator[tuple[CorpusText, Sentence]]:
    """Each row as a document, whose text is the mixed side, and as a labelled sentence."""
    for file in input_files(path, KINDS["parallel"].patterns):
        rows = 0
        with naming_errors(file.name):
            for pair in _pairs(reader, file):
                rows += 1
                yield pair
        if file.report.skipped["malformed"] > rows:
            raise SourceError(
                f"{file.name} does not look like a `parallel` file ({file.report.malformed[0]}). "
                "Mend it, or check that it is the right file and kind."
            )
        report.add(file.report)


def _pairs(reader: Reader, file: InputFile) -> Iterator[tuple[CorpusText, Sentence]]:
    for row in sentence_rows(file):
        if row.hangul is None:
            if ANY_HANJA.search(row.mixed):
                file.malformed(row.line, "expected a mixed-script sentence and its Hangul")
            else:  # a title or a header
                file.skip("no sentence pair")
            continue
        text, mixed = row.hangul, row.mixed
        if _DECOMPOSED.search(text + mixed):
            text, mixed = mended([text, mixed])
        laid = overlay(text, mixed, reader.text)
        if laid.is_another_sentence():
            file.malformed(row.line, "the two sentences do not say the same")
        elif (unsure := unsure_ranges(row.unsure, len(text))) is None:
            file.malformed(row.line, "`unsure` must be a list of [start, end] inside the sentence")
        else:
            name = f"{PurePath(file.name).name}:{row.line}" if row.id is None else str(row.id)
            yield CorpusText(name, row.mixed), Sentence(text, laid.mixed, (*unsure, *laid.reworded))
