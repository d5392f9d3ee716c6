"""A user's own word list, as a dictionary source."""

import re
from collections.abc import Iterator
from itertools import repeat

from lexicon.script.hanja import ANY_HANJA
from lexicon.sources.dictionaries.list_rows import Details
from lexicon.sources.dictionaries.list_tables import WordColumns, listed_words
from lexicon.sources.io.files import InputFile
from lexicon.sources.io.sheets import RowNumber
from lexicon.sources.records import ListedSense, Pair

_LONGEST_COUNT = 15  # digits
# 1234, 1,234, 1 234, 12.0, 12회. In 1.234 the stop may be either kind of mark.
_COUNT = re.compile(r"(\d{1,15}|\d{1,3}(?:[,\s']\d{3}){1,4})(?:[.,]00?)?\s?[회번]?")
_EXPONENT = re.compile(r"\d(?:\.\d+)?[Ee]\+(?:0?\d|1[0-4])")  # as a spreadsheet shows it
_NO_COUNT = ("", "-", "n/a", "na", "nan", "null")
_SENSE_COLUMNS = frozenset(("level", "field", "examples"))


def read(file: InputFile) -> Iterator[Pair | ListedSense]:
    """A pair for each word with Hanja, and a sense for each word that the list says more about."""
    for words in listed_words(file):
        if _are_bare_pairs(words):
            yield from _bare_pairs(words)
        else:
            for word in words.one_by_one():
                yield from _word_records(file, *word)


def _are_bare_pairs(words: WordColumns) -> bool:
    """Whether no word needs a sense, and no count needs cleaning."""
    counts = words.details.get("count", ())
    return (
        len(words.lines) > 1  # only a row that is read alone can lack its Hanja
        and _SENSE_COLUMNS.isdisjoint(words.details)
        and all(map(str.isdecimal, counts))
        and max(map(len, counts), default=0) <= _LONGEST_COUNT
    )


def _bare_pairs(words: WordColumns) -> Iterator[Pair]:
    details, nothing = words.details, repeat(None)
    meanings, parts_of_speech = (
        [cell or None for cell in details[name]] if name in details else nothing
        for name in ("meaning", "pos")
    )
    counts = map(int, details["count"]) if "count" in details else nothing
    fields = zip(words.spellings, words.forms, nothing, meanings, parts_of_speech, counts)
    # This is Pair._make without a Python call for each row, which would double the time.
    return map(tuple.__new__, repeat(Pair), fields)


def _word_records(
    file: InputFile, line: RowNumber, form: str, spelling: str, details: Details
) -> Iterator[Pair | ListedSense]:
    if ANY_HANJA.search(form):
        file.malformed(line, f"{form} has no Hangul")
        return
    if spelling in ("", form):
        yield _sense(None, form, details)
        return
    try:
        count = _count(details.get("count", ""))
    except ValueError:
        file.malformed(line, f"the count `{details['count']}` is not a whole number")
        return
    if _SENSE_COLUMNS.isdisjoint(details):
        meaning, pos = details.get("meaning") or None, details.get("pos") or None
        yield Pair(spelling, form, meaning=meaning, pos=pos, count=count)
    else:
        yield Pair(spelling, form, count=count)
        yield _sense(spelling, form, details)


def _count(cell: str) -> int | None:
    if match := _COUNT.fullmatch(cell):
        return int(re.sub(r"\D", "", match[1]))
    if cell.lower() in _NO_COUNT:
        return None
    if _EXPONENT.fullmatch(cell) and float(cell).is_integer():
        return int(float(cell))
    raise ValueError(cell)


def _sense(spelling: str | None, form: str, details: Details) -> ListedSense:
    examples = (example.strip() for example in details.get("examples", "").splitlines())
    return ListedSense(
        spelling,
        form,
        pos=details.get("pos") or None,
        level=details.get("level") or None,
        field=details.get("field") or None,
        definition=details.get("meaning") or None,
        examples=tuple(filter(None, examples)),
    )
