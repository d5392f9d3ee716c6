"""Korean Wiktionary's XML dump."""

import re
from collections.abc import Iterator

from lexicon.script.hangul import HANGUL
from lexicon.script.hanja import ANY_HANJA, HANJA
from lexicon.sources.dictionaries.entry_fields import character, spelt_senses, word_senses
from lexicon.sources.io.files import InputFile
from lexicon.sources.io.wikitext import TEMPLATE, Page, arguments, unlinked, wiki_pages
from lexicon.sources.records import ListedSense, Record

_LANGUAGE = re.compile(r"^==([^=\n]+)==[ \t]*$", re.MULTILINE)
_HEADING = re.compile(r"=+([^=\d]*)(\d*)[ =]*$")
_DEFINITION = re.compile(r"#+(?![:*#])\s*(.*)|\*\s*\d+(?:-\d+)?\.\s*(.*)")
_EXAMPLE = re.compile(r"#+[:*]+\s*(.*)|:\*\s*(.*)")
_FILE = re.compile(r"(?i)(?:file|파일):.*")
_SPELLING = rf"[{HANJA}][{HANJA}/／, ]*"
_ETYMOLOGY = re.compile(
    rf"[*:\s]*(?:어원\s*:\s*)?(?:한자어?|한문)\s*({_SPELLING})(?![^.(（]*\+)"
    rf"|[*:\s]*어원.*\(한자\s*({_SPELLING})\)"
    rf"|[*:\s]*어원\s*:\s*({_SPELLING})\.?\s*$"
)
_HTML = re.compile(r"<[^<>]*>|\[\[(?:Category|분류):[^\[\]]*\]\]")
_SYLLABLE = re.compile(rf"(?<![{HANGUL}])[{HANGUL}](?![{HANGUL}])")
_LIST_MARK = re.compile(r"[·,]|\(?\d+[.)]")
_PARTS_OF_SPEECH = ("사", "어구", "어근", "관용구")  # how such headings end: 명사, 접미사
_HEADS = ("ko-noun", "ko-pos", "ko-proper noun", "ko-verb", "ko-adj", "ko-adv", "한국어 ", "표제어")
_DEEPEST_TEMPLATE = 3


def read(file: InputFile) -> Iterator[Record]:
    """Only the 한국어 section of a page counts, and the 한자 section of a character's."""
    for page in wiki_pages(file):
        if records := list(dict.fromkeys(_page(page))):
            yield from records
        else:
            file.skip("no Korean word")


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
    for template in _templates(section):
        name, positional, named = arguments(template)
        if name == "한자풀이":
            numbers = ("", "1", "2", "3", "4", "5")
            said = [(named.get(f"훈{n}", ""), named.get(f"음{n}", "")) for n in numbers]
        elif name == "ko-hanja" and positional:
            said = [(["", *positional][-2], positional[-1])]
        else:
            continue
        for hun, eum in said:
            huns = [part.strip() for part in _LIST_MARK.split(hun) if part.strip()]
            eums = _SYLLABLE.findall(eum)
            for index, syllable in enumerate(eums):
                own = huns[index : index + 1] if len(huns) == len(eums) else huns
                yield from character(title, syllable, ", ".join(own))


def _templates(text: str) -> Iterator[str]:
    """Each template, the innermost first. In an outer one, an inner stands as its last argument."""
    for _ in range(_DEEPEST_TEMPLATE):
        yield from TEMPLATE.findall(text)
        text = TEMPLATE.sub(lambda inner: ["", *arguments(inner[1])[1]][-1], text)


def _words(title: str, section: str) -> Iterator[Record]:
    """Homonyms share a page, so it is read in blocks of one word each."""
    for pos, lines in _blocks(section):
        spellings = [
            ((hanja, hangul, gloss), at)
            for at, line in enumerate(lines)
            for hanja, hangul, gloss in _spellings(title, line)
            if ANY_HANJA.search(hanja)
        ]
        senses = _senses(pos, lines)
        if not spellings and not any(ANY_HANJA.search(line) for line in lines if "어원" in line):
            yield from word_senses([], title, list(senses.values()))
        places = sorted({-1, len(lines), *(at for _, at in spellings)})
        # The 어원 line comes before its definitions on some pages, and after them on others.
        after = bool(spellings and senses) and places[1] > min(senses) and places[-2] > max(senses)
        for (hanja, hangul, gloss), at in spellings:
            index = places.index(at)
            start, end = (places[index - 1], at) if after else (at, places[index + 1])
            own = [sense for line, sense in senses.items() if start <= line < end]
            if gloss or not own:
                own = [ListedSense(None, "", pos, definition=gloss, language=gloss and "ko")]
            yield from spelt_senses(hanja, hangul, own)


def _senses(pos: str | None, lines: list[str]) -> dict[int, ListedSense]:
    """The senses of a block, with no spelling yet, under the lines that define them."""
    senses: dict[int, ListedSense] = {}
    last = None
    for at, line in enumerate(lines):
        if definition := _definition(line):
            senses[last := at] = ListedSense(None, "", pos, definition=definition, language="ko")
        elif _HEADING.match(line):
            last = None
        elif last is not None and (example := _EXAMPLE.match(line)):
            senses[last] = _with_example(senses[last], example[1] or example[2] or "")
    return senses


def _with_example(sense: ListedSense, line: str) -> ListedSense:
    """An example that names its source is only counted."""
    text = _FILE.sub("", TEMPLATE.sub("", line)).strip()
    for template in TEMPLATE.findall(line):
        name, positional, named = arguments(template)
        if "출처" in named or name.startswith("따옴"):
            return sense._replace(quoted=sense.quoted + 1)
        if name in ("예문", "ux") and positional[1:]:
            text = positional[1]
    return sense._replace(examples=(*sense.examples, text)) if text else sense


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
        lines.append(line)
    yield pos, lines


def _definition(line: str) -> str:
    match = _DEFINITION.match(line)
    return TEMPLATE.sub("", match[1] or match[2] or "").strip() if match else ""


def _spellings(title: str, line: str) -> Iterator[tuple[str, str, str | None]]:
    """The Hanja, the Hangul and any gloss of its own for each pair on a line."""
    if match := _ETYMOLOGY.match(line):
        yield match[1] or match[2] or match[3], title, None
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
