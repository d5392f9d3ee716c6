"""Mixed-script text, as plain text or as JSON Lines with a `text` field."""

from collections.abc import Iterable, Iterator
from pathlib import PurePath

import msgspec

from lexicon.sources.files import InputFile
from lexicon.sources.records import Document

_DOCUMENT_SIZE = 50_000


class _Record(msgspec.Struct):
    text: str
    id: str | int | None = None


def read(file: InputFile) -> Iterator[Document]:
    """A JSON record is one document. Plain text is cut into documents at line ends."""
    name = PurePath(file.name).name
    if file.suffix in (".jsonl", ".ndjson", ".json") or file.opening().startswith('{"'):
        for number, record in file.json_lines(_Record):
            yield Document(f"{name}:{number}" if record.id is None else str(record.id), record.text)
    else:
        yield from gather(file, file.lines())


def gather(file: InputFile, lines: Iterable[tuple[int, str]]) -> Iterator[Document]:
    """Join numbered lines into documents of about 50,000 characters, without the blank ones."""
    name = PurePath(file.name).name
    held: list[str] = []
    first = size = 0
    for number, line in lines:
        if "\0" in line:
            raise file.error("it is not a text file")
        if line := line.strip():
            first = first or number
            held.append(line)
            size += len(line)
        if size >= _DOCUMENT_SIZE:
            file.report.read += 1
            yield Document(f"{name}:{first}", "\n".join(held), joined=True)
            held, first, size = [], 0, 0
    if held:
        file.report.read += 1
        yield Document(f"{name}:{first}", "\n".join(held), joined=True)
