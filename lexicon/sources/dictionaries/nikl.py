"""The dictionaries of 국립국어원: 표준국어대사전, 우리말샘 and 한국어기초사전, in XML or JSON."""

import html
import re
from collections.abc import Iterator
from string import digits

from lexicon.script.hanja import ANY_HANJA, HANJA, headword
from lexicon.sources.dictionaries.entry_fields import alternatives, word_senses
from lexicon.sources.dictionaries.nikl_layouts import NiklEntry, entries
from lexicon.sources.io.files import InputFile
from lexicon.sources.records import ListedSense

_MARKUP = re.compile(r"</?equ>|▽")
# Beijing[北京] is a loan, and 김치 (←沈菜) is no longer read as its Hanja are.
_ONLY_ETYMOLOGY = re.compile(rf"\[[^\[\]]*[{HANJA}]|←[{HANJA}]")
_MOST_SPELLINGS = 16


def read(file: InputFile) -> Iterator[ListedSense]:
    """Each sense of each word, once for each of its spellings."""
    for number, entry in file.counted(entries(file)):
        word = entry.word.strip().rstrip(digits)  # 각자01 has a homograph's number
        if not word:
            file.malformed(number, "this item has no headword")
            continue
        form = headword(word.replace("-", ""))  # most have a hyphen, and are then done quickly
        senses = [
            _affix(word, sense) if sense.pos == "접사" else sense
            for sense in entry.senses or [ListedSense(None, "")]
            if not (sense.definition or "").startswith("→")
        ]
        spellings = _spellings(entry, len(form))
        if not senses:
            file.skip("non-standard word")
        elif entry.regional and not spellings:
            file.skip("dialect or archaic word")
        elif found := word_senses(spellings, form, senses):
            yield from found
        else:
            file.skip("no word")


def _affix(word: str, sense: ListedSense) -> ListedSense:
    """The headword's hyphen tells the two kinds of 접사 apart."""
    return sense._replace(pos="접미사" if word.startswith("-") else "접두사")


def _spellings(entry: NiklEntry, size: int) -> list[str]:
    """A slash parts whole spellings, or the spellings of one part: 布告/佈告 + 하다."""
    if (origin := "".join(entry.origin)).isalpha():
        return [origin] if ANY_HANJA.search(origin) else []
    parts = [_MARKUP.sub("", html.unescape(part)) for part in entry.origin]
    origin = "".join(parts)
    if not ANY_HANJA.search(origin) or _ONLY_ETYMOLOGY.search(origin):
        return []
    whole = alternatives(origin)
    if len(whole) == 1 or all(len(headword(spelling)) == size for spelling in whole):
        return whole
    spellings = [""]
    for part in "\n".join(parts).replace("\n/\n", "/").split("\n"):
        options = alternatives(part)
        spellings = [start + option for start in spellings for option in options][:_MOST_SPELLINGS]
    return spellings
