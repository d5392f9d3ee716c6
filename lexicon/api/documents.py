"""Converting and reading documents, files and folders."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Unpack

from lexicon.api.opened import as_locations
from lexicon.api.texts import ConvertOptions, ReadOptions, Texts
from lexicon.paths import StrPath
from lexicon.progress import Progress, quiet

if TYPE_CHECKING:
    from lexicon.documents.document import Document
    from lexicon.documents.folders import Opening, Written


class Documents(Texts):
    """Converting and reading documents, files and folders."""

    def read_document(
        self,
        document: Document,
        *,
        format: str = "plain",
        scope: str = "all",
        first: bool = False,
        **options: Unpack[ReadOptions],
    ) -> bytes:
        """The document's file with its prose in Hangul, as `plain`, `gloss` or `ruby`."""
        return self._document_reader(format, scope, first, options)(document)

    def convert_document(
        self,
        document: Document,
        *,
        format: str = "mixed",
        first: bool = False,
        **options: Unpack[ConvertOptions],
    ) -> bytes:
        """The document's file with its prose as `mixed` script, `gloss` or `ruby`."""
        return self._document_converter(format, first, options)(document)

    def read_files(
        self,
        paths: StrPath | Iterable[StrPath],
        output: StrPath | None = None,
        *,
        in_place: bool = False,
        markup: str | None = None,
        encoding: str | None = None,
        columns: str | int | Sequence[str | int] = (),
        progress: Progress = quiet,
        format: str = "plain",
        scope: str = "all",
        first: bool = False,
        **options: Unpack[ReadOptions],
    ) -> list[Written]:
        """`read_document` for files and folders, written to a file or under a folder."""
        from lexicon.documents.folders import rewrite_files

        opening: Opening = {"markup": markup, "encoding": encoding, "columns": columns}
        read = self._document_reader(format, scope, first, options)
        return rewrite_files(as_locations(paths), output, in_place, opening, read, progress)

    def convert_files(
        self,
        paths: StrPath | Iterable[StrPath],
        output: StrPath | None = None,
        *,
        in_place: bool = False,
        markup: str | None = None,
        encoding: str | None = None,
        columns: str | int | Sequence[str | int] = (),
        progress: Progress = quiet,
        format: str = "mixed",
        first: bool = False,
        **options: Unpack[ConvertOptions],
    ) -> list[Written]:
        """`convert_document` for files and folders, written to a file or under a folder."""
        from lexicon.documents.folders import rewrite_files

        opening: Opening = {"markup": markup, "encoding": encoding, "columns": columns}
        convert = self._document_converter(format, first, options)
        return rewrite_files(as_locations(paths), output, in_place, opening, convert, progress)

    def _document_reader(
        self, format: str, scope: str, first: bool, options: ReadOptions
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
        self, format: str, first: bool, options: ConvertOptions
    ) -> Callable[[Document], bytes]:
        converter = self._converter(options)

        def convert(document: Document) -> bytes:
            glossing = self._glossing(options.get("scope", "words"), first, document.body_start)
            conversion = next(converter.documents([document.text])).narrowed(glossing)
            return document.write(conversion, format)

        return convert
