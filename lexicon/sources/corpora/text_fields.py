"""Documents that are one field of a record: in JSON Lines, a JSON array, CSV, TSV or Parquet."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain, islice, repeat
from pathlib import PurePath
from typing import Any

from lexicon.script.hanja import ANY_HANJA
from lexicon.sources.io.files import InputFile
from lexicon.sources.io.parquet import parquet_columns, parquet_rows
from lexicon.sources.io.sheets import SPREADSHEETS, RowNumber, delimited, rows
from lexicon.sources.io.streaming import json_items, json_keys
from lexicon.sources.records import CorpusText

_TEXT_FIELDS = ("text", "body", "content", "본문", "원문", "내용", "텍스트", "sentence", "문장")
"""Without the `text_field` option, the first of these that a file has is its text."""
_TABLES = (".csv", ".tsv", *SPREADSHEETS)
_SAMPLE = 20  # the records or rows in which the text field is looked for
_ARRAY = re.compile(r'\[\s*\{\s*"')
_ARRAY_KEYS = ("data", "document", "documents", "articles", "records", "items", "rows")
_INDENTED_OBJECT = re.compile(r"\{[ \t]*\n")

_Records = Iterator[tuple[RowNumber, Any]]


def has_fields(file: InputFile) -> bool:
    """Whether the file holds records, and not plain text."""
    if file.suffix in (*_TABLES, ".parquet", ".jsonl", ".ndjson", ".json"):
        return True
    return file.opening.startswith('{"') or bool(_ARRAY.match(file.opening))


def documents(file: InputFile, any_field: bool = False) -> Iterator[CorpusText]:
    """A document for each record. With `any_field`, one with no text field gives all its text."""
    records = _records(file)
    opening = list(islice(records, _SAMPLE))
    names = list(dict.fromkeys(name for _, record in opening for name in _names(record)))
    field = _text_field(file, names)
    all_will_do = any_field and not file.options.get("text_field")
    if all_will_do and field and _key(field) != "text":  # a title may hold glosses too
        field = None
    if field is None and names and not all_will_do:
        _refuse_or_pass_over(file, names, opening)
        return
    name = PurePath(file.name).name
    for line, record in chain(opening, records):
        value = _value(record, field) if field else record
        if value is None and all_will_do:
            value = record
        text = value if isinstance(value, str) else "\n".join(_strings(value))
        if text:
            own_id = record.get("id") if isinstance(record, dict) else None
            yield CorpusText(f"{name}:{line}" if own_id in (None, "") else str(own_id), text)
        elif value == "" or any_field:
            file.skip("no text")
        else:
            file.malformed(line, f"it has no text in `{field or 'text'}`")


def _text_field(file: InputFile, names: Iterable[str]) -> str | None:
    """The text field as this file writes its name. A dot leads into an object: `content.body`."""
    written = {_key(name): name for name in names}
    if chosen := file.options.get("text_field"):
        if _key(chosen) in written:
            return written[_key(chosen)]
        return str(chosen) if _key(chosen.partition(".")[0]) in written else None
    return next((written[name] for name in _TEXT_FIELDS if name in written), None)


def _key(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().lower()


def _refuse_or_pass_over(file: InputFile, names: list[str], opening: list[Any]) -> None:
    """A folder's `metadata.json` need not stop a build, but a file with Hanja in it may be text."""
    chosen = file.options.get("text_field") or "text"
    cause = f"it has no field `{chosen}`, only {', '.join(name[:20] for name in names[:12])}"
    if {"hangul", "mixed"} <= set(map(_key, names)):
        raise file.error(f"{cause}. Those are sentence pairs, so give it as parallel:{file.name}")
    if ANY_HANJA.search(str(opening)) or ANY_HANJA.search("".join(names)):
        raise file.error(
            f"{cause}. Call the one with the text `text`, or name it as `text_field` in a recipe. "
            "Give sentences in both scripts as parallel:PATH, or leave the file out with a glob"
        )
    file.malformed(1, cause, reason="file with no text field")


def _names(record: object) -> Iterable[str]:
    return record if isinstance(record, dict) else ()


def _value(record: object, field: str) -> object:
    if not isinstance(record, dict):
        return record
    if field in record:
        return record[field]
    outer, _, inner = field.partition(".")
    return _value(record[outer], inner) if isinstance(record.get(outer), dict) else None


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


def _records(file: InputFile) -> _Records:
    if file.suffix in _TABLES:
        return _table_records(file)
    if file.suffix == ".parquet":
        columns = parquet_columns(file)
        if field := _text_field(file, columns):
            columns = [field, field.partition(".")[0], "id"]
        return file.counted(parquet_rows(file, columns))
    opening = file.opening
    if _ARRAY.match(opening) or (file.suffix == ".json" and opening.startswith("[")):
        return file.counted(json_items(file, "item"))
    if file.suffix == ".json" and (key := _key_of_array(file, opening)):
        return file.counted(json_items(file, f"{key}.item"))
    if _INDENTED_OBJECT.match(opening):
        return file.counted(json_items(file, ""))
    return file.json_lines(dict[str, Any])


def _key_of_array(file: InputFile, opening: str) -> str | None:
    """Where an object keeps its records, often after some metadata. One with text is a record."""
    kinds = json_keys(opening)
    if _text_field(file, kinds):
        return None
    return next((key for key in _ARRAY_KEYS if kinds.get(key) == "start_array"), None)


def _table_records(file: InputFile) -> _Records:
    """The header is the first row that names the text, so a title above it does no harm."""

    def names_the_text(cells: list[str]) -> bool:
        return _text_field(file, cells) is not None

    if file.suffix in SPREADSHEETS:
        table = rows(file)
    elif file.suffix == ".tsv":  # prose has commas, but no tabs
        table = delimited(file, names_the_text, lambda cells: len(cells) > 1, separators="\t")
    else:
        table = delimited(file, names_the_text, is_row=None, separators=",;\t|")
    table = ((line, cells) for line, cells in table if any(map(str.strip, cells)))
    opening = list(islice(table, _SAMPLE))
    start = next((at for at, (_, cells) in enumerate(opening) if names_the_text(cells)), None)
    if start is not None:
        header, opening = opening[start][1], opening[start + 1 :]
    elif all(len(cells) == 1 for _, cells in opening):
        header = [file.options.get("text_field") or "text"]
    else:  # the first row is kept as a record too, since it may be no header
        header = opening[0][1]
    header = ["id" if _key(title) == "id" else title.strip() for title in header]
    for line, cells in chain(opening, table):
        file.report.read += 1
        if len(header) == 1:  # its commas need no quotation marks
            yield line, {header[0]: ",".join(cells).strip()}
        elif start is None:
            titles = (
                title or f"column {at}" for at, title in enumerate(chain(header, repeat("")), 1)
            )
            yield line, dict(zip(titles, cells))
        elif "".join(cells[len(header) :]).strip():
            file.malformed(line, "it has more cells than the header. Put the text in quotes")
        else:
            yield line, dict(zip(header, map(str.strip, cells)))
