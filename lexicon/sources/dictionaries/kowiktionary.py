"""Korean Wiktionary's XML dump."""

import re
from collections.abc import Iterator

from lexicon.script.hangul import HANGUL
from lexicon.script.hanja import ANY_HANJA, HANJA
from lexicon.sources.dictionaries.entries import character, word_pairs
from lexicon.sources.io.files import InputFile
from lexicon.sources.io.wikitext import TEMPLATE, Page, arguments, unlinked, wiki_pages
from lexicon.sources.records import Record

_LANGUAGE = re.compile(r"^==([^=\n]+)==[ \t]*$", re.MULTILINE)
_HEADING = re.compile(r"=+([^=\d]*)(\d*)[ =]*$")
_DEFINITION = re.compile(r"#+(?![:*#])\s*(.*)|\*\s*\d+(?:-\d+)?\.\s*(.*)")
_SPELLING = rf"[{HANJA}][{HANJA}/／, ]*"
_ETYMOLOGY = re.compile(
    rf"[*:\s]*(?:어원\s*:\s*)?(?:한자어?|한문)\s*({_SPELLING})(?![^.(（]*\+)"
    rf"|[*:\s]*어원.*\(한자\s*({_SPELLING})\)"
)
_HTML = re.compile(r"<[^<>]*>|\[\[(?:Category|분류):[^\[\]]*\]\]")
_SYLLABLE = re.compile(rf"(?<![{HANGUL}])[{HANGUL}](?![{HANGUL}])")
_LIST_MARK = re.compile(r"[·,]|\(?\d+[.)]")
_PARTS_OF_SPEECH = ("사", "어구", "어근", "관용구")  # how such headings end: 명사, 접미사
_HEADS = ("ko-noun", "ko-pos", "ko-proper noun", "ko-verb", "ko-adj", "ko-adv", "한국어 ")


def read(file: InputFile) -> Iterator[Record]:
    """Only the 한국어 section of a page counts, and the 한자 section of a character's."""
    for page in wiki_pages(file):
        if records := list(dict.fromkeys(_page(page))):
            yield from records
        else:
            file.skip("no Korean pair")


def _page(page: Page) -> Iterator[Record]:
    parts = _LANGUAGE.split(page.text)
    for language, section in zip(parts[1::2], parts[2::2]):
        if language.strip() not in ("한국어", "한자"):
            continue
        section = unlinked(_HTML.sub("", section))
        if len(page.title) == 1:
            yield from _character(page.title, section)
        if language.strip() == "한국어":
            yield from _words(page.title, section)


def _character(title: str, section: str) -> Iterator[Record]:
    for template in TEMPLATE.findall(section):
        name, positional, named = arguments(template)
        if name == "한자풀이":
            hun, eum = named.get("훈", ""), named.get("음", "")
        elif name == "ko-hanja" and positional:
            hun, eum = ["", *positional][-2:]
        else:
            continue
        huns = [part.strip() for part in _LIST_MARK.split(hun) if part.strip()]
        eums = _SYLLABLE.findall(eum)
        for index, syllable in enumerate(eums):
            own = huns[index : index + 1] if len(huns) == len(eums) else huns
            yield from character(title, syllable, ", ".join(own))


def _words(title: str, section: str) -> Iterator[Record]:
    """Homonyms share a page, so it is read in blocks of one word each."""
    for pos, lines in _blocks(section):
        spellings = [(s, i) for i, line in enumerate(lines) for s in _spellings(title, line)]
        definitions = [(d, i) for i, line in enumerate(lines) if (d := _definition(line))]
        # The 어원 line comes before its definition on some pages, and after it on others.
        after = bool(spellings and definitions) and spellings[0][1] > definitions[0][1]
        after = after and spellings[-1][1] > definitions[-1][1]
        for (hanja, hangul, gloss), at in spellings:
            near = [d for d, i in definitions if (i < at if after else i >= at)]
            yield from word_pairs(hanja, hangul, gloss or (near or [""])[-after], pos)


def _blocks(section: str) -> Iterator[tuple[str | None, list[str]]]:
    pos: str | None = None
    lines: list[str] = []
    for line in section.splitlines():
        if not (heading := _HEADING.match(line.strip())):
            lines.append(line)
            continue
        name = heading[1].strip()
        is_pos = name.endswith(_PARTS_OF_SPEECH)
        if (heading[2] or is_pos) and any(map(_definition, lines)):
            yield pos, lines
            lines = []
        pos = name if is_pos else pos
    yield pos, lines


def _definition(line: str) -> str:
    match = _DEFINITION.match(line)
    return TEMPLATE.sub("", match[1] or match[2] or "").strip() if match else ""


def _spellings(title: str, line: str) -> Iterator[tuple[str, str, str | None]]:
    """The Hanja, the Hangul and any gloss of its own for each pair on a line."""
    if match := _ETYMOLOGY.match(line):
        yield match[1] or match[2], title, None
    for template in TEMPLATE.findall(line):
        name, positional, named = arguments(template)
        if name.endswith("hanja form of") and positional:
            yield title, positional[0], next(iter(positional[1:]), None)
        elif name == "어원" and positional and "한자" in named.get("형태", "한자"):
            yield positional[0], title, None
        elif name == "ko-etym-sino":
            yield "".join(filter(ANY_HANJA.match, positional)), title, None
        elif name.startswith(_HEADS) and "hangeul" in named:
            yield title, named["hangeul"], None
        elif name.startswith(_HEADS):
            yield named.get("hanja") or named.get("한자", ""), title, None
