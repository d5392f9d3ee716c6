"""A document's source in parts, some of which are prose. Each format has a subclass."""

import re
from bisect import bisect_left
from html import unescape
from itertools import accumulate

from lexicon.script.glosses import find_glosses

INLINE = ""
"""The text of markup that a word goes on across: 比<b>率</b>."""
SPACE = " "
"""The text of a line end that only wraps a paragraph."""
OBJECT = "\ufffc"
"""The text of what stands in a sentence and is not prose: code, a picture, Japanese."""
BREAK = "\n"
"""The text of whatever ends a block."""

_REFERENCE_OR_WRAP = re.compile(
    r"(&(?:#[0-9]{1,12};?|#[xX][0-9A-Fa-f]{1,12};?|[A-Za-z][A-Za-z0-9]{1,31};)|[\r\n][ \t\r\n]*)"
)


class Prose:
    """The `sources` join to give the document, and the `texts` to give what a reader sees."""

    def __init__(self) -> None:
        self.sources: list[str] = []
        self.texts: list[str] = []
        self.editable: list[bool] = []
        self.notes: list[str] = []
        """What the user should know about prose that was passed over."""
        self.first_body_part = 0
        """The parts before it end with a page's title or a table of contents."""
        self._foreign_texts: dict[int, str] = {}
        self._in_block = False

    def add_markup(self, source: str, text: str = INLINE) -> None:
        """Add a part that no edit touches. `text` is `INLINE`, `SPACE`, `OBJECT` or `BREAK`."""
        if not self._in_block:
            text = INLINE
        elif text == BREAK:
            self._in_block = False
        elif not source and not text:
            return
        self.sources.append(source)
        self.texts.append(text)
        self.editable.append(False)

    def add_foreign(self, source: str, text: str) -> None:
        """Add text that is marked with another language. No edit touches it."""
        if self._in_block and "\n" not in text:
            self._foreign_texts[len(self.sources)] = text
        self.add_markup(source, OBJECT)

    def reveal_foreign_glosses(self) -> list[tuple[int, int]]:
        """Put glosses marked as Chinese into the text, lest they be doubled. Gives their ranges.

        Wikipedia writes 김영삼(<span lang="zh">金泳三</span>), and Word marks such runs unasked.
        """
        if not self._foreign_texts:
            return []
        texts = [self._foreign_texts.get(part, text) for part, text in enumerate(self.texts)]
        starts = [0, *accumulate(map(len, texts))]
        revealed = []
        for gloss in find_glosses("".join(texts)):
            if gloss.hanja_first:
                continue
            for part in range(bisect_left(starts, gloss.bracket), bisect_left(starts, gloss.stop)):
                # The closing bracket may be marked too.
                if part in self._foreign_texts and starts[part + 1] <= gloss.stop + 1:
                    self.texts[part] = texts[part]
                    revealed.append(part)
        starts = [0, *accumulate(map(len, self.texts))]
        return [(starts[part], starts[part + 1]) for part in revealed]

    def add_prose(self, source: str, text: str | None = None) -> None:
        """Add text from one line. `text` is for a source that stands for a character: &amp;."""
        if not source:
            return
        if not self._in_block and source.isspace():
            self.add_markup(source)
            return
        self.sources.append(source)
        self.texts.append(text or source)
        self.editable.append(True)
        self._in_block = True

    def add_escaped(self, source: str) -> None:
        """Add the text of HTML or XML, which may hold character references and line ends."""
        if "&" not in source and "\n" not in source and "\r" not in source:
            self.add_prose(source)
            return
        if not source.strip(" \t\r\n"):  # the commonest, between tags
            self.add_markup(source, SPACE)
            return
        for at, part in enumerate(_REFERENCE_OR_WRAP.split(source)):
            if at % 2 == 0:
                self.add_prose(part)
            elif (text := unescape(part)).strip(" \t\r\n"):
                self.add_prose(part, text)
            else:
                self.add_markup(part, SPACE)

    def escape(self, text: str) -> str:
        """New text as the source must have it."""
        return text

    def has_ruby(self, part: int) -> bool:
        """Whether ruby can stand in this part."""
        return False

    def ruby(self, part: int, hanja: str, hangul: str) -> str:
        """The source of ruby in this part. Both texts are escaped already."""
        raise NotImplementedError

    def mend(self, written: list[str], edited: list[int]) -> None:
        """Adjust the `written` parts around the `edited` ones, where the format demands it."""


def is_korean(language: str) -> bool:
    """Whether text under this language tag is ours. An unknown language may be."""
    return re.split("[-_]", language.strip().lower())[0] in ("ko", "kor", "kr", "und", "mul", "")
