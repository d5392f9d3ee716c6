"""A file's prose, and the file again with edits made to it."""

import codecs
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import accumulate
from pathlib import Path, PurePath
from typing import Any, Protocol, Self

from lexicon.caching import cached_property
from lexicon.collector import paused
from lexicon.documents.edits import Edit
from lexicon.documents.formats.package import PackageProse, refuse_binary
from lexicon.documents.formats.plain_text import LINE_END, PlainAsHtml, PlainProse
from lexicon.documents.markups import (
    EXTENSIONS,
    MARKUPS,
    PACKAGES,
    UNREADABLE,
    package_prose,
    text_prose,
)
from lexicon.documents.prose import Prose
from lexicon.documents.rewriting import Rewriting
from lexicon.encoding import OPENING, codec_named, encoding_of
from lexicon.errors import LexiconError, SourceError
from lexicon.paths import StrPath

LARGEST = 256 << 20
"""The bytes that a document may hold, unpacked."""

_BYTE_ORDER_MARK = "\ufeff"


class Result(Protocol):
    """A `Reading` or a `Conversion`."""

    @property
    def text(self) -> str: ...
    def glossed_and_bare(self) -> tuple[list[Edit], list[Edit]]: ...


def _too_large(name: str, limit: int) -> SourceError:
    return SourceError(
        f"Cannot read {name}: it is over the limit of {limit >> 20} MiB. Split it, or pass plain "
        "text through standard input, which has no limit."
    )


class Document:
    """A document in any format. Edits count code points in its `text`."""

    def __init__(
        self,
        data: bytes,
        name: str,
        *,
        markup: str | None = None,
        encoding: str | None = None,
        columns: str | int | Sequence[str | int] = (),
        limit: int = LARGEST,
    ) -> None:
        """The extension of `name` gives the format, unless `markup` does."""
        if markup is not None and markup not in MARKUPS:
            raise LexiconError(f"Unknown markup `{markup}`. Choose from: {', '.join(MARKUPS)}.")
        if len(data) > limit:
            raise _too_large(name, limit)
        self.name, self._data = name, data
        self._mark, self._encoding = "", encoding and codec_named(encoding)
        columns = [columns] if isinstance(columns, str | int) else columns
        with self._naming_errors(), paused():
            refuse_binary(data)
            self.markup = markup or _markup_of(name)
            self._prose: Prose = (
                package_prose(self.markup, data, limit)
                if self.markup in PACKAGES
                else text_prose(self.markup, self._decoded(), list(map(str, columns)))
            )
            self._foreign_glosses = self._prose.reveal_foreign_glosses()
        self.notes = [f"{name}: {note}." for note in self._prose.notes]
        """What the user should know about the reading, and about what `apply` has written."""

    @classmethod
    def open(cls, path: StrPath, **options: Any) -> Self:
        """The document in a file. The options are those of `Document`."""
        path, limit = Path(path).expanduser(), options.get("limit", LARGEST)
        try:
            if path.stat().st_size > limit:
                raise _too_large(str(path), limit)
            data = path.read_bytes()
        except OSError as error:
            raise SourceError(f"Cannot read {path}: {error.strerror or error}.") from error
        return cls(data, str(path), **options)

    @cached_property
    def text(self) -> str:
        """Its prose, a block a line. U+FFFC stands for code, pictures and foreign text."""
        return "".join(self._prose.texts).removesuffix("\n")

    @property
    def blocks(self) -> list[str]:
        """Its paragraphs, headings, cells, cues or lines."""
        return self.text.split("\n") if self.text else []

    @property
    def body_start(self) -> int:
        """Where the `text` goes on after a page's title or a table of contents."""
        return sum(map(len, self._prose.texts[: self._prose.first_body_part]))

    def line_numbers(self, offsets: Iterable[int]) -> list[int]:
        """The file's line for each offset in `text`. DOCX and HWPX count their `blocks` instead."""
        texts = self._prose.texts
        sources = texts if self.markup in PACKAGES else self._prose.sources
        starts = [0, *accumulate(map(len, texts))]
        lines = list(accumulate((len(LINE_END.findall(source)) for source in sources), initial=1))
        return [lines[bisect_right(starts, offset) - 1] for offset in offsets]

    @paused()
    def apply(
        self, edits: Iterable[Edit], format: str = "plain", *, bare: Iterable[Edit] = ()
    ) -> bytes:
        """The file with the edits written as `plain`, `gloss` or `ruby`, and `bare` ones plain."""
        prose = self._prose
        if format == "ruby" and isinstance(prose, PlainProse):
            prose = PlainAsHtml(prose)
        elif format == "ruby" and self.markup in ("hwpx", "srt", "csv", "tsv"):
            self.note(f"ruby is not written in {self.markup.upper()}, so it has glosses instead")
        rewriting = Rewriting(prose, self.text)
        writers = {"gloss": rewriting.gloss, "ruby": rewriting.ruby}
        writers |= dict.fromkeys(("plain", "mixed"), rewriting.replace)
        if format not in writers:
            raise LexiconError(f"Unknown format `{format}`. Choose from: plain, gloss, ruby.")
        work = [(*edit, format) for edit in edits] + [(*edit, "plain") for edit in bare]
        for start, end, replacement, how in sorted(work):
            if not self._touches_foreign_gloss(start, end):
                writers[how](start, end, replacement)
        return self._encoded(rewriting.parts())

    def write(self, result: Result, format: str = "plain") -> bytes:
        """The file with a `Reading` or a `Conversion` of its `text` applied."""
        if result.text != self.text:
            raise LexiconError(f"The result is not of {self.name}. Read or convert its `text`.")
        glossed, bare = result.glossed_and_bare()
        return self.apply(glossed, format, bare=bare)

    @paused()
    def overwrite(self, output: str, edits_of: Callable[[str], list[Edit]]) -> bytes:
        """`apply(edits_of(text))`, only quicker, given the `output` that those edits lead to.

        The edits must put letters in the place of letters, and must never lengthen the text.
        """
        aligned, lines = output, []
        if len(output) != len(self.text):  # the lines that have shrunk are left for the edits
            lines = list(zip(self.text.split("\n"), output.split("\n"), strict=True))
            aligned = "\n".join(new if len(new) == len(old) else old for old, new in lines)
        rewriting = Rewriting(self._prose, self.text)
        if not rewriting.overwrite(aligned + "\n"):
            return self.apply(edits_of(self.text))
        offset = 0
        for old, new in lines:
            if len(new) != len(old):
                for start, end, replacement in edits_of(old):
                    if not self._touches_foreign_gloss(offset + start, offset + end):
                        rewriting.replace(offset + start, offset + end, replacement)
            offset += len(old) + 1
        return self._encoded(rewriting.parts())

    def note(self, note: str) -> None:
        """Add to `notes`."""
        if (note := f"{self.name}: {note}.") not in self.notes:
            self.notes.append(note)

    def _touches_foreign_gloss(self, start: int, end: int) -> bool:
        """Such a gloss is in the `text` only to be seen."""
        before_end = bisect_left(self._foreign_glosses, (end, 0))
        return before_end > 0 and self._foreign_glosses[before_end - 1][1] > start

    @contextmanager
    def _naming_errors(self) -> Iterator[None]:
        """The formats know the cause, and not the file."""
        try:
            yield
        except SourceError as error:
            error.args = (f"Cannot read {self.name}: {error}.",)
            raise

    def _decoded(self) -> str:
        data = self._data
        encoding = self._encoding or self._own_encoding()
        if encoding in ("utf-16", "utf-32"):  # these would drop the mark, and write their own
            big = data.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE))
            encoding += "-be" if big else "-le"
        self._encoding = encoding = encoding.removesuffix("-sig")
        try:
            source = data.decode(encoding)
        except UnicodeDecodeError as error:
            line = data[: error.start].decode(encoding, "replace").count("\n") + 1
            raise SourceError(
                f"line {line} is not {encoding}. Name the encoding, as in --encoding cp949, or "
                "save the file as UTF-8"
            ) from error
        if "\0" in source[:OPENING]:
            raise SourceError("it is not text. If it is, name its encoding with --encoding")
        self._mark = _BYTE_ORDER_MARK if source.startswith(_BYTE_ORDER_MARK) else ""
        return source.removeprefix(_BYTE_ORDER_MARK)

    def _own_encoding(self) -> str:
        """A page is believed about its encoding, unless it has since been saved as Unicode."""
        opening = self._data[:OPENING]
        encoding = codec_named(encoding_of(opening))
        if self.markup == "html" and (encoding == "cp949" or opening.isascii()):
            from lexicon.documents.formats.html import declared_encoding

            with suppress(LexiconError):
                declared = codec_named(declared_encoding(opening) or encoding)
                if not declared.startswith("utf"):
                    return declared
        return encoding

    def _encoded(self, written: list[str]) -> bytes:
        if written == self._prose.sources:
            return self._data
        if isinstance(self._prose, PackageProse):
            with self._naming_errors():
                return self._prose.packed(written)
        source, encoding = "".join(written), str(self._encoding)
        errors = "xmlcharrefreplace" if self.markup in ("html", "markdown") else "strict"
        try:
            return (self._mark + source).encode(encoding, errors)
        except UnicodeEncodeError as error:
            self.note(f"{encoding} has no {error.object[error.start]}, so it is written in UTF-8")
            return source.encode("utf-8-sig")  # the mark tells Excel and Notepad of the change


def _markup_of(name: str) -> str:
    extension = PurePath(name).suffix.lower()
    if extension in UNREADABLE:
        raise SourceError(f"{extension} files are not read. Save it as {extension[1:].upper()}X")
    if extension and extension not in EXTENSIONS:
        raise SourceError(
            f"{extension} is no known format. Save it as one of {' '.join(EXTENSIONS)}, or name "
            "its format with --markup"
        )
    return EXTENSIONS.get(extension, "plain")
