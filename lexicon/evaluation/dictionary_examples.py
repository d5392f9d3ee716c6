"""Read a dictionary's example sentences as gold: each shows its headword in one sense."""

import re
from collections.abc import Iterator
from pathlib import Path

from lexicon.evaluation.sentence import Sentence
from lexicon.reading.reader import Reader
from lexicon.script.hangul import ANY_HANGUL, HANGUL
from lexicon.script.hanja import HANJA, headword
from lexicon.sources.catalogue import records
from lexicon.sources.io.files import Report
from lexicon.sources.records import CorpusText, ListedSense

# The Hanja of a verb end before its ending, which an example inflects: 否認하다, 부인했다.
_STEM = re.compile(f"([{HANJA}]{{2,}})[{HANGUL}]*")


def dictionary_examples(
    reader: Reader, path: Path, report: Report
) -> Iterator[tuple[CorpusText, Sentence]]:
    """Only the headword is labelled, as if it were glossed."""
    for sense in records("nikl", path, report):
        if not isinstance(sense, ListedSense) or not sense.hanja or sense.spelling_of:
            continue
        hanja, hangul = headword(sense.hanja), headword(sense.hangul)
        if not (stem := _STEM.fullmatch(hanja)) or len(hanja) != len(hangul):
            continue
        spelling, form = reader.model.spelling(stem[1]), hangul[: stem.end(1)]
        for example in sense.examples:
            before, found, after = example.partition(form)
            # A second use may be a homophone, and inside another word it may be none at all.
            if not found or form in after or ANY_HANGUL.match(before[-1:]):
                report.skipped["example without one clear headword"] += 1
                continue
            mixed = before + spelling + after
            yield CorpusText(f"{hangul}({hanja})", mixed, glossed=True), Sentence(example, mixed)
