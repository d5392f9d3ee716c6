"""HWPX, the open format of Hancom's 한글 (OWPML, KS X 6101)."""

import re

from lexicon.documents.formats.package import DAMAGED, ENCRYPTED, PackageProse, tokens
from lexicon.documents.prose import BREAK, INLINE, OBJECT, SPACE
from lexicon.errors import SourceError

_STORY = re.compile(r"Contents/(section|masterpage)(\d{1,6})\.xml", re.IGNORECASE)
_MANIFEST = "META-INF/manifest.xml"
_PREFIX = re.compile(r"xmlns(?::([\w.-]+))?\s*=\s*[\"'][^\"']*/(?:hwpml/2011|owpml/\d+)/paragraph")
_TOKEN = r"""< (?:
    hp:(?:
        t…> (?P<text>.*?) </hp:t\s*>
      | (?P<paragraph>p)…>
      | (?P<layout>linesegarray…> .*? </hp:linesegarray\s*>)
      | (?P<object>dutmal|compose|equation|pic|tbl)\b
    )
  | (?P<paragraph_end>/hp:p\s*>)
  | !--.*?--> | !\[CDATA\[.*?\]\]>
)"""
_INNER_TAG = re.compile(r"(<!\[CDATA\[.*?\]\]>|<!--.*?-->|<[^>]*>)", re.DOTALL)
_TAG_NAME = re.compile(r"<(?:[\w.-]+:)?(\w*)")
_TEXT_OF_TAG = {"lineBreak": BREAK, "tab": SPACE, "nbSpace": SPACE, "fwSpace": SPACE}


class HwpxProse(PackageProse):
    """The text of runs is prose, in tables, notes and headers too. Deleted text is not."""

    def __init__(self, data: bytes, limit: int) -> None:
        super().__init__(data, limit)
        if _MANIFEST in self.names and b"encryption-data" in self._content(_MANIFEST):
            raise SourceError(ENCRYPTED)
        self._paragraph_of: dict[int, int] = {}
        self._layout_of: dict[int, int] = {}
        """For each paragraph, the part that says where 한글 last broke its lines."""
        self._deleted = False
        stories = [story for name in self.names if (story := _STORY.fullmatch(name))]
        stories.sort(key=lambda story: (story[1].lower() != "section", int(story[2])))
        for name in [story[0] for story in stories] or ["Contents/section0.xml"]:
            self.add_member(name)

    def add_xml(self, source: str) -> None:
        declared = _PREFIX.search(source)
        if not declared:
            raise SourceError(f"it is not laid out as 한글 lays out a document. {DAMAGED}")
        prefix = f"{declared[1]}:" if declared[1] else ""
        paragraphs, done = [-1], 0  # they nest, as in a table; each is known by its first part
        for token in tokens(_TOKEN, source, "hp:", prefix):
            kind = token.lastgroup
            if kind == "text":
                self.add_markup(source[done : token.start("text")])
                self._add_text(token["text"], paragraphs[-1])
                done = token.end("text")
            elif kind == "layout":
                self.add_markup(source[done : token.start()])
                self._layout_of[paragraphs[-1]] = len(self.sources)
                self.add_markup(token[0])
                done = token.end()
            elif kind == "paragraph":
                paragraphs.append(len(self.sources))
                self.add_markup("", BREAK)
            elif kind == "paragraph_end":
                paragraphs.pop()
                self.add_markup("", BREAK)
            elif kind == "object":
                self.add_markup("", OBJECT)
        self.add_markup(source[done:])

    def _add_text(self, source: str, paragraph: int) -> None:
        first = len(self.sources)
        for at, part in enumerate(_INNER_TAG.split(source)):
            if at % 2 == 0:
                (self.add_markup if self._deleted else self.add_escaped)(part)
            elif name := _TAG_NAME.match(part):
                self.add_markup(part, _TEXT_OF_TAG.get(name[1], INLINE))
                if name[1] in ("deleteBegin", "deleteEnd"):
                    self._deleted = name[1] == "deleteBegin"
        self._paragraph_of |= dict.fromkeys(range(first, len(self.sources)), paragraph)

    def mend(self, written: list[str], edited: list[int]) -> None:
        """Drop the saved line breaks of a paragraph whose length changed: 한글 sets them anew."""
        for part in edited:
            layout = self._layout_of.get(self._paragraph_of[part])
            if layout and len(written[part]) != len(self.texts[part]):
                written[layout] = ""
