"""SubRip (SRT) and WebVTT, in which each cue's text is a block."""

import re
from html import escape

from lexicon.documents.formats.plain_text import LINE_END
from lexicon.documents.prose import BREAK, INLINE, OBJECT, SPACE, Prose, is_korean

_TIMING = re.compile(r"\s*[\d:.,]+\s*-+>\s*\d")
# In SRT, <政府> and <TV 放送> are text: titles are often written so. Only a font has a Korean name.
_SRT_TAG = re.compile(r"(<(?i:font)\s[^<>]*>|</?[A-Za-z0-9][ -;=?-~]*>|\{\\[^{}]*\})")
_VTT_TAG = re.compile(r"(</?[A-Za-z0-9][^<>]*>|\{\\[^{}]*\})")
_LANGUAGE = re.compile(r"<lang(?:\.\S*)?\s+([^\s>]*)")


class SrtProse(Prose):
    """All but the cues' numbers, time codes and tags is prose."""

    def __init__(self, source: str) -> None:
        super().__init__()
        for at, line in enumerate(LINE_END.split(source)):
            if at % 2:
                self.add_markup(line, SPACE)
            elif _TIMING.match(line) or not line.strip() or line.strip().isdigit():
                self.add_markup(line, BREAK)
            else:
                for place, part in enumerate(_SRT_TAG.split(line)):
                    (self.add_markup if place % 2 else self.add_prose)(part)


class VttProse(Prose):
    """Only cue text is prose: not the header, notes, styles, identifiers or speakers' names."""

    def __init__(self, source: str) -> None:
        super().__init__()
        in_cue = False
        self._korean = [True]
        for at, line in enumerate(LINE_END.split(source)):
            if at % 2:
                self.add_markup(line, SPACE)
            elif in_cue and line.strip() and not _TIMING.match(line):
                self._add_cue_text(line)
            else:
                self.add_markup(line, BREAK)
                in_cue, self._korean = bool(_TIMING.match(line)), [True]

    def _add_cue_text(self, line: str) -> None:
        for at, part in enumerate(_VTT_TAG.split(line)):
            if at % 2 == 0 and all(self._korean):
                self.add_escaped(part)
                continue
            self.add_markup(part, INLINE if at % 2 or not part else OBJECT)
            if language := _LANGUAGE.match(part):
                self._korean.append(is_korean(language[1]))
            elif part.startswith("<ruby"):  # a gloss that the author wrote
                self._korean.append(False)
            elif part in ("</lang>", "</ruby>") and len(self._korean) > 1:
                self._korean.pop()

    def escape(self, text: str) -> str:
        return escape(text, quote=False)

    def has_ruby(self, part: int) -> bool:
        return True

    def ruby(self, part: int, hanja: str, hangul: str) -> str:
        """WebVTT has no <rp>."""
        return f"<ruby>{hanja}<rt>{hangul}</rt></ruby>"
