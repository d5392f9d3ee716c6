"""The dictionaries of 국립국어원: 표준국어대사전, 우리말샘 and 한국어기초사전, in XML or JSON."""

import html
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from lexicon.script.hanja import ANY_HANJA, HANJA, headword
from lexicon.sources.dictionaries.entries import alternatives, word_pairs
from lexicon.sources.io.files import InputFile
from lexicon.sources.io.markup import Element, elements, json_items
from lexicon.sources.records import Record

_HOMOGRAPH_NUMBER = re.compile(r"(?<=\D)\d{2,3}$")
_MARKUP = re.compile(r"</?equ>|▽")
_LOAN = re.compile(rf"\[[^\[\]]*[{HANJA}]")


class _Entry(NamedTuple):
    word: str
    origin: list[str]
    pos: str | None
    definition: str | None


def read(file: InputFile) -> Iterator[Record]:
    """Fields are taken by direct paths, since `word` and `origin` recur inside relations."""
    opening = file.opening()
    if opening.startswith("<"):
        entries = map(_from_xml, elements(file, "item", "LexicalEntry"))
    elif "LexicalResource" in opening:
        entries = map(_from_lmf, json_items(file, "LexicalResource.Lexicon.LexicalEntry.item"))
    else:
        entries = map(_from_json, json_items(file, "channel.item.item"))
    for number, entry in enumerate(entries, 1):
        file.report.read += 1
        origin = _MARKUP.sub("", html.unescape("".join(entry.origin)))
        if not entry.word:
            file.malformed(number, "this item has no headword")
        elif not ANY_HANJA.search(origin):
            file.skip("no Hanja")
        elif _LOAN.search(origin):  # Beijing[北京]
            file.skip("loanword")
        elif (entry.definition or "").startswith("→"):
            file.skip("non-standard word")
        else:
            word = _HOMOGRAPH_NUMBER.sub("", entry.word.strip())
            for spelling in _spellings(entry.origin, origin, len(headword(word))):
                yield from word_pairs(spelling, word, entry.definition, entry.pos)


def _spellings(parts: list[str], origin: str, size: int) -> list[str]:
    """A slash parts whole spellings, or the spellings of one part: 布告/佈告 + 하다."""
    whole = alternatives(origin)
    if len(whole) == 1 or all(len(headword(spelling)) == size for spelling in whole):
        return whole
    spellings = [""]
    for part in "\n".join(parts).replace("\n/\n", "/").split("\n"):
        options = alternatives(_MARKUP.sub("", html.unescape(part)))
        spellings = [start + option for start in spellings for option in options][:16]
    return spellings


def _from_xml(item: Element) -> _Entry:
    if item.tag == "LexicalEntry":

        def feat(path: str, name: str) -> str:
            found = item.find(f"{path}feat[@att='{name}']")
            return "" if found is None else found.get("val", "")

        word, origin = feat("Lemma/", "writtenForm"), feat("", "origin")
        return _Entry(word, [origin], feat("", "partOfSpeech"), feat("Sense/", "definition"))
    if (info := item.find("word_info")) is not None:
        pos = info.findtext("pos_info/pos")
        definition = info.findtext("pos_info/comm_pattern_info/sense_info/definition")
    elif (info := item.find("wordInfo")) is not None:
        pos, definition = item.findtext("senseInfo/pos"), item.findtext("senseInfo/definition")
    else:
        return _Entry("", [], None, None)
    parts = info.iterfind("original_language_info/original_language")
    origins = ["".join(map(str, part.itertext())).strip() for part in parts]
    return _Entry(info.findtext("word", ""), origins, pos, definition)


def _all(value: Any, *path: str) -> list[Any]:
    """The values under a path on which any step is an object or a list, depending on count."""
    values = value if isinstance(value, list) else [value]
    if not path:
        return values
    below = (item[path[0]] for item in values if isinstance(item, dict) and path[0] in item)
    return [found for item in below for found in _all(item, *path[1:])]


def _text(values: list[Any]) -> str:
    return next((value for value in values if isinstance(value, str)), "")


def _from_json(item: Any) -> _Entry:
    info = _all(item, "word_info") or _all(item, "wordinfo") or _all(item, "wordInfo")
    senses = _all(info, "pos_info") or _all(item, "senseinfo") or _all(item, "senseInfo")
    definitions = _all(senses, "comm_pattern_info", "sense_info", "definition")
    return _Entry(
        _text(_all(info, "word")),
        [str(part) for part in _all(info, "original_language_info", "original_language")],
        _text(_all(senses, "pos")),
        _text(definitions or _all(senses, "definition")),
    )


def _from_lmf(item: Any) -> _Entry:
    def feat(name: str, *path: str) -> str:
        return _text(_all([f for f in _all(item, *path, "feat") if name in _all(f, "att")], "val"))

    word, definition = feat("writtenForm", "Lemma"), feat("definition", "Sense")
    return _Entry(word, [feat("origin")], feat("partOfSpeech"), definition)
