"""Converting and reading documents, files and folders."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from lexicon.api.opened import as_locations
from lexicon.api.texts import ConvertOptions, ReadOptions, Texts
from lexicon.paths import StrPath
from lexicon.progress import Progress, quiet

if TYPE_CHECKING:
    from lexicon.documents.document import Document
    from lexicon.documents.folders import Opening, Written


class ReadDocumentOptions(ReadOptions, total=False):
    """The keywords of `read_document`."""

    format: str
    scope: str
    first: bool


class ConvertDocumentOptions(ConvertOptions, total=False):
    """The keywords of `convert_document`."""

    format: str
    first: bool


class FileOptions(TypedDict, total=False):
    """The keywords that say how files are opened and written."""

    in_place: bool
    markup: str | None
    encoding: str | None
    columns: str | int | Sequence[str | int]
    progress: Progress


class ReadFileOptions(FileOptions, ReadDocumentOptions):
    """The keywords of `read_files`."""


class ConvertFileOptions(FileOptions, ConvertDocumentOptions):
    """The keywords of `convert_files`."""


class Documents(Texts):
    """Converting and reading documents, files and folders."""

    def read_document(self, document: Document, **options: Unpack[ReadDocumentOptions]) -> bytes:
        """The document's file with its prose in Hangul, as `plain`, `gloss` or `ruby`."""
        return self._document_reader(**options)(document)

    def convert_document(
        self, document: Document, **options: Unpack[ConvertDocumentOptions]
    ) -> bytes:
        """The document's file with its prose as `mixed` script, `gloss` or `ruby`."""
        return self._document_converter(**options)(document)

    def read_files(
        self,
        paths: StrPath | Iterable[StrPath],
        output: StrPath | None = None,
        **options: Unpack[ReadFileOptions],
    ) -> list[Written]:
        """`read_document` for files and folders, written to a file or under a folder."""
        return _rewrite_files(self._document_reader, paths, output, **options)

    def convert_files(
        self,
        paths: StrPath | Iterable[StrPath],
        output: StrPath | None = None,
        **options: Unpack[ConvertFileOptions],
    ) -> list[Written]:
        """`convert_document` for files and folders, written to a file or under a folder."""
        return _rewrite_files(self._document_converter, paths, output, **options)

    def _document_reader(
        self,
        format: str = "plain",
        scope: str = "all",
        first: bool = False,
        **options: Unpack[ReadOptions],
    ) -> Callable[[Document], bytes]:
        from lexicon.documents.read_text import reading_of

        reader = self._prose_reader(**options)

        def read(document: Document) -> bytes:
            if format == "plain" and not reader.glossary:  # only a glossary's readings are longer
                output = reader.text(document.text)
                data = document.overwrite(output, reader.edits)
            else:
                glossing = self._read_glossing(scope, first, document.body_start)
                reading = reading_of(document.text, reader.edits(document.text), glossing)
                output, data = reading.output, document.write(reading, format)
            if unknown := self.unknown(output):
                document.note(f"left as they are, for want of a reading: {' '.join(unknown)}")
            return data

        return read

    def _document_converter(
        self, format: str = "mixed", first: bool = False, **options: Unpack[ConvertOptions]
    ) -> Callable[[Document], bytes]:
        converter = self._converter(options)

        def convert(document: Document) -> bytes:
            glossing = self._glossing(options.get("scope", "words"), first, document.body_start)
            conversion = next(converter.documents([document.text])).narrowed(glossing)
            return document.write(conversion, format)

        return convert


def _rewrite_files(
    new_rewriter: Callable[..., Callable[[Document], bytes]],
    paths: StrPath | Iterable[StrPath],
    output: StrPath | None,
    in_place: bool = False,
    progress: Progress = quiet,
    **options: Any,
) -> list[Written]:
    """The options that do not say how to open a file are the rewriter's."""
    from lexicon.documents.folders import rewrite_files

    opening: Opening = {
        "markup": options.pop("markup", None),
        "encoding": options.pop("encoding", None),
        "columns": options.pop("columns", ()),
    }
    rewrite = new_rewriter(**options)
    return rewrite_files(as_locations(paths), output, in_place, opening, rewrite, progress)
