"""Word documents: the body, with its tables and text boxes, the notes, headers and footers."""

import re
from bisect import bisect_right
from functools import lru_cache
from html import unescape
from typing import Literal
from xml.etree.ElementTree import fromstring

from lexicon.documents.formats.package import DAMAGED, PackageProse, tokens
from lexicon.documents.prose import BREAK, INLINE, OBJECT, SPACE
from lexicon.errors import SourceError

_STORIES = ("main", "footnotes", "endnotes", "header", "footer", "comments")
_CONTENT_TYPE = re.compile(
    rf"(?:wordprocessingml|ms-word)\.(?:[\w.]+\.)?({'|'.join(_STORIES)})\+xml"
)
_PREFIX = re.compile(r"xmlns:([\w.-]+)\s*=\s*[\"'][^\"']*/wordprocessingml/(?:2006/)?main[\"']")
_TOKEN = r"""< (?:
    w:(?:
        t…> (?P<text>[^<]*)
      | r…> \s* (?P<run>(?:
            <w:rPr…> [^<]*+
            (?: < (?: w:rPrChange…> .*? </w:rPrChange\s*> | (?!/?w:rPr\s*>) ) [^<]*+ )*+
            </w:rPr\s*>
        )?)
      | pStyle\s[^>]*?val=["'] (?P<paragraph_style>[^"']*)
      | moveFrom…> .*? </w:moveFrom\s*>
      | (?P<line>br|cr|txbxContent)\b
      | (?P<tab>p?tab)\b
      | (?P<object>ruby…> .*? </w:ruby\s*> | (?:drawing|pict|object|sym|noBreakHyphen)\b)
    )
  | (?P<paragraph_end>/w:p\s*>)
  | !--.*?--> | !\[CDATA\[.*?\]\]>
)"""
_TEXT_OF_TOKEN = {"line": BREAK, "paragraph_end": BREAK, "tab": SPACE, "object": OBJECT}
# Word marks most runs with a Western language, which says nothing of their Hanja.
_FOREIGN = re.compile(r":lang\s(?![^>]*eastAsia=.ko)[^>]*(?:eastAsia|val)=.(?:ja|zh)\b")
_STYLE = re.compile(r":rStyle\s[^>]*?val=[\"']([^\"']*)")
_CODE_STYLE = re.compile(
    r"\b(?:code|verbatim|preformatted|source text|html (?:keyboard|sample|typewriter))\b",
    re.IGNORECASE,
)
_CONTENTS_STYLE = re.compile(r"(?:toc|contents) \d", re.IGNORECASE)
_SIZE = re.compile(r":sz\s[^>]*?val=[\"'](\d{1,4})[\"']")
_TRACKED_STYLING = re.compile(r"<([\w.-]+):rPrChange.*</\1:rPrChange>", re.DOTALL)
_FONTS = re.compile(r"<[\w.-]+:rFonts\s[^>]*/>")
_USUAL_SIZE = 20  # in half points


def _spaced_ends(text: str) -> tuple[bool, bool]:
    return text.startswith(" "), text.endswith(" ")


class DocxProse(PackageProse):
    """The text of runs is prose. Field codes, text deleted or moved away, and ruby are not."""

    def __init__(self, data: bytes, limit: int) -> None:
        super().__init__(data, limit)
        self._elements: list[int] = []
        """The first part of each <w:t> of prose."""
        self._runs: list[tuple[str, str, str]] = []
        """For each of those: the prefix, its run's properties and its paragraph's style."""
        self._code_styles: set[str] = set()
        self._foreign_styles: set[str] = set()
        self._contents_styles: set[str] = set()
        self._sizes: dict[str, int] = {}
        self._has_foreign_text = False
        self._kind_of_run = lru_cache(1 << 12)(self._judge_run)
        self._ruby_template = lru_cache(1 << 12)(self._new_ruby_template)
        if "word/styles.xml" in self.names:
            self._read_styles(self.xml("word/styles.xml"))
        for name in self._stories():
            self.add_member(name)
        if self._has_foreign_text:
            self.notes.append(
                "text whose language is set to Japanese or Chinese is left as it is. If it is "
                "Korean, set its language in the word processor"
            )

    def _stories(self) -> list[str]:
        """The members that hold prose, the body first."""
        stories = [
            (_STORIES.index(kind[1]), entry.get("PartName", "").lstrip("/"))
            for entry in fromstring(self.xml("[Content_Types].xml"))
            if (kind := _CONTENT_TYPE.search(entry.get("ContentType", "")))
        ]
        names = [name for _, name in sorted(stories) if name in self.names]
        if not any(rank == 0 and name in names for rank, name in stories):
            names.insert(0, "word/document.xml")
        return names

    def _read_styles(self, source: str) -> None:
        """Note the styles of code, other languages and contents, and the font size of each."""
        opening, *styles = re.split(r"<[\w.-]+:style\s", source)
        if size := _SIZE.search(opening):
            self._sizes[""] = int(size[1])
        for style in styles:
            identifier = re.search(r"styleId=[\"']([^\"']*)", style)
            name = re.search(r":name\s[^>]*?val=[\"']([^\"']*)", style)
            if not identifier:
                continue
            if name and _CODE_STYLE.search(name[1]):
                self._code_styles.add(identifier[1])
            if name and _CONTENTS_STYLE.fullmatch(name[1]):
                self._contents_styles.add(identifier[1])
            # LibreOffice marks its paragraph styles as Chinese whatever the text.
            if re.search(r"type=.character", style) and _FOREIGN.search(style):
                self._foreign_styles.add(identifier[1])
            if size := _SIZE.search(style):
                self._sizes[identifier[1]] = int(size[1])

    def _judge_run(self, properties: str) -> Literal["prose", "code", "foreign"]:
        properties = _TRACKED_STYLING.sub("", properties)
        style = named[1] if (named := _STYLE.search(properties)) else None
        if style in self._code_styles:
            return "code"
        if style in self._foreign_styles or _FOREIGN.search(properties):
            self._has_foreign_text = True
            return "foreign"
        return "prose"

    def add_xml(self, source: str) -> None:
        declared = _PREFIX.search(source)
        if not declared:
            raise SourceError(f"it is not laid out as Word lays out a document. {DAMAGED}")
        prefix, properties, style, done = declared[1], "", "", 0
        for token in tokens(_TOKEN, source, "w:", f"{prefix}:"):
            kind = token.lastgroup
            if kind == "run":
                properties = token["run"]
            elif kind == "paragraph_style":
                style = token["paragraph_style"]
            elif kind != "text":
                self.add_markup("", _TEXT_OF_TOKEN.get(str(kind), INLINE))
                style = "" if kind == "paragraph_end" else style
            elif style in self._code_styles or self._kind_of_run(properties) == "code":
                self.add_markup("", OBJECT)
            elif self._kind_of_run(properties) == "foreign":
                self.add_foreign("", unescape(token["text"]))
            else:
                self.add_markup(source[done : token.start("text")])
                self._elements.append(len(self.sources))
                self._runs.append((prefix, properties, style))
                self.add_escaped(token["text"])
                done = token.end()
                if style in self._contents_styles:
                    self.first_body_part = len(self.sources)
        self.add_markup(source[done:])

    def _element_of(self, part: int) -> int:
        return bisect_right(self._elements, part) - 1

    def has_ruby(self, part: int) -> bool:
        return True

    def ruby(self, part: int, hanja: str, hangul: str) -> str:
        """End the run, give the ruby a run of its own, and start the run again."""
        before, between, after = self._ruby_template(*self._runs[self._element_of(part)])
        return before + hangul + between + hanja + after

    def _new_ruby_template(self, prefix: str, properties: str, style: str) -> list[str]:
        properties = _TRACKED_STYLING.sub("", properties)  # its identifier must stay unique
        own, fonts = _SIZE.search(properties), _FONTS.search(properties)
        size = int(own[1]) if own else self._sizes.get(style) or self._sizes.get("", _USUAL_SIZE)
        template = (
            "</w:t></w:r><w:r>{properties}<w:ruby><w:rubyPr>"
            '<w:rubyAlign w:val="center"/><w:hps w:val="{half}"/><w:hpsRaise w:val="{height}"/>'
            '<w:hpsBaseText w:val="{size}"/><w:lid w:val="ko-KR"/></w:rubyPr>'
            '<w:rt><w:r><w:rPr>{fonts}<w:sz w:val="{half}"/></w:rPr><w:t>\0</w:t></w:r></w:rt>'
            "<w:rubyBase><w:r>{properties}<w:t>\0</w:t></w:r></w:rubyBase></w:ruby></w:r>"
            '<w:r>{properties}<w:t xml:space="preserve">'
        ).replace("w:", f"{prefix}:")
        return template.format(
            properties=properties,
            fonts=fonts[0] if fonts else "",
            size=size,
            half=max(size // 2, 1),
            height=max(size - 2, 1),  # as Word sets it
        ).split("\0")

    def mend(self, written: list[str], edited: list[int]) -> None:
        """Word drops the spaces at the ends of a <w:t> unless it is told to keep them."""
        for part in edited:
            old, new = self.sources[part], written[part]
            if "<" in new or _spaced_ends(new) != _spaced_ends(old):
                tag = self._elements[self._element_of(part)] - 1
                if "xml:space" not in written[tag].rpartition("<")[2]:
                    written[tag] = written[tag][:-1] + ' xml:space="preserve">'
