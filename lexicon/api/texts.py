"""Converting and reading running text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, TypedDict, Unpack

from lexicon.api.opened import OpenStore, as_texts
from lexicon.paths import StrPath

if TYPE_CHECKING:
    from lexicon.convert.conversion import Conversion
    from lexicon.convert.loading import Converters
    from lexicon.convert.scorers.question import Scorer
    from lexicon.convert.spans import Span, SpanFinder


class ConvertOptions(TypedDict, total=False):
    """The keywords of `convert` and `evaluate`."""

    preset: str
    scorer: StrPath | Scorer
    glossary: StrPath | Mapping[str, str] | None
    gate: float | None
    tau: float | None


class Texts(OpenStore):
    """Converting and reading running text."""

    @cached_property
    def _finder(self) -> SpanFinder:
        from lexicon.convert.spans import SpanFinder

        return SpanFinder(self._store)

    @cached_property
    def _converters(self) -> Converters:
        from lexicon.convert.loading import Converters

        return Converters(self._finder, self._reader.tables)

    def read(self, text: str) -> str:
        """Mixed script in Hangul. A character with no known reading stays as it is."""
        return self._reader.text(text)

    def spans(self, text: str) -> list[Span]:
        """The spans of Hangul text that may be Sino-Korean, each with its candidates."""
        return next(self.spans_many([text]))

    def spans_many(self, texts: Iterable[str]) -> Iterator[list[Span]]:
        """`spans` for each text, on all cores."""
        from lexicon.convert.pieces import spans_of

        return spans_of(self._finder, as_texts(texts))

    def convert(self, text: str, **options: Unpack[ConvertOptions]) -> Conversion:
        """One document in mixed script."""
        return next(self.convert_many([text], **options))

    def convert_many(
        self, texts: Iterable[str], **options: Unpack[ConvertOptions]
    ) -> Iterator[Conversion]:
        """`convert` for each text, on all cores."""
        return self._converters.get(**options).documents(as_texts(texts))

    def convert_stream(
        self, blocks: Iterable[str], *, look_ahead: bool = True, **options: Unpack[ConvertOptions]
    ) -> Iterator[Conversion]:
        """Convert one document of any size in flat memory, a line or a part of one at a time."""
        return self._converters.get(**options).document(blocks, look_ahead)
