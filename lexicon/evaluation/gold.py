"""Turn mixed-script, parallel and glossed text into Hangul sentences whose answers are known."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from lexicon.errors import LexiconError, SourceError
from lexicon.evaluation.sentence import Sentence
from lexicon.evaluation.sentence_pairs import sentence_pairs
from lexicon.reading.glossed_words import locate
from lexicon.reading.reader import Reader
from lexicon.script.glosses import find_glosses
from lexicon.script.hanja import HANJA, SELECTOR, expand_repeats
from lexicon.sources.catalogue import KINDS, records, split_location
from lexicon.sources.corpora.cleaning import korean_documents
from lexicon.sources.io.files import Report, find_files
from lexicon.sources.records import SPLITS, Document, document_key, split_of

TEXT_KINDS = ("corpus", "okhc", "parallel", "glosses", "wikipedia", "namuwiki")

# A line is cut after a full stop, or past 200 characters at a place that parts no Hanja word.
_SENTENCE = re.compile(
    rf"[^\s](?:[^\n]{{0,200}}?(?:[.?!。](?=\s)|$)|[^\n]{{100,200}}(?=\s)|[^\n]{{200}}[{HANJA}]{{0,50}})",
    re.MULTILINE,
)


class Labelled(NamedTuple):
    """A document with its answers."""

    original: Document
    """If it is `glossed`, the Hangul that has no gloss may be Hanja all the same."""
    key: int
    sentences: list[Sentence]
    complete: bool = False
    """Whether every Sino-Korean morpheme is in Hanja, as in `parallel` text."""

    def is_scored(self, sentence: Sentence) -> bool:
        """In partly labelled text, a sentence with no Hanja says nothing of its words."""
        return self.complete or bool(sentence.answers())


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
    reader: Reader,
    kind: str,
    path: Path,
    splits: Collection[str] = SPLITS,
    seen: set[int] | None = None,
    report: Report | None = None,
) -> Iterator[Labelled]:
    """A file's documents in these splits, cleaned as in a build.

    `seen` gathers their keys, and a document that it has already is left out. `report` counts
    what is left out.
    """
    report = report or Report()

    def is_wanted(document: Document) -> bool:
        key = document_key(document.text)
        if split_of(key) not in splits:
            return False
        if seen is None:
            return True
        if key in seen:
            report.skipped["duplicate"] += 1
            return False
        seen.add(key)
        return True

    if kind == "parallel":
        for document, sentence in sentence_pairs(reader, path, report):
            if is_wanted(document):
                yield Labelled(document, document_key(document.text), [sentence], complete=True)
        return
    documents = (each for each in records(kind, path, report) if isinstance(each, Document))
    for document, text in korean_documents(filter(is_wanted, documents)):
        text, mixed = _unglossed(reader, text) if document.glossed else _read(reader, text)
        cuts = map(re.Match.span, _SENTENCE.finditer(mixed))
        sentences = [Sentence(text[start:end], mixed[start:end]) for start, end in cuts]
        yield Labelled(document, document_key(document.text), sentences)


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
