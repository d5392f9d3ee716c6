"""The Python API. Each method imports what it needs, so that a look-up loads almost nothing."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypedDict, Unpack

from lexicon.db.reader import Store
from lexicon.paths import StrPath, store_path
from lexicon.progress import Progress, quiet
from lexicon.script.hanja import ANY_HANJA, headword

if TYPE_CHECKING:
    import polars as pl

    from lexicon.convert.conversion import Conversion
    from lexicon.convert.evaluation import Evaluation
    from lexicon.convert.loading import Converters
    from lexicon.convert.scorers import Scorer
    from lexicon.convert.spans import Span, SpanFinder
    from lexicon.db.diff import Diff
    from lexicon.db.results import Candidate, Entry, HardWord, Rejection, Stats, Variant
    from lexicon.export.provenance import Export
    from lexicon.script.reading import Reader
    from lexicon.script.validation import Verdict
    from lexicon.sources.cache import CatalogueEntry


class ConvertOptions(TypedDict, total=False):
    """The keywords of `convert` and `evaluate`."""

    preset: str
    scorer: StrPath | Scorer
    glossary: StrPath | Mapping[str, str] | None
    gate: float | None
    tau: float | None


class FilterOptions(TypedDict, total=False):
    """The keywords that choose an export's rows."""

    sources: Collection[str] | None
    commercial: bool
    min_count: int
    top: int | None
    ambiguous: bool


def _several(items: StrPath | Iterable[StrPath]) -> list[str]:
    return [str(items)] if isinstance(items, str | PathLike) else list(map(str, items))


def _batch(texts: Iterable[str]) -> Iterable[str]:
    """One string is one text, not a text for each of its characters."""
    return [texts] if isinstance(texts, str) else texts


class Lexicon:
    """An open store. It may be shared among threads, inherited by forks, and pickled."""

    def __init__(self, path: StrPath | None = None) -> None:
        self._store = Store(store_path(path).absolute())

    @classmethod
    def open(cls, path: StrPath | None = None) -> Self:
        """The store at `path`, else at `LEXICON_DB`, else in the user's data folder."""
        return cls(path)

    @classmethod
    def build(
        cls,
        recipe: StrPath = "starter",
        *,
        db: StrPath | None = None,
        add: str | Iterable[str] = (),
        force: bool = False,
        offline: bool = False,
        scheduler: str | None = None,
        progress: Progress = quiet,
    ) -> Self:
        """Build a store from a recipe and `KIND:PATH` sources, and open it."""
        from lexicon.build.pipeline import build
        from lexicon.build.recipe import load_recipe

        build(
            load_recipe(recipe, _several(add)), store_path(db), force, offline, scheduler, progress
        )
        return cls(db)

    @staticmethod
    def sources() -> list[CatalogueEntry]:
        """The sources that can be downloaded, and what is cached of them."""
        from lexicon.sources.cache import catalogue

        return catalogue()

    @property
    def path(self) -> Path:
        """Where the store is."""
        return self._store.path

    def close(self) -> None:
        """Let go of the file."""
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[type[Self], tuple[Path]]:
        return type(self), (self.path,)

    def __repr__(self) -> str:
        return f"Lexicon.open({str(self.path)!r})"

    @cached_property
    def _reader(self) -> Reader:
        from lexicon.db.tables import StoredTables
        from lexicon.script.reading import Reader

        return Reader(StoredTables(self._store))

    @cached_property
    def _finder(self) -> SpanFinder:
        from lexicon.convert.spans import SpanFinder

        return SpanFinder(self._store)

    @cached_property
    def _converters(self) -> Converters:
        from lexicon.convert.loading import Converters

        return Converters(self._finder, self._reader.tables)

    # Queries

    def lookup(self, form: str) -> Entry | None:
        """A Hangul form's ranked candidates, or `None` if it is unknown."""
        entry = self._store.entry(form)
        if entry is None and (key := headword(form)) != form:
            return self._store.entry(key)
        return entry

    def lookup_many(self, forms: Iterable[str] | pl.Series) -> pl.DataFrame:
        """A row for each form, in order. An unknown form has no candidates."""
        from lexicon.db.frames import entries

        return entries(self._store, _batch(forms))

    def suggest(self, word: str) -> str | None:
        """The known form that is left when particles or an ending come off: 발전 for 발전을."""
        from lexicon.rules import stems

        word = headword(word)
        return next(
            (stem for stem in stems(word) if stem != word and self._store.entry(stem)), None
        )

    def search(self, meaning: str, limit: int = 50) -> list[tuple[str, Candidate]]:
        """Forms and candidates with this text in a meaning, the most used first."""
        return self._store.search(meaning.strip(), limit) if meaning.strip() else []

    def rejections(self, word: str | None = None) -> Iterator[Rejection]:
        """The pairs that the build rejected: those of one form or spelling, or all of them."""
        if word and ANY_HANJA.search(word := headword(word)):
            word = self._reader.tables.spelling(word)
        return self._store.rejections(word)

    def readings(self, hanja: str) -> list[str]:
        """A word's or a character's readings, the usual one first."""
        return self._reader.readings(headword(hanja) if " " in hanja else hanja.strip())

    def read(self, text: str) -> str:
        """Mixed script in Hangul. A character with no known reading stays as it is."""
        return self._reader.text(text)

    def check(self, hanja: str, hangul: str) -> Verdict:
        """Whether the Hanja can be read so, and why."""
        from lexicon.script.validation import check

        return check(self._reader, hanja, hangul)

    def check_file(self, path: StrPath) -> list[Verdict]:
        """The verdict on each pair of a CSV, TSV or spreadsheet."""
        from lexicon.sources.lists import read_pairs

        return [self.check(pair.hanja, pair.hangul) for pair in read_pairs(str(path))]

    def unify(self, text: str) -> str:
        """The text with its variant characters in their standard forms."""
        return self._reader.tables.unify(text)

    def variants(self) -> list[Variant]:
        """The variant table, with its evidence."""
        return self._store.variants()

    def stats(self) -> Stats:
        """The store's figures and sources."""
        return self._store.stats()

    def hard_words(self) -> list[HardWord]:
        """The frequent forms whose commonest Hanja is often wrong."""
        return self._store.hard_words()

    def diff(self, new: Lexicon | StrPath, limit: int = 20) -> Diff:
        """What changed from this store to another, with `limit` examples of each kind."""
        from lexicon.convert.presets import PRESETS
        from lexicon.db.diff import diff

        other = new if isinstance(new, Lexicon) else Lexicon(new)
        return diff(self._store, other._store, [preset.gate for preset in PRESETS.values()], limit)

    # Converting

    def spans(self, text: str) -> list[Span]:
        """The spans of Hangul text that may be Sino-Korean, each with its candidates."""
        return next(self.spans_many([text]))

    def spans_many(self, texts: Iterable[str]) -> Iterator[list[Span]]:
        """`spans` for each text, on all cores."""
        from lexicon.convert.pieces import spans_of

        return spans_of(self._finder, _batch(texts))

    def convert(self, text: str, **options: Unpack[ConvertOptions]) -> Conversion:
        """One document in mixed script."""
        return next(self.convert_many([text], **options))

    def convert_many(
        self, texts: Iterable[str], **options: Unpack[ConvertOptions]
    ) -> Iterator[Conversion]:
        """`convert` for each text, on all cores."""
        return self._converters.get(**options).documents(_batch(texts))

    def convert_stream(
        self, blocks: Iterable[str], *, look_ahead: bool = True, **options: Unpack[ConvertOptions]
    ) -> Iterator[Conversion]:
        """Convert one document of any size in flat memory, a line or a part of one at a time."""
        return self._converters.get(**options).document(blocks, look_ahead)

    def evaluate(
        self,
        texts: StrPath | Iterable[StrPath],
        *,
        split: str | None = None,
        rival_scorer: StrPath | Scorer | None = None,
        rival: Lexicon | None = None,
        **options: Unpack[ConvertOptions],
    ) -> Evaluation:
        """Measure conversion on `KIND:PATH` text, perhaps against another scorer or store."""
        from lexicon.convert.trial import System, evaluate

        systems = [System(self._store, self._reader, self._converters.get(**options))]
        if rival or rival_scorer:
            other = rival or self
            options["scorer"] = rival_scorer or options.get("scorer", "context")
            systems.append(System(other._store, other._reader, other._converters.get(**options)))
        return evaluate(systems, _several(texts), split)

    def train(
        self, records: StrPath, output: StrPath, *, epochs: int = 2, progress: Progress = quiet
    ) -> None:
        """Fit the context scorer to exported records, and save it."""
        from lexicon.convert.record_sets import RecordSet
        from lexicon.convert.training import train_context
        from lexicon.export.provenance import check_file_target

        check_file_target(Path(output))
        shards = RecordSet(Path(records))
        shards.check_origin(self._store)
        train_context(shards, self._finder, epochs, progress).save(Path(output))

    @staticmethod
    def train_cross_encoder(
        records: StrPath,
        output: StrPath,
        *,
        base: str = "FacebookAI/xlm-roberta-base",
        epochs: int = 1,
        steps: int | None = None,
        batch_size: int = 16,
        learning_rate: float = 3e-5,
    ) -> int:
        """Train a cross-encoder, save it in a folder, and return the number of records seen."""
        from lexicon.convert.crossencoder_training import train_crossencoder
        from lexicon.convert.record_sets import RecordSet

        shards = RecordSet(Path(records))
        return train_crossencoder(
            shards, Path(output), base, epochs, steps, batch_size, learning_rate
        )

    # Exports

    def export_table(
        self, path: StrPath, *, nested: bool = False, **filters: Unpack[FilterOptions]
    ) -> Export:
        """The candidate table as Parquet, Arrow, JSON Lines, TSV or CSV, by extension."""
        from lexicon.export.table import Filters, export_table

        return export_table(self._store, Path(path), Filters(**filters), nested)

    def export_tensors(
        self, path: StrPath, *, tokenizer: str | None = None, **filters: Unpack[FilterOptions]
    ) -> Export:
        """The candidate table as safetensors."""
        from lexicon.export.table import Filters
        from lexicon.export.tensors import export_tensors

        return export_tensors(self._store, Path(path), Filters(**filters), tokenizer)

    def export_libhangul(self, path: StrPath, **filters: Unpack[FilterOptions]) -> Export:
        """A ranked `hanja.txt` for input methods."""
        from lexicon.export.table import Filters
        from lexicon.export.word_lists import export_libhangul

        return export_libhangul(self._store, Path(path), Filters(**filters))

    def export_synonyms(self, path: StrPath, **filters: Unpack[FilterOptions]) -> Export:
        """A synonyms file for Solr and OpenSearch."""
        from lexicon.export.table import Filters
        from lexicon.export.word_lists import export_synonyms

        return export_synonyms(self._store, Path(path), Filters(**filters))

    def export_records(
        self,
        path: StrPath,
        texts: StrPath | Iterable[StrPath],
        *,
        splits: str | Sequence[str] | None = None,
        shards: int = 8,
        max_candidates: int = 12,
        keep_hangul: bool = False,
        hard_only: bool = False,
        scheduler: str | None = None,
    ) -> Export:
        """Training records from `KIND:PATH` text, as a folder of Parquet shards."""
        from lexicon.convert.labelled import checked_splits
        from lexicon.export.examples import Settings
        from lexicon.export.records import export_records

        settings = Settings(
            checked_splits(splits and _several(splits)), max_candidates, keep_hangul, hard_only
        )
        return export_records(self._store, Path(path), _several(texts), settings, shards, scheduler)
