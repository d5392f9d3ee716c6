"""The layouts of 국립국어원's downloads. Fields are taken by direct paths, since `word`, `origin`
and `definition` recur inside relations and translations."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from lxml import etree

from lexicon.script.parts_of_speech import LEVELS
from lexicon.sources.io.files import InputFile
from lexicon.sources.io.streaming import Element, elements, json_items
from lexicon.sources.records import ListedSense

LEARNERS_DICTIONARY = "한국어기초사전"
_REGIONAL = ("방언", "옛말", "북한어", "지역어(방언)")
_SENSES = ("sense_info", "senseInfo")
_PARENTS = {
    "word": ("word_info", "wordInfo"),
    "original_language": ("original_language_info",),
    "pos": ("pos_info", *_SENSES),
    "type": _SENSES,
    "definition": _SENSES,
    "cat": ("cat_info",),
    "example": ("example_info",),
}
_STANDARD_FIELDS = (*_SENSES, *_PARENTS)
_EXAMPLES: Any = etree.XPath("SenseExample/feat[@att='example']/@val", smart_strings=False)
_ENGLISH: Any = etree.XPath("Equivalent[feat[@att='language' and @val='영어']]")


_Example = tuple[str, bool]
"""A sentence, and whether it is quoted from a book."""


class NiklEntry(msgspec.Struct):
    """A headword, the parts of its origin, and its senses, which have no spelling yet."""

    word: str
    origin: list[str]
    senses: list[ListedSense]
    regional: bool = False


def entries(file: InputFile) -> Iterator[NiklEntry]:
    """The entries of a file in any of the six layouts."""
    opening = file.opening
    if "LexicalResource" in opening:
        file.report.version = LEARNERS_DICTIONARY
    if opening.startswith("<"):
        for item in elements(file, "item", "LexicalEntry"):
            yield _learners_xml(item) if item.tag == "LexicalEntry" else _standard_xml(item)
    elif "LexicalResource" in opening:
        yield from map(
            _learners_json, json_items(file, "LexicalResource.Lexicon.LexicalEntry.item")
        )
    else:
        yield from map(_standard_json, json_items(file, "channel.item.item"))


def _learners_senses(
    entry: dict[str, str],
    definition: str | None,
    examples: list[str],
    english: list[dict[str, str]],
) -> Iterator[ListedSense]:
    """The Korean sense with its examples, then its English rendering."""
    pos, field = entry.get("partOfSpeech"), entry.get("semanticCategory")
    level = level if (level := entry.get("vocabularyLevel")) in LEVELS else None
    yield ListedSense(None, "", pos, level, field, definition, "ko", tuple(examples))
    for each in english:
        if text := ": ".join(filter(None, (each.get("lemma"), each.get("definition")))):
            yield ListedSense(None, "", pos, level, field, text, "en")


def _feats(element: Element | None) -> dict[str, str]:
    feats = () if element is None else element.iterchildren("feat")
    return {feat.get("att", ""): feat.get("val", "") for feat in feats}


def _learners_xml(item: Element) -> NiklEntry:
    own = _feats(item)
    senses: list[ListedSense] = []
    for sense in item.iterchildren("Sense"):
        english = list(map(_feats, _ENGLISH(sense)))
        senses += _learners_senses(own, _feats(sense).get("definition"), _EXAMPLES(sense), english)
    word = _feats(next(item.iterchildren("Lemma"), None)).get("writtenForm", "")
    return NiklEntry(word, [own.get("origin", "")], senses)


def _standard_sense(
    pos: str | None, field: str | None, definition: str | None, examples: Sequence[_Example]
) -> ListedSense:
    """An example that is quoted from a book is not free, so it is only counted."""
    free = tuple([text for text, quoted in examples if text and not quoted]) if examples else ()
    field, quoted = None if field == "없음" else field, len(examples) - len(free)
    return ListedSense(None, "", pos or None, None, field or None, definition, "ko", free, quoted)


def _standard_xml(item: Any) -> NiklEntry:
    """표준국어대사전 has an item for each word, and 우리말샘 one for each sense.

    One pass over the fields is several times as quick as a search for each.
    """
    word, pos, origin = "", None, []
    found: list[tuple[str | None, dict[str, str], list[_Example]]] = []
    for element in item.iter(_STANDARD_FIELDS):
        tag = element.tag
        if tag in _SENSES:
            found.append((pos, {}, []))
            continue
        parent = element.getparent()
        if (parent_tag := parent.tag) not in _PARENTS[tag]:
            continue
        text = element.text or ""
        if tag == "word":
            word = text
        elif tag == "original_language":
            origin.append(("".join(element.itertext()) if len(element) else text).strip())
        elif parent_tag == "pos_info":
            pos = text
        elif tag == "example" and found:
            is_quoted = any(source.text for source in parent.iterchildren("source"))
            found[-1][2].append((text.strip(), is_quoted))
        elif found:
            found[-1][1].setdefault(tag, text)
    senses, regional = [], True
    for word_pos, fields, examples in found or [(pos, {}, [])]:
        pos, definition = fields.get("pos", word_pos), fields.get("definition")
        senses.append(_standard_sense(pos, fields.get("cat"), definition, examples))
        regional &= fields.get("type") in _REGIONAL
    return NiklEntry(word, origin, senses, regional)


def _all(value: Any, *path: str) -> list[Any]:
    """The values under a path on which any step is an object or a list, depending on count."""
    values = value if isinstance(value, list) else [value]
    for step in path:
        below = [item[step] for item in values if isinstance(item, dict) and step in item]
        values = [each for item in below for each in (item if isinstance(item, list) else [item])]
    return values


def _text(value: Any, *path: str) -> str:
    return next((found for found in _all(value, *path) if isinstance(found, str)), "")


def _standard_json(item: Any) -> NiklEntry:
    info = _all(item, "word_info") or _all(item, "wordinfo") or _all(item, "wordInfo")
    groups = _all(info, "pos_info") or _all(item, "senseinfo") or _all(item, "senseInfo")
    found = [
        (_text(group, "pos"), sense)
        for group in groups
        for sense in _all(group, "comm_pattern_info", "sense_info") or [group]
    ]
    senses = []
    for pos, sense in found:
        examples = [
            (_text(example, "example").strip(), bool(_text(example, "source")))
            for example in _all(sense, "example_info")
        ]
        field, definition = _text(sense, "cat_info", "cat"), _text(sense, "definition")
        senses.append(_standard_sense(pos, field, definition, examples))
    origin = [str(part) for part in _all(info, "original_language_info", "original_language")]
    regional = bool(found) and all(_text(sense, "type") in _REGIONAL for _, sense in found)
    return NiklEntry(_text(info, "word"), origin, senses, regional)


def _json_feats(value: Any) -> dict[str, str]:
    return {_text(feat, "att"): _text(feat, "val") for feat in reversed(_all(value, "feat"))}


def _learners_json(item: Any) -> NiklEntry:
    own = _json_feats(item)
    senses: list[ListedSense] = []
    for sense in _all(item, "Sense"):
        feats = _all(sense, "SenseExample", "feat")
        examples = [_text(feat, "val") for feat in feats if _text(feat, "att") == "example"]
        equivalents = map(_json_feats, _all(sense, "Equivalent"))
        english = [each for each in equivalents if each.get("language") == "영어"]
        senses += _learners_senses(own, _json_feats(sense).get("definition"), examples, english)
    word = _json_feats(_all(item, "Lemma")).get("writtenForm", "")
    return NiklEntry(word, [own.get("origin", "")], senses)
