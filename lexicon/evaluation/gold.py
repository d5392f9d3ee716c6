"""Turn mixed-script, parallel and glossed text into Hangul sentences whose answers are known."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from lexicon.db.store import Store
from lexicon.errors import LexiconError, SourceError
from lexicon.evaluation.dictionary_examples import dictionary_examples
from lexicon.evaluation.sentence import Sentence
from lexicon.evaluation.sentence_pairs import sentence_pairs
from lexicon.reading.glossed_words import locate
from lexicon.reading.reader import Reader
from lexicon.script.glosses import find_glosses, spaced_like
from lexicon.script.hanja import HANJA, SELECTOR, expand_repeats
from lexicon.sources.catalogue import KINDS, records, text_location
from lexicon.sources.corpora.cleaning import drop_reasons, mended
from lexicon.sources.io.files import Report
from lexicon.sources.io.finding import find_files, left_out
from lexicon.sources.records import (
    SPLITS,
    CorpusText,
    document_key,
    format_1_document_key,
    split_of,
)

TEXT_KINDS = ("corpus", "okhc", "parallel", "glosses", "wikipedia", "namuwiki")

_ONE_SENTENCE_EACH = {"parallel": sentence_pairs, "nikl": dictionary_examples}
_DOCUMENTS_AT_ONCE = 100

# A line is cut after a full stop, or past 200 characters at a place that parts no Hanja word.
_SENTENCE = re.compile(
    rf"[^\s](?:[^\n]{{0,200}}?(?:[.?!。](?=\s)|$)|[^\n]{{100,200}}(?=\s)|[^\n]{{200}}[{HANJA}]{{0,50}})",
    re.MULTILINE,
)


class Labelled(NamedTuple):
    """A document with its answers."""

    original: CorpusText
    """If it is `glossed`, the Hangul that has no gloss may be Hanja all the same."""
    key: int
    sentences: list[Sentence]
    split: str = "train"
    complete: bool = False
    """Whether every Sino-Korean morpheme is in Hanja, as in `parallel` text."""

    def is_scored(self, sentence: Sentence) -> bool:
        """In partly labelled text, a sentence with no Hanja says nothing of its words."""
        return self.complete or bool(sentence.answers())


def text_files(
    locations: Iterable[str], kinds: Collection[str] = TEXT_KINDS, report: Report | None = None
) -> list[tuple[str, Path]]:
    """The kind and path of each file that `KIND:PATH` items stand for. A bare path is a corpus.

    `report` counts the files of a folder that the kind does not read.
    """
    files = []
    for location in locations:
        kind, path = text_location(location)
        if kind not in kinds:
            raise SourceError(f"{location} is no running text. Use {', '.join(kinds)}.")
        files += [(kind, file) for file in find_files(path, KINDS[kind].patterns)]
        if report and (others := left_out(path, KINDS[kind].patterns)):
            reason = f"file that `{kind}` does not read, such as {others[0].name}"
            report.skipped[reason] += len(others)
    return list(dict.fromkeys(files))


def checked_splits(names: Collection[str] | None) -> tuple[str, ...]:
    """The splits of these names, or all of them."""
    if unknown := set(names or ()) - set(SPLITS):
        raise LexiconError(f"Unknown split `{unknown.pop()}`. Choose from: {', '.join(SPLITS)}.")
    return tuple(split for split in SPLITS if not names or split in names)


def split_key(store: Store) -> Callable[[str], int]:
    """The hash that splits documents as this store's `holdout` did."""
    is_old = store.built_format == 1 and store.meta("recipe")["holdout"]
    return format_1_document_key if is_old else document_key


def labelled(
    reader: Reader,
    kind: str,
    path: Path,
    splits: Collection[str] = SPLITS,
    seen: set[int] | None = None,
    report: Report | None = None,
    split_by: Callable[[str], int] = document_key,
) -> Iterator[Labelled]:
    """A file's documents in these splits, cleaned as in a build.

    `seen` gathers their keys, and a document that it has already is left out. `report` counts
    what is left out.
    """
    report = report or Report()

    def wanted(documents: Iterable[tuple[CorpusText, list[Sentence]]]) -> Iterator[Labelled]:
        for document, sentences in documents:
            key = document_key(document.text)
            split = split_of(key if split_by is document_key else split_by(document.text))
            if split not in splits:
                continue
            if seen is not None and key in seen:
                report.skipped["duplicate"] += 1
                continue
            if seen is not None:
                seen.add(key)
            yield Labelled(document, key, sentences, split, complete=kind == "parallel")

    if kind in _ONE_SENTENCE_EACH:
        pairs = _ONE_SENTENCE_EACH[kind](reader, path, report)
        return wanted((document, [sentence]) for document, sentence in pairs)
    documents = (each for each in records(kind, path, report) if isinstance(each, CorpusText))
    return _cut_into_sentences(reader, wanted((each, []) for each in documents), report)


def _cut_into_sentences(
    reader: Reader, documents: Iterator[Labelled], report: Report
) -> Iterator[Labelled]:
    while batch := list(islice(documents, _DOCUMENTS_AT_ONCE)):
        texts = mended([document.original.text for document in batch])
        for document, written, reason in zip(batch, texts, drop_reasons(texts)):
            if reason and not document.original.glossed:
                report.skipped[reason] += 1
                continue
            text, mixed = (_unglossed if document.original.glossed else _read)(reader, written)
            cuts = map(re.Match.span, _SENTENCE.finditer(mixed))
            sentences = [Sentence(text[start:end], mixed[start:end]) for start, end in cuts]
            yield document._replace(sentences=sentences)


def _read(reader: Reader, mixed: str) -> tuple[str, str]:
    mixed = SELECTOR.sub("", mixed)
    return reader.text(mixed), expand_repeats(mixed)


def _unglossed(reader: Reader, original: str) -> tuple[str, str]:
    """The text without its glosses, and the same with each glossed word in its Hanja."""
    original = unicodedata.normalize("NFC", original)
    text, mixed, done = [], [], 0
    for found in find_glosses(original):
        place = locate(reader.model, original, found)
        closing = re.search("[)）\n]", original[found.bracket : found.bracket + 200])
        if not place or place[0] < done or not closing or closing[0] == "\n":
            continue
        start, end = place
        word = spaced_like(original[start:end], reader.model.spelling(found.hanja))
        if start > found.bracket:  # 天命(천명)
            before, after = original[done : found.bracket].rstrip(" "), ""
            before = re.sub(f"(?:[{HANJA}] ?){{{len(found.hanja)}}}$", "", before)
        else:
            before, after = original[done:start], original[end : found.bracket].rstrip(" ")
        text += [before, original[start:end], after]
        mixed += [before, word, after]
        done = found.bracket + closing.end()
    return "".join(text) + original[done:], "".join(mixed) + original[done:]
