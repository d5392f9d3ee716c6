"""Namuwiki, as the official JSON dump or as its Parquet copy."""

import re
from collections.abc import Iterator
from typing import Any

from lexicon.sources.io.files import InputFile
from lexicon.sources.io.parquet import parquet_rows
from lexicon.sources.io.streaming import json_items
from lexicon.sources.io.wikitext import lines_with_hanja, unlinked
from lexicon.sources.records import CorpusText

# Footnotes, the openings of {{{+1 …}}} and {{{#red …}}}, and paired emphasis marks.
_MARKUP = re.compile(r"\[\*[^\[\]]*\]|\{\{\{(?:[+\-#]\S* )?|\}\}\}|__|~~|\^\^|\[br\]")
_RUBY = re.compile(r"\[ruby\(([^,()\[\]]*), ?ruby=([^,()\[\]]*)[^\[\]]*\]")


def read(file: InputFile) -> Iterator[CorpusText]:
    """Only the lines with Hanja and a bracket are kept."""
    if file.suffix == ".parquet":
        pages: Iterator[Any] = parquet_rows(file, ("text", "title", "namespace"))
    else:
        pages = json_items(file, "item")
    for number, page in enumerate(pages, 1):
        file.report.read += 1
        if not isinstance(page, dict) or not isinstance(page.get("text"), str):
            file.malformed(number, "this item has no text")
        elif str(page.get("namespace") or 0) not in ("0", "문서") or page["text"].startswith(
            ("#redirect", "#넘겨주기")
        ):
            file.skip("not an article")
        elif lines := [_plain(line) for line in lines_with_hanja(page["text"]) if "(" in line]:
            yield CorpusText(str(page.get("title", number)), "\n".join(lines), glossed=True)
        else:
            file.skip("no Hanja")


def _plain(line: str) -> str:
    return _MARKUP.sub("", _RUBY.sub(r"\1(\2)", unlinked(line))).strip(" *>|")
