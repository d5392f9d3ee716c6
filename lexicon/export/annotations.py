"""What the dictionaries say of an export's rows, from the chosen sources alone."""

from collections.abc import Callable
from functools import partial

import msgspec
import polars as pl

from lexicon.caching import cached_property
from lexicon.db.frames import text_frame
from lexicon.db.store import Store
from lexicon.script.parts_of_speech import LEVELS

_PAIR = ["form", "hanja"]
_TEXTS = pl.List(pl.String)


class Annotations:
    """Each method adds columns to rows that have a `form` and a `hanja`, and keeps their order."""

    def __init__(self, store: Store, chosen: list[str] | None) -> None:
        self._store = store
        # The user's own words belong to no source, and stay under every filter.
        self._labels = [
            label.name for label in store.labels if not chosen or label.source in (None, *chosen)
        ]
        self._chosen = chosen

    def _allowed(self, table: str, *columns: str) -> pl.DataFrame:
        rows = text_frame(self._store, table, *columns, "source")
        if self._chosen is None:
            return rows
        return rows.filter(pl.col("source").is_in([*self._chosen, *self._labels]))

    @cached_property
    def _hun(self) -> pl.DataFrame:
        return self._allowed("hun", "character", "syllable", "hun").drop("source")

    @cached_property
    def _senses(self) -> pl.DataFrame:
        return self._allowed("senses", *_PAIR, "pos", "level")

    @cached_property
    def _grammar(self) -> pl.DataFrame:
        level = pl.col("level")
        earliest = level.sort_by(level.replace_strict(LEVELS, default=0), descending=True).first()
        parts_of_speech = pl.col("pos").drop_nulls().unique(maintain_order=True)
        return self._senses.group_by(_PAIR).agg(parts_of_speech, level=earliest)

    @cached_property
    def _definitions(self) -> pl.DataFrame:
        defined = self._allowed("senses", *_PAIR, "definition").drop_nulls().drop("source")
        return defined.unique(_PAIR, keep="first")

    def with_hun(self, rows: pl.DataFrame) -> pl.DataFrame:
        """`hun`: as `Candidate.hun`, such as 재주 기, 선비 사. Empty if no character has one."""
        known = self._hun
        of_any_syllable = known.unique("character", keep="last").select("character", other="hun")
        hun = pl.coalesce("hun", "other")
        lists = (
            rows.lazy()
            .select(syllable=pl.col("form").str.split(""), character=pl.col("hanja").str.split(""))
            .with_row_index("row")
            .filter(pl.col("syllable").list.len() == pl.col("character").list.len())
            .explode("syllable", "character")
            .join(known.lazy(), ["character", "syllable"], "left", maintain_order="left")
            .join(of_any_syllable.lazy(), "character", "left", maintain_order="left")
            .with_columns(hun=hun.fill_null(pl.col("syllable")), named=hun.is_not_null())
            .group_by("row")
            .agg("hun", pl.col("named").any())
            .filter("named")
        )
        joined = rows.lazy().with_row_index("row").join(lists, "row", "left", maintain_order="left")
        return joined.drop("row", "named").with_columns(pl.col("hun").fill_null([])).collect()

    def with_grammar(self, rows: pl.DataFrame) -> pl.DataFrame:
        """`pos`: its senses' parts of speech. `level`: the first at which learners meet it."""
        joined = rows.join(self._grammar, _PAIR, "left", maintain_order="left")
        return joined.with_columns(pl.col("pos").fill_null([]))

    def with_definition(self, rows: pl.DataFrame) -> pl.DataFrame:
        """`definition`: that of its first sense which has one."""
        return rows.join(self._definitions, _PAIR, "left", maintain_order="left")

    def with_native(self, rows: pl.DataFrame) -> pl.DataFrame:
        """`native`: whether the form is also a native word or a loanword."""
        native = self._senses.filter(pl.col("hanja").is_null())["form"]
        return rows.with_columns(native=pl.col("form").is_in(native.implode()))

    def with_collocations(self, rows: pl.DataFrame) -> pl.DataFrame:
        """The store's JSON in `collocations` becomes a list."""

        def allowed(by_source: dict[str, list[str]]) -> list[str]:
            own = (texts for source, texts in by_source.items() if source in self._labels)
            return list(dict.fromkeys(text for texts in own for text in texts))

        cells = self._parsed(rows["collocations"], allowed)
        return rows.with_columns(collocations=cells)

    def with_variants(self, rows: pl.DataFrame) -> pl.DataFrame:
        """The store's JSON in `variants` becomes a list."""
        # Format 1 does not say which of a candidate's sources has a variant, so all must be chosen.
        enough = all if self._store.built_format == 1 else any

        def allowed(by_variant: dict[str, list[str]]) -> list[str]:
            return [
                variant
                for variant, sources in by_variant.items()
                if self._chosen is None or enough(source in self._labels for source in sources)
            ]

        return rows.with_columns(variants=self._parsed(rows["variants"], allowed))

    def _parsed(
        self, cells: pl.Series, as_list: Callable[[dict[str, list[str]]], list[str]]
    ) -> pl.Series:
        """Few rows have such a cell, so each is parsed on its own."""
        texts = cells.drop_nulls()
        parse = partial(self._store.parse, loads=msgspec.json.decode)
        arrays = (msgspec.json.encode(as_list(parse(text))).decode() for text in texts)
        # polars makes lists from JSON several times as fast as from Python's.
        lists = pl.Series(["[]", *arrays]).str.json_decode(_TEXTS)
        has_text = cells.is_not_null()
        return lists.gather(has_text.cum_sum() * has_text)
