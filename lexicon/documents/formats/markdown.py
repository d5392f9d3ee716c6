"""CommonMark, with GitHub's extensions, front matter, mathematics and wiki links."""

import re
from typing import Any

import pyromark
from pyromark import Options

from lexicon.documents.formats.html import HtmlProse
from lexicon.documents.prose import BREAK, OBJECT, SPACE

_OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM
    | Options.ENABLE_WIKILINKS
)
# The parser would take two rules anywhere in the file for front matter.
_FRONT_MATTER = re.compile(
    r"---[ \t]*\r?\n(?![ \t]*\r?\n).*?^(?:---|\.\.\.)[ \t]*\r?$|\+\+\+[ \t]*\r?\n.*?^\+\+\+",
    re.DOTALL | re.MULTILINE,
)
_LONE_RETURN = re.compile(r"\r(?!\n)")  # a line end that the parser does not know
_STYLES = ("Emphasis", "Strong", "Strikethrough")
# The text of any other link is its address or its label too: <https://…>, [政府], [[政府]].
_LINKS_WITH_PROSE = ("Inline", "Reference", {"WikiLink": {"has_pothole": True}})
_SPECIAL = re.compile(r"[\\`*_\[\]<>&|~$#]")
_DELIMITER = re.compile(r"[*~]+")
_LAST_GLOSS = re.compile(r"\([^()]*\)\Z")
_NOTHING = "<!---->"


class MarkdownProse(HtmlProse):
    """Markdown may hold HTML, whose elements then govern the Markdown inside them."""

    def __init__(self, source: str) -> None:
        super().__init__()
        parsed = _LONE_RETURN.sub("\n", source)
        front_matter = _FRONT_MATTER.match(parsed)
        start = front_matter.end() if front_matter else 0
        self.add_markup(source[:start])
        self._bytes, self._done = source[start:].encode(), 0  # the parser counts in bytes
        self._depths: list[int] = []
        for event, place in pyromark.events_with_range(parsed[start:], options=_OPTIONS):
            kind, value = _tagged(event)
            if kind == "End":
                self._leave(_tagged(value)[0])
            elif place["start"] >= self._done:  # or else it is inside something taken whole
                self._add_event(kind, value, place["start"], place["end"])
        self.add_markup(self._take(len(self._bytes)))

    def _take(self, end: int) -> str:
        start, self._done = self._done, end
        return self._bytes[start:end].decode()

    def _add_event(self, kind: str, value: Any, start: int, end: int) -> None:
        if kind == "Start":
            kind, value = _tagged(value)
            if kind in _STYLES or (kind == "Link" and value["link_type"] in _LINKS_WITH_PROSE):
                return
            if kind not in ("Link", "Image"):
                self.add_markup("", BREAK)
            if kind not in ("Link", "Image", "CodeBlock", "HtmlBlock"):
                self._depths.append(len(self._open))
                return
        self.add_markup(self._take(start))
        source = self._take(end)
        if kind in ("HtmlBlock", "InlineHtml"):
            self.add_html(source)
        elif kind == "Text" and self.in_prose and "\n" not in value:
            self.add_prose(source, value)
        elif kind == "Text" and self.in_foreign_text:
            self.add_foreign(source, value)
        else:
            self.add_markup(source, {"SoftBreak": SPACE, "HardBreak": BREAK}.get(kind, OBJECT))

    def _leave(self, kind: str) -> None:
        if kind in (*_STYLES, "Link", "Image"):
            return
        self.add_markup("", BREAK)
        if kind in ("Paragraph", "Heading", "TableCell"):  # a stray <code> ends with these
            self._close_to(self._depths.pop())
        elif kind not in ("CodeBlock", "HtmlBlock"):
            self._depths.pop()

    def escape(self, text: str) -> str:
        """References, since a backslash does nothing inside a block of HTML."""
        return _SPECIAL.sub(lambda special: f"&#{ord(special[0])};", text)

    def mend(self, written: list[str], edited: list[int]) -> None:
        """Between a letter and punctuation, ** is no emphasis: **정부(政府)**는 shows its stars."""
        for part in edited:
            if written[part].startswith("<ruby>") and self._letter_beyond_delimiter(part, -1):
                written[part - 1] = _NOTHING + written[part - 1]
            if self.sources[part][-1:].isalnum() and self._letter_beyond_delimiter(part, 1):
                if written[part].endswith("</ruby>"):
                    written[part + 1] += _NOTHING
                elif gloss := _LAST_GLOSS.search(written[part]):
                    written[part] = written[part][: gloss.start()]
                    written[part + 1] += gloss[0]

    def _letter_beyond_delimiter(self, part: int, step: int) -> bool:
        if not 0 <= part + 2 * step < len(self.sources) or self.editable[part + step]:
            return False
        beyond = self.sources[part + 2 * step]
        letter = beyond[:1] if step > 0 else beyond[-1:]
        return letter.isalnum() and bool(_DELIMITER.fullmatch(self.sources[part + step]))


def _tagged(event: Any) -> tuple[str, Any]:
    """The parser gives a name, or a dictionary with one name and its value."""
    if isinstance(event, str):
        return event, None
    ((name, value),) = event.items()
    return name, value
