"""The records of the files that a concordance searches, documents of any format among them."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from lexicon.documents.markups import EXTENSIONS, UNREADABLE
from lexicon.errors import SourceError
from lexicon.progress import Progress, first_few
from lexicon.sources.catalogue import KINDS, records, text_location
from lexicon.sources.io.files import Report
from lexicon.sources.io.finding import find_files, left_out
from lexicon.sources.records import CorpusText, Record

_PROSE_KINDS = ("corpus", "glosses")
# The kinds themselves read plain text of any size, and know which column of a table is its text.
_MARKED_UP = [name for name, markup in EXTENSIONS.items() if markup not in ("plain", "csv", "tsv")]
_FILES_NAMED = 5


class SearchedFiles:
    """The files of some `KIND:PATH` items. `progress` is told of whatever is not searched."""

    def __init__(self, locations: Iterable[str], encoding: str | None, progress: Progress) -> None:
        self._encoding, self._progress = encoding, progress
        self._files = [file for location in locations for file in self._found(location)]

    def _found(self, location: str) -> list[tuple[str, Path]]:
        kind, path = text_location(location)
        patterns = KINDS[kind].patterns
        extensions = (*EXTENSIONS, *UNREADABLE) if kind in _PROSE_KINDS else ()
        documents = [f"*{extension}" for extension in extensions]
        files = dict.fromkeys(find_files(path, tuple(dict.fromkeys([*patterns, *documents]))))
        if others := [other.name for other in left_out(path, patterns) if other not in files]:
            self._note(f"not searched: {first_few(others, _FILES_NAMED)}.")
        return [(kind, file) for file in files]

    def records(self) -> Iterator[tuple[str, Record]]:
        """Each record with its file's name. Of several files, an unreadable one is only noted."""
        for kind, path in self._files:
            try:
                yield from ((path.name, record) for record in self._records_of(kind, path))
            except SourceError as error:
                if len(self._files) == 1:
                    raise
                self._note(str(error))

    def _records_of(self, kind: str, path: Path) -> Iterator[Record]:
        if kind in _PROSE_KINDS and path.suffix.lower() in (*_MARKED_UP, *UNREADABLE):
            from lexicon.documents.document import Document
            from lexicon.documents.prose import OBJECT

            document = Document.open(path, encoding=self._encoding)
            for note in document.notes:
                self._note(note)
            yield CorpusText(path.name, document.text.replace(OBJECT, "…"), joined=True)
            return
        report = Report()
        yield from records(kind, path, report, {"encoding": self._encoding})
        if skipped := report.skipped["malformed"]:
            self._note(f"skipped {skipped:,} malformed, such as {report.malformed[0]}.")

    def _note(self, text: str) -> None:
        self._progress(f"Note: {text}", None)
