"""Lists that are to be obeyed or judged row by row, so a row that gives no pair is an error."""

from collections.abc import Iterator, Mapping
from pathlib import PurePath
from typing import NamedTuple

from lexicon.errors import SourceError
from lexicon.paths import StrPath
from lexicon.script.hanja import ANY_HANJA, headword
from lexicon.sources.catalogue import KINDS
from lexicon.sources.dictionaries.list_cells import UnclearCellError, completed
from lexicon.sources.dictionaries.list_rows import Details, words_in_entry
from lexicon.sources.dictionaries.list_tables import listed_words
from lexicon.sources.io.files import InputFile, naming_errors
from lexicon.sources.io.finding import find_files, input_files
from lexicon.sources.records import Pair

Glossary = StrPath | Mapping[str, str]
"""A word list's file, folder or glob, or a mapping whose keys are in either script."""


class ListedWord(NamedTuple):
    """A word of a list."""

    place: str
    """`terms.csv:7`, for messages."""
    form: str
    spelling: str
    """The form itself where the list says that the word is to stay as it is."""
    details: Details


def list_files(location: StrPath, encoding: str | None) -> Iterator[InputFile]:
    """The word lists in a file, folder or glob."""
    patterns = KINDS["pairs"].patterns
    for path in find_files(str(location), patterns):
        for file in input_files(path, patterns):
            file.options["encoding"] = encoding
            yield file


def read_words(location: StrPath, encoding: str | None = None) -> Iterator[ListedWord]:
    """Every word in a file, folder or glob, with the row's other cells."""
    for file in list_files(location, encoding):
        name, malformed = PurePath(file.name).name, file.report.malformed
        with naming_errors(file.name):
            words = (word for some in listed_words(file) for word in some.one_by_one())
            for line, form, spelling, details in words:
                if not spelling:
                    file.malformed(line, f"{form} has no Hanja")
                if malformed:
                    break
                yield ListedWord(f"{name}:{line}", form, spelling, details)
        if malformed:
            raise SourceError(f"{malformed[0]}. Mend the row, or put # before it.")


def read_pairs(location: StrPath, encoding: str | None = None) -> list[Pair]:
    """Every pair in a file, folder or glob."""
    pairs = []
    for place, form, spelling, details in read_words(location, encoding):
        if form == spelling:
            raise SourceError(f"{place}: {form} stands in both columns. Mend or delete the row.")
        meaning, pos = details.get("meaning") or None, details.get("pos") or None
        pairs.append(Pair(spelling, form, meaning=meaning, pos=pos))
    return pairs


def read_glossary(glossary: Glossary) -> dict[str, str]:
    """Each form's one spelling, for converting."""
    chosen: dict[str, ListedWord] = {}
    for word in _words(glossary):
        first = chosen.setdefault(headword(word.form), word)
        if headword(first.spelling) != headword(word.spelling):
            clash = f"{word.form} is spelt both {first.spelling} and {word.spelling}"
            raise _clash(first, word, clash)
    return {form: word.spelling for form, word in chosen.items() if not ANY_HANJA.search(form)}


def read_readings(glossary: Glossary) -> dict[str, str]:
    """Each spelling's one form, for reading. Here several spellings may share a form."""
    chosen: dict[str, ListedWord] = {}
    for word in _words(glossary):
        first = chosen.setdefault(headword(word.spelling), word)
        if headword(first.form) != headword(word.form):
            raise _clash(first, word, f"{word.spelling} is read both {first.form} and {word.form}")
    return {word.spelling: word.form for word in chosen.values() if ANY_HANJA.search(word.spelling)}


def _clash(first: ListedWord, second: ListedWord, cause: str) -> SourceError:
    also = "" if first.place == second.place else f" (see also {first.place})"
    return SourceError(f"{second.place}: {cause}{also}. Keep one.")


def _words(glossary: Glossary) -> Iterator[ListedWord]:
    for word in _entries(glossary) if isinstance(glossary, Mapping) else read_words(glossary):
        if len(word.spelling) < len(word.form):
            word = word._replace(spelling=completed(word.form, word.spelling))
        yield word


def _entries(glossary: Mapping[str, str]) -> Iterator[ListedWord]:
    for key, value in glossary.items():
        place = f"Glossary entry {key!r}"
        if not isinstance(key, str) or not isinstance(value, str):
            raise SourceError(f"{place}: {value!r} and its key must both be text.")
        try:
            words = words_in_entry(key, value)
        except UnclearCellError as error:
            raise SourceError(f"{place}: {error}. Mend or delete it.") from None
        yield from (ListedWord(place, *word) for word in words)
