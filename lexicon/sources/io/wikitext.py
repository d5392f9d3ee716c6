"""MediaWiki dumps, and the markup that wikis share."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lexicon.script.hanja import ANY_HANJA
from lexicon.sources.io.files import InputFile
from lexicon.sources.io.streaming import elements


class Page(NamedTuple):
    """An article of a MediaWiki dump."""

    title: str
    text: str


def wiki_pages(file: InputFile, needs_hanja: bool = True) -> Iterator[Page]:
    """The articles of a MediaWiki dump that are no redirects, by default only those with Hanja."""
    for page in elements(file, "page"):
        file.report.read += 1
        if page.findtext("{*}ns", "0").strip() != "0" or page.find("{*}redirect") is not None:
            file.skip("not an article")
            continue
        title, text = page.findtext("{*}title", ""), page.findtext("{*}revision/{*}text", "")
        if not needs_hanja or ANY_HANJA.search(title) or ANY_HANJA.search(text):
            yield Page(title, text)
        else:
            file.skip("no Hanja")


_LINK = re.compile(r"\[\[(?:[^\[\]|\n]{0,200}\|)?([^\[\]|\n]{0,200})\]\]")
_HANJA_ONWARDS = re.compile(ANY_HANJA.pattern + ".*")


def unlinked(text: str) -> str:
    """Wiki text with each `[[target|label]]` as its label, and no bold or italic marks."""
    return _LINK.sub(r"\1", text).replace("'''", "").replace("''", "")


def lines_with_hanja(text: str) -> Iterator[str]:
    """The lines that hold any Hanja, found without splitting the rest."""
    for match in _HANJA_ONWARDS.finditer(text):
        yield text[text.rfind("\n", 0, match.start()) + 1 : match.end()]


TEMPLATE = re.compile(r"\{\{([^{}]*)\}\}")
"""An innermost template."""


def arguments(template: str) -> tuple[str, list[str], dict[str, str]]:
    """The lower-case name, positional arguments and named ones of an unlinked template."""
    name, *fields = (field.strip() for field in template.split("|"))
    named = (field.partition("=") for field in fields if "=" in field)
    return (
        name.lower(),
        [field for field in fields if "=" not in field],
        {key.strip(): value.strip() for key, _, value in named},
    )
