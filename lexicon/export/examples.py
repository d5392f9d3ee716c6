"""Training records: a Hangul sentence, one span of it, its candidates and the right one."""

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
from lexicon.db.reader import Store
from lexicon.db.stored_model import StoredTables
from lexicon.evaluation.gold import Labelled, labelled
from lexicon.evaluation.leaks import LeakGuard
from lexicon.evaluation.sentence import Sentence
from lexicon.reading.reader import Reader
from lexicon.rules import stems
from lexicon.script.hangul import HANGUL
from lexicon.script.hanja import HANJA
from lexicon.sources.records import SPLITS, split_of

_PART = 200_000  # records held in memory
_HANGUL_WORD = re.compile(f"(?<![{HANJA}{HANGUL}])[{HANGUL}]{{2,}}")
_ADVICE = 'Build with `holdout = ["validation", "test"]` in the recipe, or export only `train`.'
_SENTENCE: dict[str, Any] = {
    "text": pl.String,
    "mixed": pl.String,
    "glossed": pl.Boolean,
    "document": pl.String,
    "document_key": pl.Int64,
    "spans": pl.Int64,
}
_COLUMNS = (
    *("text", "start", "end", "form", "gold", "candidates", "gold_index", "in_lexicon"),
    *("source", "document", "document_key", "mixed", "glossed"),
)


class Settings(NamedTuple):
    """What decides the records, beside the store and the text."""

    splits: tuple[str, ...] = SPLITS
    max_candidates: int = 12
    keep_hangul: bool = False
    hard_only: bool = False


class Examples:
    """Turns one file's documents into records."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self._store, self._settings = store, settings
        self._reader = Reader(StoredTables(store))
        self._hard = {word.form for word in store.hard_words()}
        self._guard = LeakGuard.of(store, _ADVICE)
        self._stem = lru_cache(1 << 17)(self._known_stem)

    def frames(self, kind: str, path: Path) -> Iterator[pl.DataFrame]:
        """The records, some at a time."""
        documents = until_cancelled(
            labelled(self._reader, kind, path, self._settings.splits, set())
        )
        while (frame := self._part(documents)) is not None:
            yield frame.with_columns(source=pl.lit(f"{kind}:{path.name}")).select(_COLUMNS)
        self._guard.finish()

    @paused()
    def _part(self, documents: Iterator[Labelled]) -> pl.DataFrame | None:
        sentences, places = [], list[tuple[int, int]]()
        answers: list[int] = []
        pairs: defaultdict[str, int] = defaultdict(count().__next__)
        for document in documents:
            if split_of(document.key) != "train":
                self._guard.check(document)
            original = document.original
            for sentence in document.sentences:
                if spans := self._spans(sentence, original.glossed):
                    text, mixed, _ = sentence
                    places += spans
                    answers += [pairs[text[a:b] + mixed[a:b]] for a, b in spans]
                    sentences.append(
                        (text, mixed, original.glossed, original.id, document.key, len(spans))
                    )
            if len(places) >= _PART:
                break
        if not places:
            return None
        table = pl.DataFrame(sentences, _SENTENCE, orient="row")
        table = table.with_columns(unified(self._reader.tables, table["mixed"]))
        offsets = np.fromiter(chain.from_iterable(places), np.int32)
        return table[np.arange(len(table)).repeat(table["spans"])].with_columns(
            *self._choices(pl.Series(list(pairs)))[answers], start=offsets[::2], end=offsets[1::2]
        )

    def _spans(self, sentence: Sentence, glossed: bool) -> list[tuple[int, int]]:
        spans = sentence.answers()
        if self._settings.keep_hangul and not glossed:
            for word in _HANGUL_WORD.finditer(sentence.mixed):
                if stem := self._stem(word[0]):
                    spans.append((word.start(), word.start() + len(stem)))
            spans.sort()
        if self._settings.hard_only:
            return [(a, b) for a, b in spans if sentence.text[a:b] in self._hard]
        return spans

    def _known_stem(self, word: str) -> str | None:
        return next(
            (stem for stem in stems(word) if stem[1:] and self._store.next_form(stem) == stem), None
        )

    def _choices(self, pairs: pl.Series) -> pl.DataFrame:
        """For each form joined to its gold: the gold keeps its place, or takes the last one."""
        half = pl.first().str.len_chars() // 2
        halves = pairs.to_frame().select(
            form=pl.first().str.head(half), gold=pl.first().str.tail(half)
        )
        known = entries(self._store, halves["form"])["candidates"]
        form, gold, names = pl.col("form"), pl.col("gold"), pl.col("candidates")
        room = self._settings.max_candidates - self._settings.keep_hangul
        fits = names.list.head(room).list.contains(gold) | (gold == form)
        with_gold = pl.concat_list(names.list.head(room - 1), gold)
        kept = pl.when(fits).then(names.list.head(room)).otherwise(with_gold)
        table = halves.with_columns(
            unified(self._reader.tables, halves["gold"]),
            candidates=known.list.eval(pl.element().struct.field("hanja")),
        ).with_columns(
            candidates=pl.concat_list(kept, form) if self._settings.keep_hangul else kept,
            in_lexicon=names.list.contains(gold) | (gold == form),
        )
        options = table.select("candidates", "gold").with_row_index().explode("candidates")
        places = options.group_by("index", maintain_order=True).agg((names == gold).arg_max())
        return table.with_columns(gold_index=places["candidates"].cast(pl.Int32))
