"""A user's own word list, as a dictionary source."""

import re
from collections.abc import Iterator

from lexicon.script.hanja import ANY_HANJA
from lexicon.sources.dictionaries.list_rows import Details, listed_words
from lexicon.sources.io.files import InputFile
from lexicon.sources.records import Pair, Sense

# 1234, 1,234, 1 234, 12.0, 12회. In 1.234 the stop may be either kind of mark.
_COUNT = re.compile(r"(\d{1,15}|\d{1,3}(?:[,\s']\d{3}){1,4})(?:[.,]00?)?\s?[회번]?")
_EXPONENT = re.compile(r"\d\.\d+[Ee]\+(?:0?\d|1[0-4])")  # as a spreadsheet shows a large number
_NO_COUNT = ("", "-", "n/a", "na", "nan", "null")
_SENSE_COLUMNS = frozenset(("level", "field", "examples"))


def read(file: InputFile) -> Iterator[Pair | Sense]:
    """A pair for each word with Hanja, and a sense for each word that the list says more about."""
    for line, form, spelling, details in listed_words(file):
        if not spelling or spelling == form:
            if ANY_HANJA.search(form):
                file.malformed(line, f"{form} has no Hangul")
            else:
                yield _sense(None, form, details)
            continue
        try:
            count = _count(details["count"]) if "count" in details else None
        except ValueError:
            file.malformed(line, f"the count `{details['count']}` is not a whole number")
            continue
        if _SENSE_COLUMNS.isdisjoint(details):
            meaning, pos = details.get("meaning") or None, details.get("pos") or None
            yield Pair(spelling, form, None, meaning, pos, count)
        else:
            yield Pair(spelling, form, count=count)
            yield _sense(spelling, form, details)


def _count(cell: str) -> int | None:
    if match := _COUNT.fullmatch(cell):
        return int(cell if cell.isdigit() else re.sub(r"\D", "", match[1]))
    if cell.lower() in _NO_COUNT:
        return None
    if _EXPONENT.fullmatch(cell) and float(cell).is_integer():
        return int(float(cell))
    raise ValueError(cell)


def _sense(spelling: str | None, form: str, details: Details) -> Sense:
    examples = (example.strip() for example in details.get("examples", "").splitlines())
    return Sense(
        spelling,
        form,
        pos=details.get("pos") or None,
        level=details.get("level") or None,
        field=details.get("field") or None,
        definition=details.get("meaning") or None,
        examples=tuple(filter(None, examples)),
    )
