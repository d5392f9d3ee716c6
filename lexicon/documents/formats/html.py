"""HTML, tokenized as a browser does it."""

import re
from html import escape, unescape
from typing import NamedTuple

import turbohtml

from lexicon.documents.edits import ruby_of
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
_STYLING = _names("a b em font i span strong u")
_TEXT_ONLY = _names("option svg title")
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
_NOSCRIPT_CONTENT = "noscript content"  # no tag has this name
_UNFINISHED_TAG = re.compile(r"<[A-Za-z/][^<>]*\Z")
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
    unparsed: bool = False
    """The tokenizer leaves the content of <noscript> as raw text."""


_USUAL = _State()


def _may_set_state(markup: str) -> bool:
    lowered = markup.lower()
    return "lang" in lowered or "translate" in lowered


class HtmlProse(Prose):
    """The text between tags is prose, unless it is code or is marked with another language."""

    def __init__(self, source: str = "") -> None:
        super().__init__()
        self._open = ["#document"]
        self._states = [_USUAL]
        self._without_ruby: set[int] = set()
        self.add_html(source)

    def add_html(self, source: str) -> None:
        """Add a page, or a part of one that cuts no tag."""
        done, start_tag = 0, turbohtml.TokenType.START_TAG
        opened, states = self._open, self._states
        # A page may hold a million tags, so the commonest cases are settled in the loop.
        for token in turbohtml.tokenize(source, capture_source=True):
            if not (markup := token.source):
                continue
            start = source.find(markup, done)
            if start > done and states[-1] is _USUAL:
                self.add_escaped(source[done:start])
            elif start > done:
                self._add_between_tags(source[done:start])
            done, tag = start + len(markup), token.tag or ""
            self.add_markup(markup, _TEXT_OF_TAG.get(tag, INLINE))
            if token.type == start_tag:
                if tag in _STYLING and markup[-2] != "/" and not _may_set_state(markup):
                    opened.append(tag)
                    states.append(states[-1])
                else:
                    self._start(tag, token, markup)
            elif tag == opened[-1]:
                del opened[-1], states[-1]
            elif tag:
                self._end(tag)
        cut = _UNFINISHED_TAG.search(source, done)
        self._add_between_tags(source[done : cut.start() if cut else None])
        self.add_markup(cut[0] if cut else "")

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
        state = self._states[-1]
        if source and self.in_foreign_text:
            self.add_foreign(source, unescape(source))
        elif not self.in_prose:
            self.add_markup(source, OBJECT if source else INLINE)
        elif state.unparsed:
            self._add_noscript(source)
        else:
            first = len(self.sources)
            self.add_escaped(source)
            if state.text_only:
                self._without_ruby.update(range(first, len(self.sources)))
            if self._open[-1] == "title" and "svg" not in self._open:
                self.first_body_part = len(self.sources)

    def _add_noscript(self, source: str) -> None:
        if _NOSCRIPT_CONTENT in self._open:
            self.add_markup(source, OBJECT)
            return
        self._open.append(_NOSCRIPT_CONTENT)
        self._states.append(self._states[-1]._replace(unparsed=False))
        self.add_html(source)
        self._end(_NOSCRIPT_CONTENT)

    def _start(self, tag: str, token: turbohtml.Token, markup: str) -> None:
        if ended := _ENDS.get(tag):
            while self._open[-1] in ended:
                self._close_to(len(self._open) - 1)
        if tag in _VOID or (markup[-2] == "/" and token.self_closing):
            return
        state = self._states[-1]
        if tag in _NOT_PROSE:
            state = state._replace(verbatim=True)
        elif tag in _TEXT_ONLY:
            state = state._replace(text_only=True)
        elif tag == "noscript":
            state = state._replace(unparsed=True)
        if _may_set_state(markup):
            state = self._with_attributes(state, tag, token)
        self._open.append(tag)
        self._states.append(_USUAL if state == _USUAL else state)

    def _with_attributes(self, state: _State, tag: str, token: turbohtml.Token) -> _State:
        if (language := token.attr("lang", token.attr("xml:lang"))) is not None:
            state = state._replace(korean=is_korean(language))
            if tag in ("html", "body") and not state.korean:
                self.notes.append(
                    f'its <{tag}> has lang="{language}", so only what is marked lang="ko" is '
                    "prose. If the page is Korean, mend that attribute"
                )
        if (token.attr("translate") or "").lower() == "no" and tag not in ("html", "body"):
            state = state._replace(verbatim=True)
        return state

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
