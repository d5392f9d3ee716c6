"""Korean Wikipedia, as the XML dump or as WikiExtractor's output."""

import html
import re
from collections.abc import Iterator

from lexicon.script.hanja import ANY_HANJA, HANJA
from lexicon.sources.corpora import corpus
from lexicon.sources.io.files import LARGEST_RECORD, InputFile
from lexicon.sources.io.wikitext import TEMPLATE, arguments, lines_with_hanja, unlinked, wiki_pages
from lexicon.sources.records import CorpusText

_TITLE = re.compile(r'title="(.*)"')
_NOISE = re.compile(r"<ref[^<>]*/>|<ref[^<>]*>[^<]*</ref>|<!--[^<>]*-->|</?[a-zA-Z][^<>]*>")
_BRACKET = re.compile(rf"[(（]|(?<!\[)\[[{HANJA}]|[{HANJA}]\[(?!\[)")
# The beginnings of the names of templates that give a spelling.
_SPELLING_TEMPLATES = (
    *("한자", "한국 한자", "한국한자", "한문", "중국어", "일본어"),
    *("lang", "llang", "zh", "ko-hhrm", "korean", "linktext", "ruby", "nowrap"),
)
_TEMPLATE_DEPTH = 3


def read(file: InputFile) -> Iterator[CorpusText]:
    """From a dump, only the lines with Hanja and a bracket are kept."""
    opening = file.opening
    if opening.startswith("<doc"):
        yield from _extracted(file)
    elif opening.startswith("<"):
        for page in wiki_pages(file):
            lines = filter(_BRACKET.search, lines_with_hanja(page.text))
            if text := "\n".join(map(_plain, lines)):
                yield CorpusText(page.title, text, glossed=True)
            else:
                file.skip("no Hanja")
    elif opening.startswith("{"):
        yield from (document._replace(glossed=True) for document in corpus.read(file))
    elif opening:
        raise file.error("it is neither a MediaWiki dump nor WikiExtractor output")


def _extracted(file: InputFile) -> Iterator[CorpusText]:
    """WikiExtractor's `<doc>` blocks are not well-formed XML."""
    title: str | None = None
    lines: list[str] = []
    size = 0
    for number, line in file.lines():
        if line.startswith("<doc "):
            if title is not None:
                file.report.read += 1
                file.malformed(number, "the <doc> before this one is not closed")
            match = _TITLE.search(line)
            title = html.unescape(match[1]) if match else str(number)
            lines, size = [], 0
        elif title is None:
            continue
        elif not line.startswith("</doc>"):
            size += len(line)
            if size <= LARGEST_RECORD:
                lines.append(line)
        else:
            if size > LARGEST_RECORD:
                file.oversized(number)
            else:
                file.report.read += 1
                yield CorpusText(title, "".join(lines), glossed=True)
            title = None
    if title is not None:
        raise file.error(f"it is cut off in the page {title}")


def _plain(line: str) -> str:
    line = unlinked(_NOISE.sub("", line))
    for _ in range(_TEMPLATE_DEPTH):
        if "{{" in line:
            line = TEMPLATE.sub(_spelling, line)
    return html.unescape(line).replace("\xa0", " ").lstrip("*#:; ")


def _spelling(template: re.Match[str]) -> str:
    """The Hanja in `{{한자|漢字}}` or `{{llang|zh|漢字}}`, and nothing for other templates."""
    name, positional, named = arguments(template[1])
    name = name.replace("_", " ").removeprefix("틀:")
    if not name.startswith(_SPELLING_TEMPLATES):
        return ""
    if name == "linktext":
        return "".join(positional)
    values = [named.get("t", ""), *positional, *named.values()]
    return next(filter(ANY_HANJA.search, values), "")
