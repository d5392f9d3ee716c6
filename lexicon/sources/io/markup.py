"""Stream XML elements and the items of a JSON array in flat memory."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

import ijson
from lxml import etree

from lexicon.sources.io.files import LARGEST_RECORD, InputFile

Element = etree._Element
T = TypeVar("T")

# 한국어기초사전's files hold U+0008, which XML forbids.
_CONTROLS = bytes([*range(9), 11, 12, *range(14, 32)])
_CHUNK = 1 << 16
# The second half of an emoji that has lost its first, which would stop the whole file.
_LONE_SURROGATE = re.compile(rb"\\u[dD][c-fC-F]..(?<!\\u[dD][89abAB]..\\u....)")
_INLINE = frozenset("a b i u em strong span hi name persname placename term".split())


def _utf8(file: InputFile) -> Iterator[bytes]:
    if file.encoding() == "utf-8":
        with file.open() as stream:
            yield from iter(lambda: stream.read(_CHUNK), b"")
    else:
        with file.text() as text:
            yield from iter(lambda: text.read(_CHUNK).encode(), b"")


# Entities are not expanded, and neither a DTD nor anything else is fetched.
_SAFE: dict[str, Any] = {
    "encoding": "utf-8",
    "resolve_entities": False,
    "no_network": True,
    "load_dtd": False,
}


def _parse_xml(file: InputFile, parser: Any, drain: Callable[[], Iterable[T]]) -> Iterator[T]:
    try:
        yield from _feed(file, lambda chunk: parser.feed(chunk.translate(None, _CONTROLS)), drain)
        parser.close()
    except etree.XMLSyntaxError as error:
        raise file.error(f"its XML is cut off or broken ({error.msg})") from error


def _feed(
    file: InputFile, feed: Callable[[bytes], object], drain: Callable[[], Iterable[T]]
) -> Iterator[T]:
    pending = 0
    for chunk in _utf8(file):
        feed(chunk)
        pending += len(chunk)
        for item in drain():
            pending = 0
            yield item
        if pending > LARGEST_RECORD:
            raise file.error("it is of another kind, or a record is over the limit of 16 MB")


def _taken(items: list[T]) -> list[T]:
    taken = items.copy()
    items.clear()
    return taken


def elements(file: InputFile, *names: str) -> Iterator[Element]:
    """Each element of these local names as it ends. It is emptied afterwards."""
    parser = etree.XMLPullParser(tag=[f"{{*}}{name}" for name in names], **_SAFE)
    for _, element in _parse_xml(file, parser, parser.read_events):
        assert isinstance(element, Element)
        yield element
        element.clear()
        if (parent := element.getparent()) is not None:
            del parent[: parent.index(element)]


def text_lines(file: InputFile) -> Iterator[str]:
    """The text of any XML, a block element a line. Inline tags part no gloss from its word."""
    parser = etree.XMLPullParser(**_SAFE)
    for _, element in _parse_xml(file, parser, parser.read_events):
        assert isinstance(element, Element)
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
    return _local(element) in _INLINE or any(text and text.strip() for text in beside)


def _is_empty(element: Element) -> bool:
    return len(element) == 0 and not element.text and not (element.tail or "").strip()


def _local(element: Element) -> str:
    return str(element.tag).rpartition("}")[2].lower()


def json_items(file: InputFile, prefix: str) -> Iterator[Any]:
    """The values under a dotted path of one large JSON document, in which `item` is an array's."""
    items = ijson.sendable_list()
    parser, held = ijson.items_coro(items, prefix), b""

    def send(chunk: bytes) -> None:
        nonlocal held
        chunk = held + chunk
        cut = max(chunk.rfind(b" "), chunk.rfind(b'"')) + 1  # so that no escape is parted
        whole, held = chunk[:cut], chunk[cut:]
        if whole:
            parser.send(_LONE_SURROGATE.sub(rb"\\ufffd", whole))

    try:
        yield from _feed(file, send, lambda: _taken(items))
        parser.send(held + b" ")
        parser.close()
    except ijson.JSONError as error:
        cause = str(error).partition("\n")[0]
        raise file.error(f"its JSON is cut off or broken ({cause})") from error
    yield from items
