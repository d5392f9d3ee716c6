"""Rewrite files and folders of documents, and never an input unless that is asked for."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypedDict

from lexicon.atomic import flush, replacing
from lexicon.documents.document import Document
from lexicon.documents.markups import EXTENSIONS, PACKAGES, UNREADABLE
from lexicon.errors import LexiconError, SourceError
from lexicon.paths import StrPath
from lexicon.progress import Progress

_UNWRITABLE = (".pdf", ".odt", ".rtf", ".xlsx")
_HIDDEN = (".", "~$")  # Word keeps a file ~$… beside an open document


class Opening(TypedDict, total=False):
    """The keywords with which documents are opened."""

    markup: str | None
    encoding: str | None
    columns: str | int | Sequence[str | int]


class Written(NamedTuple):
    """What became of a file. One with no `output` and no `error` was passed over."""

    source: Path
    output: Path | None
    error: str | None = None
    notes: tuple[str, ...] = ()


class FoundFile(NamedTuple):
    """A file, its place under an output folder, and whether it is to be read."""

    path: Path
    place: Path
    wanted: bool = True


def find_documents(
    paths: Iterable[StrPath], opening: Opening, but_for: Path | None = None
) -> list[FoundFile]:
    """The named files and those in the named folders, `but_for` a folder of output."""
    roots = [Path(path).expanduser() for path in paths]
    found: dict[Path, FoundFile] = {}
    for root in roots:
        if not root.exists():
            raise SourceError(f"{root} does not exist. Give the path of a file or a folder.")
        if not root.is_dir():
            found[root.absolute()] = FoundFile(root, Path(root.name))
            continue
        top = Path(root.resolve().name if len(roots) > 1 else "")
        for path in _files_in(root, but_for):
            wanted = _is_document(path, opening)
            found.setdefault(path.absolute(), FoundFile(path, top / path.relative_to(root), wanted))
    if not any(file.wanted for file in found.values()):
        raise SourceError(
            f"There is no document in {', '.join(map(str, roots))}. These are read: "
            f"{' '.join(EXTENSIONS)}, and the last two only with --column."
        )
    return list(found.values())


def _files_in(root: Path, but_for: Path | None) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise SourceError(f"Cannot list {error.filename}: {error.strerror}.")

    for folder, folders, names in os.walk(root, onerror=refuse):
        folders[:] = sorted(
            name
            for name in folders
            if not name.startswith(".") and Path(folder, name).resolve() != but_for
        )
        files = (Path(folder, name) for name in sorted(names) if not name.startswith(_HIDDEN))
        yield from filter(Path.is_file, files)


def _is_document(path: Path, opening: Opening) -> bool:
    extension = path.suffix.lower()
    if extension in (".csv", ".tsv"):
        return bool(opening.get("columns"))
    return extension in EXTENSIONS or extension in UNREADABLE


def rewrite_files(
    paths: Sequence[StrPath],
    output: StrPath | None,
    in_place: bool,
    opening: Opening,
    rewrite: Callable[[Document], bytes],
    progress: Progress,
) -> list[Written]:
    """Of several files, one that cannot be read is reported, and the others are still written."""
    if (output is None) != in_place:
        raise LexiconError("Give either a path to write to (-o) or --in-place.")
    target = None if output is None else Path(output).expanduser()
    found = find_documents(paths, opening, target and target.resolve())
    alone = len(paths) == 1 and not Path(paths[0]).expanduser().is_dir()
    if target is None:
        targets = {file.path: file.path for file in found if file.wanted}
    else:
        one_file = alone and not target.is_dir() and not str(output).endswith(("/", os.sep))
        targets = {
            file.path: target if one_file else target / file.place for file in found if file.wanted
        }
        if not one_file and target.is_file():
            raise LexiconError(f"{target} is a file. For several documents, give -o a folder.")
        _check_targets(targets)
    results = [Written(file.path, None) for file in found if not file.wanted]
    for done, (source, destination) in enumerate(targets.items()):
        progress(str(source), done / len(targets))
        try:
            document = Document.open(source, **opening)
            write_file(destination, rewrite(document))
            results.append(Written(source, destination, None, tuple(document.notes)))
        except SourceError as error:
            if alone:
                raise
            results.append(Written(source, None, str(error)))
    return results


def write_file(path: Path, data: bytes) -> None:
    """Write all of it or nothing."""
    if path.is_dir():
        raise LexiconError(f"{path} is a folder. Give the path of a file.")
    if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
        path.write_bytes(data)
        return
    # A durable draft would search its folder for abandoned ones, once for each of its documents.
    with replacing(path, durable=False) as draft:
        draft.write_bytes(data)
        flush(draft, path)


def _identity(path: Path) -> object:
    """The same for every name of one file: a link, or another case on a Mac or Windows."""
    if path.exists() and (status := path.stat()).st_ino:
        return status.st_dev, status.st_ino
    return path.resolve()


def _check_targets(targets: dict[Path, Path]) -> None:
    inputs = set(map(_identity, targets))
    taken: dict[object, Path] = {}
    for source, target in targets.items():
        if (identity := _identity(target)) in inputs:
            raise LexiconError(
                f"{target} is an input. Give -o another path, or ask for this with --in-place."
            )
        if (other := taken.setdefault(identity, source)) != source:
            raise LexiconError(
                f"{other} and {source} would both be written to {target}. Give their folders."
            )
        if _names_another_format(source, target):
            raise LexiconError(
                f"{source} keeps its format. Give -o a name that ends in {source.suffix or '.txt'}."
            )


def _names_another_format(source: Path, target: Path) -> bool:
    """Any text may be called .txt, and plain text with ruby is HTML."""
    if target.suffix.lower() in (*UNREADABLE, *_UNWRITABLE):
        return target.suffix.lower() != source.suffix.lower()
    old, new = EXTENSIONS.get(source.suffix.lower()), EXTENSIONS.get(target.suffix.lower())
    if old is None or new is None or old == new:
        return False
    return old in PACKAGES or new in PACKAGES or "plain" not in (old, new)
