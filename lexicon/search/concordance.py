"""A word in its lines: those of the user's files, and the store's examples."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lexicon.caching import cached_property
from lexicon.db.search import examples_of
from lexicon.db.store import Store
from lexicon.reading.model import ReadingModel
from lexicon.script.hanja import SELECTORS
from lexicon.search.searched_files import SearchedFiles
from lexicon.sources.records import CorpusText, LabelledSentence, ListedSense


class Line(NamedTuple):
    """One use of a word, with the text on either side of it."""

    left: str
    word: str
    right: str
    hanja: str | None
    """The spelling that is meant, where the text or the dictionary says."""
    source: str
    document: str | None


class Concordance:
    """The uses of a form under any spelling, or of one spelling."""

    def __init__(
        self,
        store: Store,
        reading_model: ReadingModel,
        forms: Sequence[str],
        spellings: Sequence[str],
        hangul: bool,
        width: int,
    ) -> None:
        """With `hangul`, the forms count in their own right, whichever spelling is meant."""
        self._store, self._forms, self._spellings = store, forms, spellings
        self._hangul, self._width = hangul, width
        self._reading_model = reading_model

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        """市場 is also found as 市塲, and with a variation selector after a character."""
        words = [*self._spellings, *self._forms] if self._hangul else self._spellings
        variants = {char: char for word in words for char in word}
        for variant, standard in self._reading_model.folds.items():
            if standard in variants:
                variants[standard] += chr(variant)
        choices = []
        for word in words:
            rest = "".join(f"[{SELECTORS}]?[{re.escape(variants[char])}]" for char in word[1:])
            # A plain first character lets the search skip quickly to where it occurs.
            choices += [re.escape(char) + rest for char in variants[word[0]]]
        return re.compile("|".join(choices))

    def _unified(self, word: str) -> str:
        return self._reading_model.unify("".join(filter(str.isalnum, word)))

    def lines(self, files: SearchedFiles) -> Iterator[Line]:
        """The files come first, since the user asked for them. They are read only as needed."""
        for name, record in files.records():
            if isinstance(record, ListedSense):
                spelling = record.hanja and self._unified(record.hanja)
                for example in record.examples:
                    yield from self._of_example(record.hangul, spelling, example, name)
            elif isinstance(record, CorpusText):
                # The id of joined lines is that of the first, which would point to the wrong one.
                yield from self._of_text(record.text, name, None if record.joined else record.id)
            elif isinstance(record, LabelledSentence):
                yield from self._of_text(record.text, name, None)
        yield from self._of_store()

    def _of_text(self, text: str, source: str, document: str | None) -> Iterator[Line]:
        text = unicodedata.normalize("NFC", text)
        for found in self._pattern.finditer(text):
            hanja = None if found[0] in self._forms else self._unified(found[0])
            yield Line(*self._cut(text, *found.span()), hanja, source, document)

    def _of_store(self) -> Iterator[Line]:
        """The starter has no sentences, so collocations stand in for examples."""
        lines = [
            line
            for form in self._forms
            for example in examples_of(self._store, form)
            for line in self._of_example(*example)
        ]
        yield from lines or self._collocations()

    def _of_example(self, form: str, hanja: str | None, text: str, source: str) -> Iterator[Line]:
        """An example is in Hangul, and its sense says which spelling is meant.

        Those of 發電하다 show 發電 too, but those of 發電所 show another word.
        """
        for stem in filter(form.startswith, self._forms):
            spelling, ending = (hanja[: len(stem)], hanja[len(stem) :]) if hanja else (None, "")
            if form[len(stem) :] != ending or not (self._hangul or spelling in self._spellings):
                continue
            if not hanja and stem not in text:
                stem = stem.removesuffix("다")  # a native verb is filed as 먹다, and used as 먹었다
            if stem and (start := text.find(stem)) >= 0:
                yield Line(*self._cut(text, start, start + len(stem)), spelling, source, None)

    def _collocations(self) -> Iterator[Line]:
        for entry in filter(None, map(self._store.entry, self._forms)):
            for candidate in entry.candidates:
                if candidate.hanja in self._spellings:
                    for collocation in candidate.collocations:
                        left, _, right = collocation.partition("~")
                        yield Line(left, entry.form, right, candidate.hanja, "collocation", None)

    def _cut(self, text: str, start: int, end: int) -> tuple[str, str, str]:
        left = text[max(0, start - self._width) : start].rpartition("\n")[2]
        right = text[end : end + self._width].partition("\n")[0]
        return left.lstrip(), text[start:end], right.rstrip()
