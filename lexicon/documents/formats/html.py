"""HTML, of which the elements decide what is prose."""

import re
from functools import cache
from html import escape, unescape
from typing import NamedTuple

from lexicon.documents.edits import ruby_of
from lexicon.documents.formats.html_tags import Tag, text_and_markup
from lexicon.documents.prose import BREAK, INLINE, OBJECT, Prose, is_korean


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_BLOCKS = _names(
    "address article aside blockquote center dd details dialog div dl dt fieldset figcaption "
    "figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr li main menu nav ol p pre section "
    "summary table ul"
)
_BREAKS = _BLOCKS | _names(
    "body br button caption head html label legend optgroup option select tbody td text tfoot th "
    "thead title tr"
)
# Ruby is a gloss that the author wrote.
_NOT_PROSE = _names(
    "code iframe kbd listing math noembed noframes plaintext pre ruby samp script style textarea "
    "tt var xmp"
)
_OBJECTS = _NOT_PROSE | _names("audio canvas embed img input object q sub sup svg video")
_VOID = _names("area base br col embed hr img input link meta param source track wbr")
_TEXT_ONLY = _names("option svg title")
_SETTING_STATE = _NOT_PROSE | _TEXT_ONLY
_TEXT_OF_TAG = dict.fromkeys(_OBJECTS, OBJECT) | dict.fromkeys(_BREAKS, BREAK)

# For each start tag, the open elements that it ends though their end tags were left out.
_ENDS = dict.fromkeys(_BLOCKS, _names("p")) | {
    "li": _names("p li"),
    "dt": _names("p dt dd"),
    "dd": _names("p dt dd"),
    "td": _names("p td th"),
    "th": _names("p td th"),
    "tr": _names("p td th tr"),
    "option": _names("option"),
    "body": _names("head"),
}
_DEEPEST = 512  # how far up an end tag's element is sought; browsers nest no deeper
_DECLARED = re.compile(
    rb"<(?:meta\s[^<>]*?charset|\?xml\s[^<>]*?encoding)\s*=\s*[\"']?([\w-]+)", re.IGNORECASE
)


def declared_encoding(opening: bytes) -> str | None:
    """The encoding that a page says it has."""
    declared = _DECLARED.search(opening)
    return declared[1].decode() if declared else None


class _State(NamedTuple):
    """What an element hands down to its content."""

    korean: bool = True
    verbatim: bool = False
    text_only: bool = False


_USUAL = _State()


class _Markup(Tag):
    """A tag with what it does. A page repeats a few, so that is worked out once for each."""

    def __init__(self, markup: str) -> None:
        super().__init__(markup)
        name, starts = self.name, bool(self.name) and not self.closes
        self.text = _TEXT_OF_TAG.get(name, INLINE)
        self.ends = _ENDS.get(name) if starts else None
        self.opens = starts and name not in _VOID and not self.is_empty
        self.sets_state = name in _SETTING_STATE or self.may_have("lang", "translate")


class HtmlProse(Prose):
    """The text between tags is prose, unless it is code or is marked with another language."""

    def __init__(self, source: str = "") -> None:
        super().__init__()
        self._open = ["#document"]
        self._states = [_USUAL]
        self._without_ruby: set[int] = set()
        self._markup = cache(_Markup)
        self.add_html(source)

    def add_html(self, source: str) -> None:
        """Add a page, or a part of one that cuts no tag."""
        opened, states = self._open, self._states
        sources, texts, editable = self.sources, self.texts, self.editable
        parts = iter(text_and_markup(source))
        self._add_between_tags(next(parts))
        # A page may hold a million tags, so styling and plain words are added with no call.
        for tag, text in zip(map(self._markup, parts), parts):
            if tag.text:
                self.add_markup(tag.source, tag.text)
            else:
                sources.append(tag.source)
                texts.append(INLINE)
                editable.append(False)
            while tag.ends and opened[-1] in tag.ends:
                del opened[-1], states[-1]
            if tag.opens:
                opened.append(tag.name)
                states.append(self._state_inside(tag) if tag.sets_state else states[-1])
                text = text or tag.raw_text
            elif tag.closes and tag.name == opened[-1]:
                del opened[-1], states[-1]
            elif tag.closes:
                self._end(tag.name)
            if not text:
                continue
            if states[-1] is not _USUAL:
                self._add_between_tags(text)
            elif "\n" in text or "&" in text or "\r" in text or text.isspace():
                self.add_escaped(text)
            else:
                sources.append(text)
                texts.append(text)
                editable.append(True)
                self._in_block = True

    @property
    def in_foreign_text(self) -> bool:
        """Whether text at this point would be prose, but for its language."""
        state = self._states[-1]
        return not (state.korean or state.verbatim)

    @property
    def in_prose(self) -> bool:
        """Whether text at this point is to be edited."""
        state = self._states[-1]
        return state.korean and not state.verbatim

    def _add_between_tags(self, source: str) -> None:
        if source and self.in_foreign_text:
            self.add_foreign(source, unescape(source))
        elif not self.in_prose:
            self.add_markup(source, OBJECT if source else INLINE)
        else:
            first = len(self.sources)
            self.add_escaped(source)
            if self._states[-1].text_only:
                self._without_ruby.update(range(first, len(self.sources)))
            if self._open[-1] == "title" and "svg" not in self._open:
                self.first_body_part = len(self.sources)

    def _state_inside(self, tag: Tag) -> _State:
        korean, verbatim, text_only = self._states[-1]
        attributes, is_whole_page = tag.attributes(), tag.name in ("html", "body")
        if (language := attributes.get("lang", attributes.get("xml:lang"))) is not None:
            korean = is_korean(language)
            if is_whole_page and not korean:
                self.notes.append(
                    f'its <{tag.name}> has lang="{language}", so only what is marked lang="ko" is '
                    "prose. If the page is Korean, mend that attribute"
                )
        is_untranslated = attributes.get("translate", "").lower() == "no" and not is_whole_page
        verbatim = verbatim or is_untranslated or tag.name in _NOT_PROSE
        state = _State(korean, verbatim, text_only or tag.name in _TEXT_ONLY)
        return _USUAL if state == _USUAL else state

    def _end(self, tag: str) -> None:
        if tag in (nearest := self._open[: -_DEEPEST - 1 : -1]):
            self._close_to(len(self._open) - 1 - nearest.index(tag))

    def _close_to(self, depth: int) -> None:
        del self._open[depth:], self._states[depth:]

    def escape(self, text: str) -> str:
        return escape(text, quote=False)

    def has_ruby(self, part: int) -> bool:
        return part not in self._without_ruby

    def ruby(self, part: int, hanja: str, hangul: str) -> str:
        return ruby_of(hanja, hangul)
