"""The kinds of input and the published sources, as `data/catalogue.toml` lists them."""

import tomllib
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any, Literal, NamedTuple

from lexicon.errors import SourceError
from lexicon.paths import DATA
from lexicon.sources.io.files import InputFile, Report, naming_errors
from lexicon.sources.io.finding import input_files
from lexicon.sources.records import Record


class Kind(NamedTuple):
    """A layout of files, and the module of this package that reads it."""

    module: str
    patterns: tuple[str, ...]
    """The lower-case names that are taken from a folder or a zip."""
    licence: str = "unstated"
    commercial: bool = False
    """Whether the licence is known to allow commercial use."""
    era: Literal["modern", "historical"] | None = None


class Published(NamedTuple):
    """A source that can be downloaded."""

    url: str
    """A file, or the folder that holds `files`."""
    megabytes: int
    files: tuple[str, ...] = ()
    sha256: str | None = None
    wiki: str | None = None
    """The Wikimedia project whose checksum list, under `url`, names the newest dump."""
    fallback: str | None = None
    """An address relative to `url`, tried if that is gone."""
    kind: str = ""
    replaces: str | None = None
    """The starter's table of the same work."""


def _published(entry: dict[str, Any]) -> Published:
    numbered: list[str] = []
    for series in entry.pop("numbered", ()):
        step = series.get("step", 1)
        numbered += map(series["name"].format, range(step, series["last"] + 1, step))
    entry["files"] = (*numbered, *entry.get("files", ()))
    return Published(**entry)


_LISTED = tomllib.loads((DATA / "catalogue.toml").read_text("utf-8"))
KINDS = {
    name: Kind(**entry | {"patterns": tuple(entry["patterns"])})
    for name, entry in _LISTED["kinds"].items()
}
CATALOGUE = {name: _published(entry) for name, entry in _LISTED["published"].items()}


def split_location(item: str) -> tuple[str, str]:
    """The kind and the path in `KIND:PATH`."""
    kind, _, path = item.partition(":")
    if not path:
        raise SourceError(f"Expected KIND:PATH, such as corpus:news.txt, but got {item}.")
    return kind.lower(), path


def text_location(item: str) -> tuple[str, str]:
    """As `split_location`, but a bare path is a corpus."""
    has_kind = item.partition(":")[0].lower() in KINDS
    return split_location(item) if has_kind else ("corpus", item)


def records(
    kind: str, path: Path, report: Report, options: dict[str, Any] | None = None
) -> Iterator[Record]:
    """Everything in one file of a kind. A file of mostly malformed records is an error."""
    module = import_module(f"{__package__}.{KINDS[kind].module}")
    read: Callable[[InputFile], Iterator[Record]] = module.read
    for file in input_files(path, KINDS[kind].patterns):
        file.options = options or {}
        with naming_errors(file.name):
            yield from read(file)
        if 2 * file.report.skipped["malformed"] > file.report.read:
            raise SourceError(
                f"{file.name} does not look like a `{kind}` file ({file.report.malformed[0]}). "
                "Mend it, or check that it is the right file and kind."
            )
        report.add(file.report)
