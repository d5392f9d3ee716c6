"""Converting and reading running text."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, TypedDict, Unpack

from lexicon.api.opened import OpenStore
from lexicon.caching import cached_property
from lexicon.errors import LexiconError
from lexicon.paths import StrPath

if TYPE_CHECKING:
    from lexicon.convert.batches import Batch
    from lexicon.convert.conversion import Conversion
    from lexicon.convert.converter import Converter
    from lexicon.convert.lattice_maker import LatticeMaker
    from lexicon.convert.loading import Converters
    from lexicon.convert.scorers.question import Scorer
    from lexicon.convert.spans import Span
    from lexicon.documents.glossing import Glossing
    from lexicon.documents.homophones import Homophones
    from lexicon.documents.lines import Result
    from lexicon.documents.prose_reader import ProseReader
    from lexicon.documents.read_text import Reading


class ConvertOptions(TypedDict, total=False):
    """The keywords of `convert` and `evaluate`."""

    preset: str
    scorer: StrPath | Scorer | Callable[[], Scorer]
    glossary: StrPath | Mapping[str, str] | None
    gate: float | None
    tau: float | None
    scope: str
    batch_size: int | None


class ReadOptions(TypedDict, total=False):
    """The keywords of `read`."""

    northern: bool
    glossary: StrPath | Mapping[str, str] | None


def _strings(texts: Iterable[str | None]) -> Iterator[str]:
    """One string is one text. A null is an empty one, so that results line up with a column."""
    for number, text in enumerate([texts] if isinstance(texts, str) else texts, 1):
        if isinstance(text, str):
            yield text
        elif text is None or str(text) in ("nan", "<NA>"):  # the nulls of pandas
            yield ""
        else:
            raise LexiconError(f"Text {number} is of type {type(text).__name__}. Give a string.")


class Texts(OpenStore):
    """Converting and reading running text."""

    @cached_property
    def _lattice_maker(self) -> LatticeMaker:
        from lexicon.convert.lattice_maker import LatticeMaker

        return LatticeMaker(self._store)

    @cached_property
    def _converters(self) -> Converters:
        from lexicon.convert.loading import Converters

        return Converters(self._lattice_maker, self._reader.model)

    @cached_property
    def _homophones(self) -> Homophones:
        from lexicon.documents.homophones import Homophones

        return Homophones(self._store, self._reader.model.unify)

    def _glossing(self, scope: str, first: bool, body_start: int = 0) -> Glossing:
        """The choice of words to show in Hanja, for one document."""
        from lexicon.documents.glossing import Glossing, check_scope

        check_scope(scope)
        wanted = self._homophones.mistakable if scope == "homophones" else None
        return Glossing(wanted, first, body_start)

    def _read_glossing(self, scope: str, first: bool, body_start: int = 0) -> Glossing:
        """The converter knows which of its spans are words. The reader's are told by length."""
        from lexicon.documents.glossing import Glossing

        if scope == "words":
            return Glossing(lambda form, _: len(form) > 1, first, body_start)
        return self._glossing(scope, first, body_start)

    def _prose_reader(
        self, northern: bool = False, glossary: StrPath | Mapping[str, str] | None = None
    ) -> ProseReader:
        from lexicon.documents.prose_reader import ProseReader

        if glossary is not None:
            from lexicon.sources.dictionaries.lists import read_readings

            glossary = read_readings(glossary)
        return ProseReader(self._reader, northern, glossary)

    @cached_property
    def _usual_reader(self) -> ProseReader:
        return self._prose_reader()

    def _converter(self, options: ConvertOptions) -> Converter:
        """Homophones are words: the converter finds them all, and `_glossing` picks."""
        from lexicon.documents.glossing import check_scope

        scope = options.get("scope", "words")
        check_scope(scope)
        settings = options.copy()
        settings["scope"] = "words" if scope == "homophones" else scope
        return self._converters.get(**settings)

    def read(self, text: str, **options: Unpack[ReadOptions]) -> str:
        """Mixed script in Hangul. A character with no known reading stays as it is."""
        return (self._prose_reader(**options) if options else self._usual_reader).text(text)

    def reader(self, **options: Unpack[ReadOptions]) -> Callable[[str], str]:
        """`read` with these options, as a function. A glossary is then loaded only once."""
        return self._prose_reader(**options).text

    def read_many(
        self,
        texts: Iterable[str | None],
        *,
        scope: str = "all",
        first: bool = False,
        **options: Unpack[ReadOptions],
    ) -> Iterator[Reading]:
        """Each text, as a document of its own, with the spans that were read in it."""
        from lexicon.documents.read_text import reading_of

        reader = self._prose_reader(**options)
        return (
            reading_of(text, reader.edits(text), self._read_glossing(scope, first))
            for text in _strings(texts)
        )

    def read_stream(
        self,
        blocks: Iterable[str],
        *,
        scope: str = "all",
        first: bool = False,
        **options: Unpack[ReadOptions],
    ) -> Iterator[Reading]:
        """Read one document of any size in flat memory, a line or a part of one at a time."""
        from lexicon.documents.lines import each_line
        from lexicon.documents.read_text import reading_of

        reader, glossing = self._prose_reader(**options), self._read_glossing(scope, first)
        return (reading_of(line, reader.edits(line), glossing) for line in each_line(blocks))

    def narrow(self, result: Result, *, scope: str = "all", first: bool = False) -> Result:
        """A `Conversion` with only the chosen spans, or a `Reading` with only those glossed."""
        from lexicon.documents.read_text import Reading

        choose = self._read_glossing if isinstance(result, Reading) else self._glossing
        return result.narrowed(choose(scope, first))

    def unknown(self, text: str) -> list[str]:
        """The distinct Hanja of a text that have no known reading, and so stay as they are."""
        return self._reader.unknown(text)

    def spans(self, text: str) -> list[Span]:
        """The spans of Hangul text that may be Sino-Korean, each with its candidates."""
        return next(self.spans_many([text]))

    def spans_many(self, texts: Iterable[str | None]) -> Iterator[list[Span]]:
        """`spans` for each text, on all cores."""
        from lexicon.convert.pieces import spans_of

        return spans_of(self._lattice_maker.finder, _strings(texts))

    def batch(self, texts: Iterable[str | None], *, max_candidates: int = 12) -> Batch:
        """The spans of these texts as padded arrays, for a scorer that takes tensors."""
        from lexicon.convert.batches import new_batch

        strings = list(_strings(texts))
        spans = list(self.spans_many(strings))
        return new_batch(self._lattice_maker.finder.offers, strings, spans, max_candidates)

    def converter(self, **options: Unpack[ConvertOptions]) -> Converter:
        """A converter with its options set, and its glossary and scorer loaded once."""
        converter = self._converters.get(**options)
        converter.remake = partial(self.converter, **options)
        return converter

    def convert(
        self, text: str, *, first: bool = False, **options: Unpack[ConvertOptions]
    ) -> Conversion:
        """One document in mixed script."""
        return next(self.convert_many([text], first=first, **options))

    def convert_many(
        self, texts: Iterable[str | None], *, first: bool = False, **options: Unpack[ConvertOptions]
    ) -> Iterator[Conversion]:
        """`convert` for each text, on all cores."""
        scope = options.get("scope", "words")
        conversions = self._converter(options).documents(_strings(texts))
        return (one.narrowed(self._glossing(scope, first)) for one in conversions)

    def convert_stream(
        self,
        blocks: Iterable[str],
        *,
        look_ahead: bool = True,
        first: bool = False,
        **options: Unpack[ConvertOptions],
    ) -> Iterator[Conversion]:
        """Convert one document of any size in flat memory, a line or a part of one at a time."""
        glossing = self._glossing(options.get("scope", "words"), first)
        pieces = self._converter(options).document(blocks, look_ahead)
        return (piece.narrowed(glossing) for piece in pieces)
