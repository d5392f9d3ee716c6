"""Stream XML elements and the items of a JSON array in flat memory."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from operator import itemgetter
from typing import Any, TypeVar

import ijson
from lxml import etree

from lexicon.sources.io.files import LARGEST_RECORD, InputFile

Element = etree._Element
T = TypeVar("T")

# 한국어기초사전's files hold U+0008, which XML forbids.
_CONTROLS = [bytes([code]) for code in range(32) if code not in b"\t\n\r"]
_XML_CHUNK = 1 << 16  # its elements are still in the processor's cache when they are read
_JSON_CHUNK = 1 << 18  # a string that is parted is scanned again with each chunk
_LARGEST_TO_SKIP = 4 * LARGEST_RECORD
"""A parser must hold a record to find its end, so one that is larger still stops the file."""
# The second half of an emoji that has lost its first, which would stop the whole file.
_LONE_SURROGATE = re.compile(rb"\\u[dD][c-fC-F]..(?<!\\u[dD][89abAB]..\\u....)")
_INLINE = frozenset("a b i u em strong span hi name persname placename term".split())


def _utf8(file: InputFile, size: int) -> Iterator[bytes]:
    if file.encoding == "utf-8":
        with file.open() as stream:
            yield from iter(lambda: stream.read(size), b"")
    else:
        with file.text() as text:
            yield from iter(lambda: text.read(size).encode(), b"")


# Entities are not expanded, and neither a DTD nor anything else is fetched.
_SAFE: dict[str, Any] = {
    "encoding": "utf-8",
    "resolve_entities": False,
    "no_network": True,
    "load_dtd": False,
    "huge_tree": True,  # the limit on a record's size is our own
}


def _parse_xml(file: InputFile, parser: Any) -> Iterator[Element]:
    def feed(chunk: bytes) -> Iterator[Element]:
        for control in _CONTROLS:  # they are rare, and these searches are quicker than `translate`
            chunk = chunk.replace(control, b"")
        parser.feed(chunk)
        return map(itemgetter(1), parser.read_events())

    try:
        yield from _records(file, feed, _XML_CHUNK)
        parser.close()
    except etree.XMLSyntaxError as error:
        raise file.error(f"its XML is cut off or broken ({error.msg})") from error


def _records(file: InputFile, feed: Callable[[bytes], Iterable[T]], size: int) -> Iterator[T]:
    """What a parser completes as it is fed the file, without the oversized records."""
    number = unfinished = 0
    for chunk in _utf8(file, size):
        unfinished += len(chunk)
        for record in feed(chunk):
            number += 1
            if unfinished <= LARGEST_RECORD:
                yield record
            else:
                file.oversized(f"record {number}")
                if isinstance(record, Element):
                    record.clear()
            unfinished = 0
        if unfinished > _LARGEST_TO_SKIP:
            raise file.error(
                f"record {number + 1} does not end within 64 MB, and the limit is 16 MB. "
                "Check the file's kind, or take that record out"
            )


def elements(file: InputFile, *names: str) -> Iterator[Element]:
    """Each element of these local names as it ends. It is emptied afterwards."""
    tags = [f"{{*}}{name}" for name in names]
    parser = etree.XMLPullParser(tag=tags, remove_blank_text=True, **_SAFE)
    for element in _parse_xml(file, parser):
        yield element
        element.clear()
        if (parent := element.getparent()) is not None:
            del parent[: parent.index(element)]


def text_lines(file: InputFile) -> Iterator[str]:
    """The text of any XML, a block element a line. Inline tags part no gloss from its word."""
    parser = etree.XMLPullParser(**_SAFE)
    for element in _parse_xml(file, parser):
        parent = element.getparent()
        if parent is None or not _is_inline(element, parent):
            etree.strip_elements(element, etree.Entity, with_tail=False)
            yield "".join(map(str, element.itertext()))
            element.clear(keep_tail=True)  # type: ignore[call-arg]
            before = element.getprevious()
            if parent is not None and before is not None and _is_empty(before):
                parent.remove(before)


def _is_inline(element: Element, parent: Element) -> bool:
    before = element.getprevious()
    beside = (parent.text, None if before is None else before.tail, element.tail)
    return local_name(element) in _INLINE or any(text and text.strip() for text in beside)


def _is_empty(element: Element) -> bool:
    return len(element) == 0 and not element.text and not (element.tail or "").strip()


def local_name(element: Element) -> str:
    """An element's tag in lower case, without its namespace."""
    return str(element.tag).rpartition("}")[2].lower()


def json_keys(opening: str) -> dict[str, str]:
    """The keys in the opening of a JSON object, each with the parser's first event of its value."""
    kinds: dict[str, str] = {}
    with suppress(ijson.JSONError):  # the opening is cut off
        for path, event, _ in ijson.parse(opening.encode()):
            if path and "." not in path:
                kinds.setdefault(path, event)
    return kinds


def json_items(file: InputFile, prefix: str) -> Iterator[Any]:
    """The values under a dotted path of one large JSON document, in which `item` is an array's."""
    if not file.opening:
        raise file.error("it is empty")
    items = ijson.sendable_list()
    parser, held = ijson.items_coro(items, prefix), b""

    def feed(chunk: bytes) -> list[Any]:
        nonlocal held
        chunk = held + chunk
        cut = max(chunk.rfind(b" "), chunk.rfind(b'"')) + 1  # so that no escape is parted
        whole, held = chunk[:cut], chunk[cut:]
        if whole:
            parser.send(_LONE_SURROGATE.sub(rb"\\ufffd", whole))
        completed = list(items)
        items.clear()
        return completed

    try:
        yield from _records(file, feed, _JSON_CHUNK)
        parser.send(held + b" ")
        parser.close()
    except ijson.JSONError as error:
        cause = str(error).partition("\n")[0]
        raise file.error(f"its JSON is cut off or broken ({cause})") from error
    yield from items
