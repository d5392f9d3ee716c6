"""Training records: a Hangul sentence, one span of it, its candidates and the right one."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, count
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from lexicon.build.columns import unified
from lexicon.build.workers import until_cancelled
from lexicon.collector import paused
from lexicon.db.frames import entries
from lexicon.db.results import Era
from lexicon.db.store import Store
from lexicon.db.stored_model import StoredReadingModel
from lexicon.evaluation.gold import Labelled, labelled, split_key
from lexicon.evaluation.leaks import LeakGuard
from lexicon.evaluation.sentence import Range, Sentence
from lexicon.reading.reader import Reader
from lexicon.rules import stems
from lexicon.script.hangul import HANGUL
from lexicon.script.hanja import HANJA
from lexicon.sources.io.files import Report
from lexicon.sources.passages import PassageKeys
from lexicon.sources.records import SPLITS

NO_ID = -1
IS_AMBIGUOUS = pl.col("in_lexicon") & (pl.col("candidates").list.len() > 1)
"""A real choice: two or more candidates, and a gold that the store offers itself."""

_RECORDS_AT_ONCE = 100_000
_HISTORICAL_KINDS = ("corpus", "okhc")
_HANGUL_WORD = re.compile(f"(?<![{HANJA}{HANGUL}])[{HANGUL}]{{2,}}")
_ADVICE = 'Build with `holdout = ["validation", "test"]` in the recipe, or export only `train`.'
_SENTENCE: dict[str, Any] = {
    "text": pl.String,
    "mixed": pl.String,
    "unsure": pl.List(pl.List(pl.Int32)),
    "glossed": pl.Boolean,
    "complete": pl.Boolean,
    "document": pl.String,
    "document_key": pl.Int64,
    "split": pl.String,
    "spans": pl.Int64,
}
_COLUMNS = (
    *("text", "start", "end", "form", "gold", "candidates", "gold_index", "in_lexicon"),
    *("source", "document", "document_key", "mixed", "glossed"),
    *("form_id", "candidate_id", "candidate_ids", "priors", "historical", "complete", "unsure"),
)


class Settings(NamedTuple):
    """What decides the records, beside the store and the text."""

    splits: tuple[str, ...] = SPLITS
    max_candidates: int = 12
    keep_hangul: bool = False
    hard_only: bool = False
    ambiguous_only: bool = False
    era: Era | None = None
    """By default mixed script is historical, and other text modern."""


class FoundSpans(NamedTuple):
    """Sentences with their spans, which `Examples.records` makes a table of."""

    sentences: list[tuple[object, ...]]
    """Each with the fields of `_SENTENCE`."""
    places: list[Range]
    pairs: list[str]
    """Each distinct form joined to its gold, so that its candidates are worked out once."""
    pair_numbers: list[int]
    """For each of `places`, where it is in `pairs`."""


class Examples:
    """Turns one file's documents into records."""

    def __init__(self, store: Store, settings: Settings, kind: str, path: Path) -> None:
        self._store, self._settings, self._kind, self._path = store, settings, kind, path
        self._era: Era = settings.era or ("historical" if kind in _HISTORICAL_KINDS else "modern")
        self._reader = Reader(StoredReadingModel(store))
        self._hard = {word.form for word in store.hard_words()}
        self._guard = LeakGuard.of_store(store, _ADVICE)
        self._stem = lru_cache(1 << 17)(self._known_stem)
        self.report = Report()
        self.passages = {split: PassageKeys() for split in SPLITS}

    def found_spans(self) -> Iterator[FoundSpans]:
        """The file's spans, some at a time."""
        kind, path, splits = self._kind, self._path, self._settings.splits
        split_by = split_key(self._store)
        read = labelled(self._reader, kind, path, splits, set(), self.report, split_by)
        documents = until_cancelled(read)
        while (found := self._gather(documents)).places:
            yield found
        self._guard.finish()

    def records(self, found: FoundSpans) -> pl.DataFrame:
        """A record for each span, with a last column that names its split."""
        sentences = _sentence_table(found.sentences)
        sentences = sentences.with_columns(unified(self._reader.model, sentences["mixed"]))
        offsets = np.fromiter(chain.from_iterable(found.places), np.int32)
        choices = self._choices(pl.Series(found.pairs))[found.pair_numbers]
        table = sentences[np.arange(len(sentences)).repeat(sentences["spans"])].with_columns(
            *choices,
            start=offsets[::2],
            end=offsets[1::2],
            source=pl.lit(f"{self._kind}:{self._path.name}"),
            historical=self._era == "historical",
        )
        if self._settings.ambiguous_only:
            table = table.filter(IS_AMBIGUOUS)
        return table.select(*_COLUMNS, "split")

    @paused()
    def _gather(self, documents: Iterator[Labelled]) -> FoundSpans:
        sentences: list[tuple[object, ...]] = []
        places: list[Range] = []
        pairs: defaultdict[str, int] = defaultdict(count().__next__)
        pair_numbers: list[int] = []
        for document in documents:
            original, before = document.original, len(places)
            if document.split != "train":
                self._guard.check(original)
            origin = original.glossed, document.complete, original.id, document.key, document.split
            for sentence in document.sentences:
                if spans := self._spans(sentence, original.glossed):
                    text, mixed, _ = sentence
                    places += spans
                    pair_numbers += [pairs[text[a:b] + mixed[a:b]] for a, b in spans]
                    sentences.append((*sentence, *origin, len(spans)))
            if len(places) > before:
                self.passages[document.split].add(original.text)
            else:
                self.report.skipped["document with no word to make a record of"] += 1
            if len(places) >= _RECORDS_AT_ONCE:
                break
        return FoundSpans(sentences, places, list(pairs), pair_numbers)

    def _spans(self, sentence: Sentence, glossed: bool) -> list[Range]:
        spans = sentence.answers()
        if self._settings.keep_hangul and not glossed:
            for word in _HANGUL_WORD.finditer(sentence.mixed):
                if (stem := self._stem(word[0])) and not sentence.is_unsure(*word.span()):
                    spans.append((word.start(), word.start() + len(stem)))
            spans.sort()
        if self._settings.hard_only:
            return [(start, end) for start, end in spans if sentence.text[start:end] in self._hard]
        return spans

    def _known_stem(self, word: str) -> str | None:
        known = (stem for stem in stems(word) if self._store.next_form(stem) == stem)
        return next((stem for stem in known if len(stem) > 1), None)

    def _choices(self, pairs: pl.Series) -> pl.DataFrame:
        """For each form joined to its gold: the gold keeps its place, or takes the last one."""
        half = pl.first().str.len_chars() // 2
        table = pairs.to_frame().select(
            form=pl.first().str.head(half), gold=pl.first().str.tail(half)
        )
        known = entries(self._store, table["form"], self._era)
        table = table.with_columns(
            unified(self._reader.model, table["gold"]),
            form_id=known["form_id"].fill_null(NO_ID),
            candidates=known["candidates"].list.eval(pl.element().struct.field("hanja")),
            priors=known["candidates"].list.eval(pl.element().struct.field("share")),
            candidate_ids=known["candidate_ids"],
        )
        form, gold = pl.col("form"), pl.col("gold")
        rank = _place_of_gold(table)
        keep_hangul = self._settings.keep_hangul
        room = self._settings.max_candidates - keep_hangul
        fits = (pl.lit(rank) < room).fill_null(False) | (gold == form)

        def kept(column: str, of_new_gold: pl.Expr, of_hangul: pl.Expr) -> pl.Expr:
            values = pl.col(column)
            of_gold = values.list.get(pl.lit(rank)).fill_null(of_new_gold)
            with_gold = pl.concat_list(values.list.head(room - 1), of_gold)
            shown = pl.when(fits).then(values.list.head(room)).otherwise(with_gold)
            return (pl.concat_list(shown, of_hangul) if keep_hangul else shown).alias(column)

        table = table.with_columns(
            kept("candidates", gold, form),
            kept("candidate_ids", pl.lit(NO_ID), pl.lit(NO_ID)),
            kept("priors", pl.lit(0.0), pl.lit(0.0)),
            in_lexicon=pl.lit(rank).is_not_null() | (gold == form),
        )
        return table.with_columns(gold_index=_place_of_gold(table)).with_columns(
            candidate_id=pl.col("candidate_ids").list.get("gold_index")
        )


def _sentence_table(sentences: list[tuple[Any, ...]]) -> pl.DataFrame:
    """polars takes columns several times as fast as rows, and nested lists fastest as JSON."""
    columns: dict[str, Any] = dict(zip(_SENTENCE, zip(*sentences)))
    unsure = [json.dumps(ranges) if ranges else "[]" for ranges in columns["unsure"]]
    columns["unsure"] = pl.Series(unsure).str.json_decode(_SENTENCE["unsure"])
    return pl.DataFrame(columns, _SENTENCE)


def _place_of_gold(table: pl.DataFrame) -> pl.Series:
    """In each row's candidates; null where they lack it."""
    options = table.select("candidates", "gold").with_row_index().explode("candidates")
    is_gold = pl.col("candidates") == pl.col("gold")
    places = options.group_by("index").agg(place=is_gold.arg_true().first().cast(pl.Int32))
    rows = table.select(index=pl.int_range(pl.len(), dtype=pl.UInt32))
    return rows.join(places, "index", "left", maintain_order="left")["place"]
