"""Turn mixed-script and glossed documents into Hangul sentences whose answers are known."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from lexicon.errors import LexiconError, SourceError
from lexicon.reading.glossed_words import locate
from lexicon.reading.reader import Reader
from lexicon.script.glosses import find_glosses
from lexicon.script.hanja import ANY_HANJA, HANJA, SELECTOR, expand_repeats
from lexicon.sources.catalogue import KINDS, records, split_location
from lexicon.sources.corpora.cleaning import korean_documents
from lexicon.sources.io.files import Report, find_files
from lexicon.sources.records import SPLITS, Document, document_key, split_of, text_key

TEXT_KINDS = ("corpus", "okhc", "glosses", "wikipedia", "namuwiki")

# A line is cut after a full stop, or past 200 characters at a place that parts no Hanja word.
_SENTENCE = re.compile(
    rf"[^\s](?:[^\n]{{0,200}}?(?:[.?!。](?=\s)|$)|[^\n]{{100,200}}(?=\s)|[^\n]{{200}}[{HANJA}]{{0,50}})",
    re.MULTILINE,
)
_ANSWER = re.compile(f"[{HANJA}]{{2,}}")


class Sentence(NamedTuple):
    """One sentence in Hangul and, character for character, in mixed script."""

    text: str
    mixed: str

    def answers(self) -> list[tuple[int, int]]:
        """The runs of two or more Hanja that stand in Hangul in `text`."""
        spans = list(map(re.Match.span, _ANSWER.finditer(self.mixed)))
        if spans and ANY_HANJA.search(self.text):
            return [(a, b) for a, b in spans if not ANY_HANJA.search(self.text, a, b)]
        return spans


class Labelled(NamedTuple):
    """A document with its answers."""

    original: Document
    """If it is `glossed`, the Hangul that has no gloss may be Hanja all the same."""
    key: int
    sentences: list[Sentence]


def text_files(locations: Iterable[str]) -> list[tuple[str, Path]]:
    """The kind and path of each file that `KIND:PATH` items stand for. A bare path is a corpus."""
    files = []
    for location in locations:
        named = location.partition(":")[0].lower() in KINDS
        kind, path = split_location(location) if named else ("corpus", location)
        if kind not in TEXT_KINDS:
            raise SourceError(f"{location} is no running text. Use {', '.join(TEXT_KINDS)}.")
        files += [(kind, file) for file in find_files(path, KINDS[kind].patterns)]
    return list(dict.fromkeys(files))


def checked_splits(names: Collection[str] | None) -> tuple[str, ...]:
    """The splits of these names, or all of them."""
    if unknown := set(names or ()) - set(SPLITS):
        raise LexiconError(f"Unknown split `{unknown.pop()}`. Choose from: {', '.join(SPLITS)}.")
    return tuple(split for split in SPLITS if not names or split in names)


def labelled(
    reader: Reader, kind: str, path: Path, splits: Collection[str], seen: set[int]
) -> Iterator[Labelled]:
    """A file's documents in these splits, cleaned as in a build. `seen` gathers their hashes."""
    for document, text in korean_documents(_distinct(kind, path, splits, seen)):
        text, mixed = _unglossed(reader, text) if document.glossed else _read(reader, text)
        cuts = map(re.Match.span, _SENTENCE.finditer(mixed))
        sentences = [Sentence(text[a:b], mixed[a:b]) for a, b in cuts]
        yield Labelled(document, document_key(document.text), sentences)


def _distinct(kind: str, path: Path, splits: Collection[str], seen: set[int]) -> Iterator[Document]:
    for document in records(kind, path, Report()):
        assert isinstance(document, Document)
        whole = text_key(document.text)
        if whole not in seen and split_of(document_key(document.text)) in splits:
            seen.add(whole)
            yield document


def _read(reader: Reader, mixed: str) -> tuple[str, str]:
    mixed = SELECTOR.sub("", mixed)
    return reader.text(mixed), expand_repeats(mixed)


def _unglossed(reader: Reader, original: str) -> tuple[str, str]:
    """The text without its glosses, and the same with each glossed word in its Hanja."""
    original = unicodedata.normalize("NFC", original)
    text, mixed, done = [], [], 0
    for found in find_glosses(original):
        place = locate(reader.tables, original, found)
        closing = re.search("[)）\n]", original[found.bracket : found.bracket + 200])
        if not place or place[0] < done or not closing or closing[0] == "\n":
            continue
        start, end = place
        hanja = iter(reader.tables.spelling(found.hanja))
        word = "".join(char if char in " ·" else next(hanja) for char in original[start:end])
        if start > found.bracket:  # 天命(천명)
            before, after = original[done : found.bracket].rstrip(" "), ""
            before = re.sub(f"(?:[{HANJA}] ?){{{len(found.hanja)}}}$", "", before)
        else:
            before, after = original[done:start], original[end : found.bracket].rstrip(" ")
        text += [before, original[start:end], after]
        mixed += [before, word, after]
        done = found.bracket + closing.end()
    return "".join(text) + original[done:], "".join(mixed) + original[done:]
