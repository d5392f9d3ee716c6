"""Plain text, in which each line is a block."""

import re
from html import escape

from lexicon.documents.edits import ruby_of
from lexicon.documents.prose import BREAK, Prose

LINE_END = re.compile(r"(\r\n?|\n)")


class PlainProse(Prose):
    """Every line is prose."""

    def __init__(self, source: str) -> None:
        super().__init__()
        self.sources = LINE_END.split(source)
        self.texts = self.sources.copy()
        self.texts[1::2] = [BREAK] * (len(self.texts) // 2)
        self.editable = [at % 2 == 0 for at in range(len(self.texts))]


class PlainAsHtml(Prose):
    """Plain text has no ruby, so with ruby it is written as a fragment of HTML."""

    def __init__(self, plain: PlainProse) -> None:
        super().__init__()
        for source, text, editable in zip(plain.sources, plain.texts, plain.editable):
            parts = re.split("([&<>\"'])", source) if editable else [source]
            self.sources += map(escape, parts)
            self.texts += parts if editable else [text]
            self.editable += [editable] * len(parts)

    def escape(self, text: str) -> str:
        return escape(text)

    def has_ruby(self, part: int) -> bool:
        return True

    def ruby(self, part: int, hanja: str, hangul: str) -> str:
        return ruby_of(hanja, hangul)
