"""Korean Wikipedia, as the XML dump or as WikiExtractor's output."""

import html
import re
from collections.abc import Iterator

from lexicon.script.hanja import ANY_HANJA
from lexicon.sources.corpora import corpus
from lexicon.sources.io.files import LARGEST_RECORD, InputFile
from lexicon.sources.io.wikitext import TEMPLATE, arguments, lines_with_hanja, unlinked, wiki_pages
from lexicon.sources.records import Document

_TITLE = re.compile(r'title="(.*)"')
_NOISE = re.compile(r"<ref[^<>]*/>|<ref[^<>]*>[^<]*</ref>|<!--[^<>]*-->|</?[a-zA-Z][^<>]*>")
_SPELLING_TEMPLATES = ("한자", "lang", "llang", "zh", "중국어", "ko-hhrm", "linktext", "ruby")


def read(file: InputFile) -> Iterator[Document]:
    """From a dump, only the lines with Hanja and a bracket are kept."""
    opening = file.opening()
    if opening.startswith("<doc"):
        yield from _extracted(file)
    elif opening.startswith("<"):
        for page in wiki_pages(file):
            lines = (line for line in lines_with_hanja(page.text) if "(" in line or "（" in line)
            if text := "\n".join(map(_plain, lines)):
                yield Document(page.title, text, glossed=True)
    elif opening.startswith("{"):
        yield from (document._replace(glossed=True) for document in corpus.read(file))
    elif opening:
        raise file.error("it is neither a MediaWiki dump nor WikiExtractor output")


def _extracted(file: InputFile) -> Iterator[Document]:
    """WikiExtractor's `<doc>` blocks are not well-formed XML."""
    title, lines, size = None, list[str](), 0
    for number, line in file.lines():
        if line.startswith("<doc "):
            if title is not None:
                file.malformed(number, "the <doc> before this one is not closed")
            file.report.read += 1
            match = _TITLE.search(line)
            title, lines, size = html.unescape(match[1]) if match else str(number), [], 0
        elif title is not None and line.startswith("</doc>"):
            yield Document(title, "".join(lines), glossed=True)
            title = None
        elif title is not None:
            lines.append(line)
            if (size := size + len(line)) > LARGEST_RECORD:
                raise file.error(f"the page at line {number} is over the limit of 16 MB")
    if title is not None:
        raise file.error(f"it is cut off in the page {title}")


def _plain(line: str) -> str:
    line = unlinked(_NOISE.sub("", line))
    for _ in range(3):  # the depth to which templates are seen to nest
        if "{{" in line:
            line = TEMPLATE.sub(_spelling, line)
    return html.unescape(line).replace("\xa0", " ").lstrip("*#:; ")


def _spelling(template: re.Match[str]) -> str:
    """The Hanja in `{{한자|漢字}}` or `{{llang|zh|漢字}}`, and nothing for other templates."""
    name, positional, named = arguments(template[1])
    if not name.startswith(_SPELLING_TEMPLATES):
        return ""
    if name == "linktext":
        return "".join(positional)
    values = [named.get("t", ""), *positional, *named.values()]
    return next(filter(ANY_HANJA.search, values), "")
