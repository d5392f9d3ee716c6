"""Find input files and open them, whatever their compression and encoding."""

import csv
import glob
import io
import lzma
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePath
from typing import IO, Any, TypeVar

import msgspec
from isal.isal_zlib import error as InflateError
from xopen import xopen

from lexicon.encoding import encoding_of
from lexicon.errors import SourceError

T = TypeVar("T")

LARGEST_RECORD = 16 * 2**20
"""Bytes in one JSON record, and characters in one line of text."""

_COMPRESSED = (".gz", ".bz2", ".xz")
_UNREADABLE: tuple[Any, ...] = (
    *(OSError, EOFError, csv.Error),
    *(lzma.LZMAError, zlib.error, InflateError, zipfile.BadZipFile),
)
_EXAMPLES = 5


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
        self.malformed = (self.malformed + other.malformed)[:_EXAMPLES]
        self.version = self.version or other.version


@dataclass
class InputFile:
    """A file, or a member of a zip, as a source module sees it."""

    name: str
    open: Callable[[], IO[bytes]]
    report: Report = field(default_factory=Report)
    options: dict[str, Any] = field(default_factory=dict)

    @property
    def suffix(self) -> str:
        """The extension under any compression: `.jsonl` for `a.JSONL.gz`."""
        path = PurePath(self.name.lower())
        return (path.with_suffix("") if path.suffix in _COMPRESSED else path).suffix

    def encoding(self) -> str:
        """UTF-8, UTF-16 or CP949."""
        with self.open() as stream:
            return encoding_of(stream.read(1 << 17))

    def text(self, newline: str | None = None) -> IO[str]:
        """The decoded file."""
        return io.TextIOWrapper(self.open(), self.encoding(), newline=newline)

    def opening(self) -> str:
        """The first characters that are not blank, to tell a source's layouts apart."""
        with self.text() as text:
            return text.read(4096).lstrip()

    def is_json_lines(self) -> bool:
        """By its name, or else by how it opens."""
        return self.suffix in (".jsonl", ".ndjson", ".json") or self.opening().startswith('{"')

    def lines(self) -> Iterator[tuple[int, str]]:
        """Numbered lines, with their line ends."""
        with self.text() as text:
            yield from self._bounded(text)

    def _bounded(self, stream: IO[Any]) -> Iterator[tuple[int, Any]]:
        lines = iter(partial(stream.readline, LARGEST_RECORD), stream.read(0))
        for number, line in enumerate(lines, 1):
            if len(line) == LARGEST_RECORD:
                raise self.error(f"line {number} is over the limit of 16 MB for one record")
            yield number, line

    def json_lines(self, shape: type[T], needle: bytes = b"") -> Iterator[tuple[int, T]]:
        """Numbered JSON Lines records. A line without `needle` is passed over unparsed."""
        decode = msgspec.json.Decoder(shape).decode
        with self.open() as stream:
            # Decoding a line only to encode it again would double the time of the large dumps.
            lines: Iterable[tuple[int, bytes]] = (
                self._bounded(stream)
                if self.encoding() == "utf-8"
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

    def skip(self, reason: str) -> None:
        """Count a record that is left out."""
        self.report.skipped[reason] += 1

    def malformed(self, line: int | str, cause: str) -> None:
        """Count a record that cannot be understood, and remember where the first few are."""
        self.skip("malformed")
        if len(self.report.malformed) < _EXAMPLES:
            self.report.malformed.append(f"{PurePath(self.name).name}:{line}: {cause}")

    def error(self, cause: str) -> SourceError:
        """An error that names this file."""
        return SourceError(f"Cannot read {self.name}: {cause}.")


def find_files(location: str, patterns: tuple[str, ...] = ("*",)) -> list[Path]:
    """The files that a file, folder or glob stands for. In a folder, names must fit a pattern."""
    path = Path(location).expanduser()
    matches = [path] if path.exists() else map(Path, glob.glob(str(path), recursive=True))  # noqa: PTH207
    found = []
    for match in sorted(matches):
        if not match.is_dir():
            found.append(match)
            continue
        inside = (file.relative_to(match) for file in match.rglob("*") if file.is_file())
        found += sorted(match / file for file in inside if _wanted(file, patterns))
    if not found:
        cause = (
            f"holds no file named {' or '.join(patterns)}" if path.is_dir() else "does not exist"
        )
        raise SourceError(f"{location} {cause}. Check the path.")
    if odd := [file for file in found if not file.is_file()]:
        raise SourceError(f"{odd[0]} is not a regular file. Save its content to one first.")
    return list(dict.fromkeys(found))


def _wanted(path: PurePath, patterns: tuple[str, ...]) -> bool:
    if any(part.startswith((".", "~$", "__MACOSX")) for part in path.parts):
        return False
    name = PurePath(path.name.lower())
    return name.suffix == ".zip" or any(name.match(pattern) for pattern in patterns)


def input_files(path: Path, patterns: tuple[str, ...] = ("*",)) -> Iterator[InputFile]:
    """The file itself, or each fitting member if it is a zip."""
    if path.suffix.lower() != ".zip":
        yield plain_file(path)
        return
    with naming_errors(str(path)), zipfile.ZipFile(path) as archive:
        for name in sorted(archive.namelist()):
            if not name.endswith("/") and _wanted(PurePath(name), patterns):
                yield InputFile(f"{path}/{name}", partial(_member, archive, name))


def _member(archive: zipfile.ZipFile, name: str) -> IO[bytes]:
    try:
        return archive.open(name)
    except RuntimeError as error:
        raise SourceError(
            f"Cannot read {archive.filename}: it has a password or an unusual compression. "
            "Unzip it, and give the folder."
        ) from error


def plain_file(path: Path) -> InputFile:
    """A file that may be compressed."""

    def opened() -> IO[bytes]:
        return io.BufferedReader(xopen(path, "rb", threads=0), 1 << 18)  # type: ignore[type-var]

    return InputFile(str(path), opened)


@contextmanager
def naming_errors(name: str) -> Iterator[None]:
    """Turn the errors of decompressing and decoding into one that names the file."""
    try:
        yield
    except UnicodeError as error:
        raise SourceError(
            f"Cannot read {name}: it is cut off, or is not text in UTF-8, UTF-16 or CP949."
        ) from error
    except _UNREADABLE as error:
        cause = getattr(error, "strerror", None) or f"it is cut off or damaged ({error})"
        raise SourceError(f"Cannot read {name}: {cause}.") from error
