"""Any text, JSON Lines or XML that has 한글(漢字) in it."""

from collections.abc import Iterator
from typing import Any

from lexicon.sources.corpora import corpus, wikipedia
from lexicon.sources.io.files import InputFile
from lexicon.sources.io.markup import text_lines
from lexicon.sources.records import Document


def read(file: InputFile) -> Iterator[Document]:
    """In JSON Lines the `text` field is read, or every string if there is none."""
    opening = file.opening()
    documents: Iterator[Document]
    if opening.startswith(("<doc ", "<mediawiki")):
        documents = wikipedia.read(file)
    elif file.suffix == ".xml" or opening.startswith("<?xml"):
        documents = corpus.gather(file, enumerate(text_lines(file), 1))
    elif file.is_json_lines():
        documents = (
            Document(str(record.get("id", number)), "\n".join(_strings(record.get("text", record))))
            for number, record in file.json_lines(dict[str, Any])
        )
    else:
        documents = corpus.gather(file, file.lines())
    return (document._replace(glossed=True) for document in documents)


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)
