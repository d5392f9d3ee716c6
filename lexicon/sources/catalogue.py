"""The kinds of input, and the published sources with their addresses and licences."""

from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from lexicon.errors import SourceError
from lexicon.sources.io.files import InputFile, Report, input_files, naming_errors
from lexicon.sources.records import Record


class Kind(NamedTuple):
    """A layout of files, read by the module of the same name in this package."""

    patterns: tuple[str, ...]
    """The lower-case names that are taken from a folder or a zip."""
    licence: str = "unstated"
    commercial: bool = False
    """Whether the licence is known to allow commercial use."""


_TEXT = ("*.txt*", "*.jsonl*", "*.ndjson*")
_SHEETS = ("*.csv*", "*.tsv*", "*.txt*", "*.xls*", "*.ods")
_WIKIMEDIA = "CC BY-SA 4.0"
KINDS = {
    "unihan": Kind(("unihan*.txt*",), "Unicode License v3", True),
    "libhangul": Kind(("hanja*.txt*",), "BSD-3-Clause", True),
    "kaikki": Kind(("*.jsonl*",), _WIKIMEDIA, True),
    "kowiktionary": Kind(("*.xml*",), _WIKIMEDIA, True),
    "nikl": Kind(("*.xml*", "*.json*"), "CC BY-SA 2.0 KR", True),
    "pairs": Kind(_SHEETS),
    "okhc": Kind(("*.jsonl*",), "CC BY-NC 4.0"),
    "corpus": Kind(_TEXT),
    "parallel": Kind((*_SHEETS, "*.jsonl*")),
    "wikipedia": Kind(("*.xml*", "wiki_*", *_TEXT), _WIKIMEDIA, True),
    "namuwiki": Kind(("*.json*", "*.parquet"), "CC BY-NC-SA 2.0 KR"),
    "glosses": Kind(("*.xml*", "*.md", *_TEXT)),
}


class Published(NamedTuple):
    """A source that can be downloaded. Its name in `CATALOGUE` is also its kind."""

    url: str
    """A file, or the folder that holds `files`."""
    megabytes: int
    files: tuple[str, ...] = ()
    sha256: str | None = None
    wiki: str | None = None
    """The Wikimedia project whose checksum list, under `url`, names the newest dump."""
    fallback: str | None = None
    """An address relative to `url`, tried if that is gone."""


_HUB = "https://huggingface.co/datasets"
CATALOGUE = {
    "unihan": Published(
        "https://www.unicode.org/Public/17.0.0/ucd/Unihan.zip",
        9,
        sha256="f7a48b2b545acfaa77b2d607ae28747404ce02baefee16396c5d2d7a8ef34b5e",
    ),
    "libhangul": Published(
        "https://raw.githubusercontent.com/libhangul/libhangul/main/data/hanja/hanja.txt", 7
    ),
    "kaikki": Published(
        "https://kaikki.org/dictionary/Korean/kaikki.org-dictionary-Korean.jsonl.gz",
        35,
        fallback="../raw-wiktextract-data.jsonl.gz",
    ),
    "kowiktionary": Published("https://dumps.wikimedia.org/kowiktionary/", 47, wiki="kowiktionary"),
    "okhc": Published(
        f"{_HUB}/seyoungsong/Open-Korean-Historical-Corpus/resolve/"
        "2d16d39c774ef788069d63223d07e31e038c05df/",
        28_600,  # the whole data set: an upper bound
        files=(
            *(f"newslibrary_part_{part:03}_of_150.jsonl" for part in range(1, 151)),
            *(f"news_archive_part_{part:03}_of_003.jsonl" for part in range(1, 4)),
            "magazine.jsonl",
            "gongu.jsonl",
        ),
    ),
    "wikipedia": Published("https://dumps.wikimedia.org/kowiki/", 1_300, wiki="kowiki"),
    "namuwiki": Published(f"{_HUB}/heegyu/namuwiki/resolve/main/namuwiki_20210301.parquet", 3_030),
}


def split_location(item: str) -> tuple[str, str]:
    """The kind and the path in `KIND:PATH`."""
    kind, _, path = item.partition(":")
    if not path:
        raise SourceError(f"Expected KIND:PATH, such as corpus:news.txt, but got {item}.")
    return kind.lower(), path


def _module(kind: str) -> str:
    dictionaries = ("unihan", "libhangul", "kaikki", "kowiktionary", "nikl", "pairs")
    return f"{__package__}.{'dictionaries' if kind in dictionaries else 'corpora'}.{kind}"


def records(
    kind: str, path: Path, report: Report, options: dict[str, Any] | None = None
) -> Iterator[Record]:
    """Everything in one file of a kind. A file of mostly malformed records is an error."""
    read: Callable[[InputFile], Iterator[Record]] = import_module(_module(kind)).read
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
