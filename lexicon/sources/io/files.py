"""Open input files, whatever their compression and encoding."""

import csv
import io
import lzma
import os
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from pathlib import Path, PurePath
from typing import IO, Any, AnyStr, TypeVar

import msgspec
from xopen import xopen

from lexicon.caching import cached_property
from lexicon.encoding import OPENING, codec_named, encoding_of
from lexicon.errors import LexiconError, SourceError

try:
    from isal.isal_zlib import error as InflateError
except ImportError:  # xopen brings isal only to some platforms, and uses zlib on the others
    from zlib import error as InflateError  # type: ignore[assignment]

T = TypeVar("T")

LARGEST_RECORD = 16 * 2**20
"""Bytes in one JSON record, and characters in one line of text."""

_COMPRESSION = re.compile(r"\.(?:gz|bz2|xz)$")
_OPENING_CHARACTERS = 4096
_BLOCK = 1 << 15
_BUFFER = 1 << 18
_UNREADABLE: tuple[Any, ...] = (
    *(OSError, EOFError, csv.Error),
    *(lzma.LZMAError, zlib.error, InflateError, zipfile.BadZipFile),
)
_MALFORMED_SHOWN = 5


@dataclass
class Report:
    """What reading a source met, for the build's summary."""

    read: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    malformed: list[str] = field(default_factory=list)
    """The first few malformed records, each with its file and line."""
    version: str | None = None

    def add(self, other: "Report") -> None:
        """Count another file's report in."""
        self.read += other.read
        self.skipped.update(other.skipped)
        self.malformed = (self.malformed + other.malformed)[:_MALFORMED_SHOWN]
        self.version = self.version or other.version


@dataclass
class InputFile:
    """A file, or a member of a zip, as a source module sees it."""

    name: str
    open_stored: Callable[[], IO[bytes]]
    """Gives its bytes as they are stored, which may be compressed."""
    report: Report = field(default_factory=Report)
    options: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def suffix(self) -> str:
        """The extension under any compression: `.jsonl` for `a.JSONL.gz`."""
        return os.path.splitext(uncompressed_name(self.name))[1]  # noqa: PTH122 (a path is slow to make)

    @cached_property
    def _first_bytes(self) -> bytes:
        with self._decompressed() as stream:
            return stream.read(OPENING)

    @contextmanager
    def _decompressed(self) -> Iterator[IO[bytes]]:
        with self.open_stored() as stored, xopen(stored, "rb", threads=0) as stream:
            yield stream

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The decompressed bytes. A source may ask several times, so a small file is held."""
        if len(self._first_bytes) < OPENING:
            yield io.BytesIO(self._first_bytes)
        else:
            with self._decompressed() as stream:
                yield io.BufferedReader(stream, _BUFFER)  # type: ignore[type-var]

    @cached_property
    def encoding(self) -> str:
        """The `encoding` option, else UTF-8, UTF-16 or CP949 as the first bytes suggest."""
        if not (named := self.options.get("encoding")):
            return encoding_of(self._first_bytes)
        try:
            codec = codec_named(named)
        except LexiconError as error:
            raise self.error(str(error).removesuffix(".")) from None
        return "utf-8-sig" if codec == "utf-8" else codec

    @contextmanager
    def text(self) -> Iterator[IO[str]]:
        """The decoded file."""
        with self.open() as stream:
            yield io.TextIOWrapper(stream, self.encoding)

    @cached_property
    def opening(self) -> str:
        """The first characters that are not blank, to tell a source's layouts apart."""
        text = io.TextIOWrapper(io.BytesIO(self._first_bytes), self.encoding)
        return text.read(_OPENING_CHARACTERS).lstrip()

    def lines(self) -> Iterator[tuple[int, str]]:
        """Numbered lines, with their line ends."""
        return chain.from_iterable(self._blocks(self.text, io.StringIO, "\n"))

    def _blocks(
        self,
        opener: Callable[[], AbstractContextManager[IO[AnyStr]]],
        lines_of: Callable[[AnyStr], IO[AnyStr]],
        end: AnyStr,
    ) -> Iterator[Iterable[tuple[int, AnyStr]]]:
        """Numbered lines, many at a time for speed, and without the oversized ones."""
        number = 1
        with opener() as stream:
            while block := stream.read(_BLOCK):
                rest = stream.readline(LARGEST_RECORD)
                lines = lines_of(block + rest).readlines()
                number_after = number + len(lines)
                if len(lines[-1]) >= LARGEST_RECORD:
                    while rest and not rest.endswith(end):
                        rest = stream.readline(LARGEST_RECORD)
                    lines.pop()
                    self.oversized(number_after - 1)
                yield enumerate(lines, number)
                number = number_after

    def json_lines(self, shape: type[T], needle: bytes = b"") -> Iterator[tuple[int, T]]:
        """Numbered JSON Lines records. A line without `needle` is passed over unparsed."""
        decode = msgspec.json.Decoder(shape).decode
        # Decoding a line only to encode it again would double the time of the large dumps.
        lines: Iterable[tuple[int, bytes]] = (
            chain.from_iterable(self._blocks(self.open, io.BytesIO, b"\n"))
            if self.encoding == "utf-8"
            else ((number, line.encode()) for number, line in self.lines())
        )
        for number, line in lines:
            if line.isspace():
                continue
            self.report.read += 1
            if needle not in line and line.endswith((b"}\n", b"}\r\n")):
                self.skip("other language")
                continue
            try:
                record = decode(line)
            except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
                if "truncated" in str(error) and not line.endswith(b"\n"):
                    raise self.error(f"it is cut off in line {number}") from None
                self.malformed(number, str(error))
            else:
                yield number, record

    def counted(self, records: Iterable[T]) -> Iterator[tuple[int, T]]:
        """Number some records, and count them as read."""
        for numbered in enumerate(records, 1):
            self.report.read += 1
            yield numbered

    def skip(self, reason: str) -> None:
        """Count a record that is left out."""
        self.report.skipped[reason] += 1

    def malformed(self, line: int | str, cause: str, reason: str = "malformed") -> None:
        """Count a record that cannot be used, and remember where the first few are."""
        self.skip(reason)
        if len(self.report.malformed) < _MALFORMED_SHOWN:
            self.report.malformed.append(f"{PurePath(self.name).name}:{line}: {cause}")

    def oversized(self, line: int | str) -> None:
        """Count a record that was too large to read."""
        self.report.read += 1
        self.malformed(line, "it is over the limit of 16 MB for one record")

    def error(self, cause: str) -> SourceError:
        """An error that names this file."""
        return SourceError(f"Cannot read {self.name}: {cause}.")


def uncompressed_name(name: str) -> str:
    """The lower-case name without any compression's extension."""
    return _COMPRESSION.sub("", name.lower())


def zip_member(archive: zipfile.ZipFile, name: str) -> InputFile:
    """A member of a zip, which may itself be compressed."""
    return InputFile(f"{archive.filename}/{name}", partial(_open_member, archive, name))


def _open_member(archive: zipfile.ZipFile, name: str) -> IO[bytes]:
    try:
        return archive.open(name)
    except RuntimeError as error:
        raise SourceError(
            f"Cannot read {archive.filename}: it has a password or an unusual compression. "
            "Unzip it, and give the folder."
        ) from error


def plain_file(path: Path) -> InputFile:
    """A file that may be compressed."""
    return InputFile(str(path), lambda: path.open("rb"))


@contextmanager
def naming_errors(name: str) -> Iterator[None]:
    """Turn the errors of decompressing and decoding into one that names the file."""
    try:
        yield
    except UnicodeError as error:
        raise SourceError(
            f"Cannot read {name}: it is cut off, or is not text in UTF-8, UTF-16 or CP949. "
            "Save it as UTF-8. A recipe, `build`, `check` and `concordance` can also be told its "
            "encoding."
        ) from error
    except _UNREADABLE as error:
        cause = getattr(error, "strerror", None) or f"it is cut off or damaged ({error})"
        raise SourceError(f"Cannot read {name}: {cause}.") from error
