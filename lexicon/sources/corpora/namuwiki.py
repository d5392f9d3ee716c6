"""Namuwiki, as the official JSON dump or as a copy in Parquet or JSON Lines."""

import re
from collections.abc import Iterator
from typing import Any

from lexicon.script.hanja import ANY_HANJA
from lexicon.sources.io.files import InputFile
from lexicon.sources.io.parquet import parquet_rows
from lexicon.sources.io.streaming import json_items
from lexicon.sources.io.wikitext import unlinked
from lexicon.sources.records import CorpusText

_ARTICLES = ("0", "문서")
_REDIRECTS = ("#redirect", "#넘겨주기")
# Footnotes, the openings of {{{+1 …}}} and {{{#red …}}}, and paired emphasis marks.
_MARKUP = re.compile(r"\[\*[^\[\]]*\]|\{\{\{(?:[+\-#]\S* )?|\}\}\}|__|~~|\^\^|\[br\]")
_RUBY = re.compile(r"\[ruby\(([^,()\[\]]*), ?ruby=([^,()\[\]]*)[^\[\]]*\]")


def read(file: InputFile) -> Iterator[CorpusText]:
    """Only the lines with Hanja and a bracket are kept."""
    for number, page in _pages(file):
        text = page.get("text") if isinstance(page, dict) else None
        if not isinstance(text, str):
            file.malformed(number, "this item has no text")
        elif "title" not in page:  # it is more likely a corpus of another kind
            file.malformed(number, "this item has no title")
        elif str(page.get("namespace") or 0) not in _ARTICLES or text.startswith(_REDIRECTS):
            file.skip("not an article")
        elif lines := [line for line in text.split("\n") if "(" in line and ANY_HANJA.search(line)]:
            title = str(page["title"])
            yield CorpusText(title, "\n".join(map(_plain, lines)), glossed=True)
        else:
            file.skip("no Hanja")


def _pages(file: InputFile) -> Iterator[tuple[int, Any]]:
    if file.suffix == ".parquet":
        return file.counted(parquet_rows(file, ("text", "title", "namespace")))
    if file.opening.startswith("{"):
        return file.json_lines(dict[str, Any])
    return file.counted(json_items(file, "item"))


def _plain(line: str) -> str:
    line = unlinked(line)
    if "[ruby" in line:
        line = _RUBY.sub(r"\1(\2)", line)
    return _MARKUP.sub("", line).strip(" *>|")
