"""Where `read` and `convert` take their text from, and where they put the result."""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from lexicon.cli import options
from lexicon.cli.streams import chosen_encoding, document, note, progress, sentence
from lexicon.documents.markups import MARKUPS, PACKAGES
from lexicon.errors import SourceError
from lexicon.progress import first_few

if TYPE_CHECKING:
    from lexicon.documents.document import Document
    from lexicon.documents.folders import Opening, Written

WRITTEN_AS = {"mixed": "output", "gloss": "glossed", "ruby": "ruby"}
"""For each `--format`, the property of a result that writes it."""

_MOST_NAMED = 10


class Job(NamedTuple):
    """The input and the output that were asked for."""

    words: tuple[str, ...]
    files: tuple[str, ...]
    output: str | None
    in_place: bool
    opening: "Opening"

    @property
    def is_stream(self) -> bool:
        """Whether plain text goes to standard output as it arrives."""
        return not (self.files or self.output) and self.opening["markup"] in (None, "plain")

    @property
    def typed(self) -> bool:
        """Whether someone at a terminal waits for each line's answer."""
        return self.is_stream and not self.words and sys.stdin.isatty()

    def stream(self) -> Iterable[str]:
        """The arguments, or standard input."""
        return document(self.words)

    def prose(self) -> Iterator[tuple[dict[str, str], Iterable[str]]]:
        """Each document's lines of prose, with the keys that name it in JSON."""
        self.refuse_output("JSON")
        if self.is_stream:
            yield {}, self.stream()
            return
        for one in self.documents():
            yield {"file": one.name} if self.files else {}, [f"{line}\n" for line in one.blocks]

    def refuse_output(self, what: str) -> None:
        """-o and --in-place write only documents."""
        if self.output or self.in_place:
            raise click.UsageError(f"{what} goes to standard output. To keep it, write: > FILE")

    def documents(self) -> "Iterator[Document]":
        """Each document, after which its notes are told."""
        for one in self._opened():
            yield one
            _tell(one.notes)

    def rewrite(
        self,
        of_document: Callable[..., bytes],
        of_files: "Callable[..., list[Written]]",
        **settings: Any,
    ) -> None:
        """Rewrite the files, or else the one document, with these methods of a `Lexicon`."""
        from lexicon.documents.folders import write_file

        if self.files and (self.output or self.in_place):
            with progress() as show:
                settings |= {"in_place": self.in_place, "progress": show, **self.opening}
                results = of_files(self.files, self.output, **settings)
            _report(results)
            return
        if len(self.files) > 1 or any(Path(file).is_dir() for file in self.files):
            raise click.UsageError("Say where the documents go: -o FOLDER, or --in-place.")
        (one,) = self._opened()
        if one.markup in PACKAGES and not self.output and sys.stdout.isatty():
            raise click.UsageError("Say where the document goes: -o FILE, or --in-place.")
        data = of_document(one, **settings)
        if self.output:
            write_file(Path(self.output), data)
        else:
            sys.stdout.buffer.write(data)
        _tell(one.notes)

    def _opened(self) -> "Iterator[Document]":
        """A file that cannot be read is reported after the others have been given."""
        from lexicon.documents.document import LARGEST, Document
        from lexicon.documents.folders import find_documents

        if self.files:
            found = find_documents(self.files, self.opening)
            _tell_passed_over([file.path for file in found if not file.wanted])
            errors = []
            for path in (file.path for file in found if file.wanted):
                try:
                    yield Document.open(path, **self.opening)
                except SourceError as error:
                    errors.append(str(error))
            if errors:
                raise SourceError("\n".join(errors))
        elif self.words:
            data = f"{sentence(self.words)[0]}\n".encode(errors="surrogateescape")
            yield Document(data, "the text", **self.opening | {"encoding": "utf-8"})
        else:
            yield Document(sys.stdin.buffer.read(LARGEST + 1), "standard input", **self.opening)


def _tell(notes: Iterable[str]) -> None:
    for text in notes:
        note(f"Note: {text}")


def _tell_passed_over(paths: list[Path]) -> None:
    if paths:
        names = first_few(list(map(str, paths)), _MOST_NAMED)
        has_tables = any(path.suffix.lower() in (".csv", ".tsv") for path in paths)
        advice = " A table is read only with --column." if has_tables else ""
        note(f"Passed over: {names}.{advice}")


def _report(results: "list[Written]") -> None:
    _tell(text for result in results for text in result.notes)
    _tell_passed_over([result.source for result in results if not (result.output or result.error)])
    outputs = [result.output for result in results if result.output]
    note(f"Wrote {outputs[0]}." if len(outputs) == 1 else f"Wrote {len(outputs)} documents.")
    if errors := [result.error for result in results if result.error]:
        raise click.ClickException("\n".join(errors))


def document_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command its input and output options, as one `Job`."""

    @click.argument("text", nargs=-1)
    @click.option(
        "--file",
        "files",
        metavar="PATH...",
        multiple=True,
        help="Documents or folders: text, HTML, Markdown, DOCX, HWPX, SRT, WebVTT, CSV or TSV.",
    )
    @click.option("-o", "--output", metavar="PATH", help="The file or folder to write to.")
    @click.option("--in-place", is_flag=True, help="Write each file over itself.")
    @click.option(
        "--markup",
        type=click.Choice(MARKUPS, case_sensitive=False),
        help="The format of standard input, or of a file whatever its extension.",
    )
    @click.option(
        "--column",
        "columns",
        metavar="NAME",
        multiple=True,
        help="A column of prose in CSV or TSV, by name or number. May be repeated.",
    )
    @options.stream_query
    @wraps(command)
    def with_job(
        text: tuple[str, ...],
        files: tuple[str, ...],
        output: str | None,
        in_place: bool,
        markup: str | None,
        columns: tuple[str, ...],
        **others: Any,
    ) -> None:
        if in_place and not files:
            raise click.UsageError("--in-place needs --file.")
        if columns and not files and markup not in ("csv", "tsv"):
            raise click.UsageError("--column needs --file, or --markup csv or tsv.")
        # click gives an option one value, so the further paths of --file arrive as arguments.
        words, files = ((), (*files, *text)) if files else (text, ())
        sentence(words)
        opening: Opening = {"markup": markup, "encoding": chosen_encoding(), "columns": columns}
        command(Job(words, files, output, in_place, opening), **others)

    return with_job
