"""Any text, records or XML that has 한글(漢字) in it."""

from collections.abc import Iterator

from lexicon.sources.corpora import corpus, text_fields, wikipedia
from lexicon.sources.io.files import InputFile
from lexicon.sources.io.sheets import SPREADSHEETS
from lexicon.sources.io.streaming import text_lines
from lexicon.sources.records import CorpusText


def read(file: InputFile) -> Iterator[CorpusText]:
    """Of a record the text field is read, or every string if there is none."""
    corpus.refuse_formatted(file)
    opening = "" if file.suffix in (".parquet", *SPREADSHEETS) else file.opening
    if opening.startswith(("<doc ", "<mediawiki")):
        documents = wikipedia.read(file)
    elif file.suffix == ".xml" or opening.startswith("<?xml"):
        documents = corpus.gather(file, enumerate(text_lines(file), 1))
    elif text_fields.has_fields(file):
        documents = text_fields.documents(file, any_field=True)
    else:
        documents = corpus.gather(file, file.lines())
    return (document._replace(glossed=True) for document in documents)
