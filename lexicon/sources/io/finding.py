"""Find the input files in a folder, a glob or a zip."""

import glob
import os
import re
import zipfile
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path, PurePath

from lexicon.errors import SourceError
from lexicon.sources.io.files import (
    InputFile,
    naming_errors,
    plain_file,
    uncompressed_name,
    zip_member,
)

_BACKUP = re.compile(r"(?:~|\.(?:bak\d*|backup|old|orig|tmp|swp|part|partial|crdownload))$")
_HIDDEN = (".", "~$", "__MACOSX")  # Excel keeps ~$terms.xlsx beside an open terms.xlsx


def find_files(location: str, patterns: tuple[str, ...] = ("*",)) -> list[Path]:
    """The files that a file, folder or glob stands for. In a folder, names must fit a pattern."""
    listed = _listed(location, patterns)
    found = [path for path, wanted in listed.items() if wanted]
    if not found and listed:
        raise SourceError(
            f"{location} holds no file named {' or '.join(patterns)}, only such as "
            f"{next(iter(listed)).name}. Check the path and the kind, or give a glob."
        )
    if not found:
        cause = "holds no files" if Path(location).expanduser().is_dir() else "does not exist"
        raise SourceError(f"{location} {cause}. Check the path.")
    return found


def left_out(location: str, patterns: tuple[str, ...]) -> list[Path]:
    """What a folder or a zip holds that is not read. Hidden files are not worth naming."""
    paths = []
    for path, wanted in _listed(location, patterns).items():
        if not wanted:
            paths.append(path)
        elif path.suffix.lower() == ".zip":
            with naming_errors(str(path)), zipfile.ZipFile(path) as archive:
                paths += [path / name for name in _members(archive) if not _fits(name, patterns)]
    return paths


def _listed(location: str, patterns: tuple[str, ...]) -> dict[Path, bool]:
    """Every file at a location, in order, and whether it is to be read."""
    path = Path(location).expanduser()
    matches = [path] if path.exists() else map(Path, glob.glob(str(path), recursive=True))  # noqa: PTH207
    names_backups = _BACKUP.search(path.name.lower()) is not None
    listed: dict[Path, bool] = {}
    for match in sorted(matches):
        if match.is_dir():
            for inside, entry in _walk(match):
                wanted = entry.name.lower().endswith(".zip") or _fits(entry.name, patterns)
                listed.setdefault(inside, wanted and entry.is_file())
        elif path.name.startswith(_HIDDEN) or not match.name.startswith(_HIDDEN):
            listed[match] = names_backups or not _BACKUP.search(match.name.lower())
            if listed[match] and not match.is_file():
                raise SourceError(f"{match} is not a regular file. Save its content to one first.")
    return listed


def _walk(folder: Path) -> Iterator[tuple[Path, os.DirEntry[str]]]:
    """The visible files below a folder. A link to a folder is named but not followed."""
    with naming_errors(str(folder)), os.scandir(folder) as scan:
        entries = sorted(scan, key=lambda entry: entry.name)
    for entry in entries:
        if entry.name.startswith(_HIDDEN):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _walk(folder / entry.name)
        else:
            yield folder / entry.name, entry


def _members(archive: zipfile.ZipFile) -> Iterator[str]:
    for name in sorted(archive.namelist()):
        if not name.endswith("/") and not any(p.startswith(_HIDDEN) for p in PurePath(name).parts):
            yield name


def _fits(name: str, patterns: tuple[str, ...]) -> bool:
    name = uncompressed_name(name.rpartition("/")[2])
    return not _BACKUP.search(name) and any(fnmatchcase(name, pattern) for pattern in patterns)


def input_files(path: Path, patterns: tuple[str, ...] = ("*",)) -> Iterator[InputFile]:
    """The file itself, or each fitting member if it is a zip."""
    if path.suffix.lower() != ".zip":
        yield plain_file(path)
        return
    with naming_errors(str(path)), zipfile.ZipFile(path) as archive:
        for name in _members(archive):
            if _fits(name, patterns):
                yield zip_member(archive, name)
