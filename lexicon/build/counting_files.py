"""The step that reads files, and sums their records into the tables of one shard."""

import unicodedata
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from lexicon.build.counting import MixedText, hangul_stems
from lexicon.build.entry_tables import entry_tables, table_of
from lexicon.build.recipe import Source
from lexicon.build.workers import until_cancelled
from lexicon.paths import DATA
from lexicon.script.glosses import find_glosses
from lexicon.script.invisible import ANY_INVISIBLE
from lexicon.sources.catalogue import records
from lexicon.sources.corpora.cleaning import mended
from lexicon.sources.io.files import Report
from lexicon.sources.passages import PassageKeys
from lexicon.sources.records import (
    CorpusText,
    LabelledSentence,
    letters_by_line,
    letters_key,
    split_of,
    text_key,
)

_SENTENCES_AT_ONCE = 100_000
_TITLE_BITS = 40  # enough to tell a million titles apart, but for a handful


class Task(NamedTuple):
    """Some files of one source, and all that affects how they are counted."""

    source: Source
    paths: tuple[Path, ...]
    checksums: tuple[str, ...]
    holdout: tuple[str, ...] = ()
    only: tuple[int, ...] | None = None
    """Count just the documents of these keys, to take them out of the totals again."""


def _title_key(title: str) -> int:
    return text_key(title) >> (63 - _TITLE_BITS)


def _embedded_titles(source: Source) -> frozenset[int]:
    """The pages of the starter's Wikipedia, if this source is another copy of Wikipedia."""
    if source.kind != "wikipedia" or source.embedded:
        return frozenset()
    return frozenset(pl.read_parquet(DATA / "starter" / "kowiki" / "titles.parquet")["key"])


class _Texts:
    """The counts of running text."""

    def __init__(self, task: Task) -> None:
        self.skipped = Counter[str]()
        self.glosses = Counter[tuple[str, str, bool]]()
        self._holdout, self._only = task.holdout, frozenset(task.only or ())
        self._mixed = MixedText(self.skipped)
        self._labelled = Counter[tuple[str, str, str | None]]()
        self._sentences: list[str] = []
        self._source = task.source
        self._titles: list[int] = []
        self._embedded_titles = _embedded_titles(task.source)
        self._sentence_keys: list[int] = []
        self._documents: dict[int, None] = {}
        self._passages = PassageKeys()

    def add_document(self, document: CorpusText) -> None:
        text, letters = document.text, letters_by_line(document.text)
        key = letters_key(*letters)  # its `document_key`
        if key in self._documents:
            self.skipped["duplicate"] += 1
        elif self._only and key not in self._only:
            return
        elif split_of(key) in self._holdout:
            self.skipped["held out"] += 1
        else:
            self._documents[key] = None
            self._passages.add(text, letters)
            if document.glossed:
                text = unicodedata.normalize("NFC", ANY_INVISIBLE.sub("", text))
                title = _title_key(document.id)
                self._titles.append(title)
                embedded = title in self._embedded_titles
                self.glosses.update(
                    (gloss.hanja, gloss.hangul, embedded) for gloss in find_glosses(text)
                )
            else:
                self._mixed.add(text)

    def add_sentence(self, sentence: LabelledSentence) -> None:
        """Short sentences recur by right, so one that is repeated counts again."""
        letters = letters_by_line(sentence.text)
        if split_of(key := letters_key(*letters)) in self._holdout:
            self.skipped["held out"] += 1
            return
        self._sentence_keys.append(key)
        self._passages.add(sentence.text, letters)
        self._sentences.append(sentence.sure)
        if len(self._sentences) == _SENTENCES_AT_ONCE:
            self._count_sentences()
        self._labelled.update((hanja, hangul, sentence.genre) for hanja, hangul in sentence.words)

    def _count_sentences(self) -> None:
        if self._sentences:
            self._mixed.stems.add(hangul_stems(mended(self._sentences)))
            self._sentences = []

    def tables(self) -> dict[str, pl.DataFrame]:
        self._mixed.flush()
        self._count_sentences()
        keeps_titles = self._source.embedded and self._source.kind == "wikipedia"
        return {
            "titles": pl.Series("key", self._titles if keeps_titles else [], pl.Int64).to_frame(),
            "glosses": table_of("glosses", [(*key, n) for key, n in self.glosses.items()]),
            "labelled": table_of("labelled", [(*key, n) for key, n in self._labelled.items()]),
            "runs": self._mixed.runs.total(),
            "stems": self._mixed.stems.total(),
            "documents": pl.Series("key", list(self._documents), pl.Int64).to_frame(),
            "passages": pl.Series(
                "key", [*self._passages.keys, *self._sentence_keys], pl.Int64
            ).to_frame(),
        }


def count_files(task: Task) -> tuple[dict[str, pl.DataFrame], Report]:
    """The tables that have rows, and what was read and skipped."""
    report, texts = Report(), _Texts(task)
    entries: dict[type, list[Any]] = defaultdict(list)
    kind, options = task.source.kind, task.source.options
    for path in task.paths:
        for record in until_cancelled(records(kind, path, report, options)):
            if type(record) is CorpusText:
                texts.add_document(record)
            elif type(record) is LabelledSentence:
                texts.add_sentence(record)
            else:
                entries[type(record)].append(record)
    tables = texts.tables() | (entry_tables(entries) if entries else {})
    report.skipped.update(texts.skipped)
    return {name: table for name, table in tables.items() if len(table)}, report
