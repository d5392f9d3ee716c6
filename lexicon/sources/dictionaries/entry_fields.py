"""Turn the loosely written fields of dictionary entries into senses and readings."""

import re
from collections.abc import Iterator, Sequence

from lexicon.script.hangul import ANY_HANGUL, HANGUL_RUN, is_syllable
from lexicon.script.hanja import ANY_HANJA, headword
from lexicon.script.parts_of_speech import ENDINGS
from lexicon.sources.io.wikitext import unlinked
from lexicon.sources.records import CharacterReading, Hun, ListedSense, Pair, Record

_SEPARATOR = re.compile(r"[/／,、;>]")


def alternatives(field: str) -> list[str]:
    """The values packed into one field: `美國/米國`, `륜>윤`."""
    if field.isalpha():
        return [field]
    return [value for part in _SEPARATOR.split(unlinked(field)) if (value := part.strip())]


def spelt_senses(hanja: str, hangul: str, senses: Sequence[ListedSense]) -> Iterator[ListedSense]:
    """The senses under each spelling in one field with each form in the other."""
    if spellings := list(filter(ANY_HANJA.search, alternatives(hanja))):
        for form in alternatives(hangul):
            yield from word_senses(spellings, form, senses)


def word_senses(
    spellings: Sequence[str], word: str, senses: Sequence[ListedSense]
) -> list[ListedSense]:
    """The senses under each of a word's spellings, or if it has none, as a native word's."""
    form = headword(word)
    if not spellings:
        native = HANGUL_RUN.fullmatch(form)
        return [ListedSense._make((None, form, *sense[2:])) for sense in senses] if native else []
    if not ANY_HANGUL.search(form):
        return []
    spelt, first = [], None
    for written in filter(ANY_HANJA.search, spellings):
        spelling = _with_ending(written, form) if form.endswith(ENDINGS) else written
        first = first or spelling
        spelling_of = None if spelling == first else first
        for sense in senses:
            spelt.append(ListedSense._make((spelling, form, *sense[2:-1], spelling_of)))
    return spelt


def _with_ending(spelling: str, form: str) -> str:
    """A verb's spelling may give its stem alone: 工夫 for 공부하다."""
    ending = form[len(headword(spelling)) :]
    return spelling + ending if ending in ENDINGS else spelling


def character(hanja: str, eum: str, hun: str | None) -> Iterator[Record]:
    """A character's reading, and its pair with the 훈음 as the meaning: 天 하늘 천."""
    if is_syllable(eum) and len(hanja) == 1 and ANY_HANJA.match(hanja):
        yield CharacterReading(hanja, eum)
        if hun:
            yield Hun(hanja, eum, f"{hun} {eum}")
        yield Pair(hanja, eum, None, f"{hun} {eum}" if hun else None, "character")
