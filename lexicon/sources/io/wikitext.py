"""MediaWiki dumps, and the markup that wikis share."""

import re
from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

from lexicon.script.hanja import ANY_HANJA
from lexicon.sources.io.files import InputFile
from lexicon.sources.io.streaming import elements, local_name

_PAGE_FIELDS = ("{*}title", "{*}ns", "{*}redirect", "{*}text")
_LINK = re.compile(r"\[\[(?:[^\[\]|\n]{0,200}\|)?([^\[\]|\n]{0,200})\]\]")
_HANJA_ONWARDS = re.compile(ANY_HANJA.pattern + ".*")

TEMPLATE = re.compile(r"\{\{([^{}]*)\}\}")
"""An innermost template."""


class Page(NamedTuple):
    """An article of a MediaWiki dump."""

    title: str
    text: str


def wiki_pages(file: InputFile) -> Iterator[Page]:
    """The articles of a MediaWiki dump that are no redirects."""
    for _, page in file.counted(elements(file, "page")):
        fields: dict[str, str] = {}
        for field in page.iter(_PAGE_FIELDS):  # one pass is quicker than a search for each
            fields.setdefault(local_name(field), field.text or "")
        if fields.get("ns", "0").strip() != "0" or "redirect" in fields:
            file.skip("not an article")
        else:
            yield Page(fields.get("title", ""), fields.get("text", ""))


def unlinked(text: str) -> str:
    """Wiki text with each `[[target|label]]` as its label, and no bold or italic marks."""
    if "[" in text:
        text = _LINK.sub(itemgetter(1), text)  # Python 3.11 fills in `\1` much more slowly
    return text.replace("'''", "").replace("''", "") if "'" in text else text


def lines_with_hanja(text: str) -> Iterator[str]:
    """The lines that hold any Hanja, found without splitting the rest."""
    for match in _HANJA_ONWARDS.finditer(text):
        yield text[text.rfind("\n", 0, match.start()) + 1 : match.end()]


def arguments(template: str) -> tuple[str, list[str], dict[str, str]]:
    """The lower-case name, positional arguments and named ones of an unlinked template."""
    name, *fields = (field.strip() for field in template.split("|"))
    named = (field.partition("=") for field in fields if "=" in field)
    return (
        name.lower(),
        [field for field in fields if "=" not in field],
        {key.strip(): value.strip() for key, _, value in named},
    )
