"""The Open Korean Historical Corpus: its periodicals are mined and its literature gives glosses."""

from collections.abc import Iterator

import msgspec

from lexicon.sources.io.files import InputFile
from lexicon.sources.records import CorpusText

_MINED = ("newslibrary", "news_archive", "magazine")
_GLOSSED = ("gongu",)
_FOREIGN = {"Classical Chinese": "classical", "Hanmun": "classical", "Japanese": "japanese"}


class _Record(msgspec.Struct, gc=False):
    id: str
    text: str  # `content` repeats the title, and would count it twice
    language: str | None
    year: int | None = None
    corpus: str | None = None


def read(file: InputFile) -> Iterator[CorpusText]:
    """A record's sub-corpus is the part of its id before the colon, or its `corpus` label."""
    chosen = file.options.get("corpora") or (*_MINED, *_GLOSSED)
    years = file.options.get("years")
    for _, record in file.json_lines(_Record):
        part = record.id.partition(":")[0]
        if part not in chosen and record.corpus not in chosen:
            file.skip("other sub-corpus")
        elif "[TEXT REMOVED DUE TO COPYRIGHT]" in record.text:
            file.skip("redacted")
        elif years and not (record.year and years[0] <= record.year <= years[1]):
            file.skip("other year")
        elif record.language in _FOREIGN:
            file.skip(_FOREIGN[record.language])
        else:
            yield CorpusText(record.id, record.text, part in _GLOSSED)
