"""Write edits of a document's text into the parts of its source."""

import re
from bisect import bisect_right
from collections import defaultdict
from io import StringIO
from itertools import accumulate, compress, count
from typing import NamedTuple

from lexicon.caching import cached_property
from lexicon.documents.edits import Edit, applied, hanja_and_hangul
from lexicon.documents.prose import BREAK, Prose
from lexicon.errors import LexiconError

# No format can take these as text, and XML cannot hold most of them at all.
_CONTROL = re.compile("[\0-\x1f\ud800-\udfff\ufffe\uffff]")


class _Fragment(NamedTuple):
    """The share of an edit that falls between two pieces of markup."""

    parts: list[int]
    start: int
    end: int
    replacement: str


class Rewriting:
    """One new version of a document. Edits must be made in order."""

    def __init__(self, prose: Prose, text: str) -> None:
        self._prose, self._text = prose, text
        self._written = prose.sources.copy()
        self._cuts: defaultdict[int, list[Edit]] = defaultdict(list)
        self._done = 0

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(map(len, self._prose.texts))]

    def overwrite(self, output: str) -> bool:
        """Take a text with letters in the place of letters, unless it changes what is not prose."""
        texts, editable, written = self._prose.texts, self._prose.editable, self._written
        read = StringIO(output).read
        for part in compress(count(), texts):
            if (new := read(len(texts[part]))) != texts[part]:
                if not editable[part]:
                    return False
                written[part] = new
        return True

    def replace(self, start: int, end: int, replacement: str) -> None:
        """Make an edit. Each character takes the styling of the one that it replaces."""
        self._check(start, end, replacement)
        self._replace(start, end, replacement, "")

    def gloss(self, start: int, end: int, replacement: str) -> None:
        """Write an edit as 정부(政府)."""
        self._check(start, end, replacement)
        hanja, hangul = hanja_and_hangul(self._text[start:end], replacement)
        self._replace(start, end, hangul, f"({self._prose.escape(hanja)})")

    def ruby(self, start: int, end: int, replacement: str) -> None:
        """Write an edit as ruby, one for each styling so that tags nest, or else as a gloss."""
        prose = self._prose
        if not prose.has_ruby(self._part_at(start)):
            self.gloss(start, end, replacement)
            return
        self._check(start, end, replacement)
        written = self._text[start:end]
        reads = hanja_and_hangul(written, replacement)[0] == written
        for fragment in self._fragments(start, end, replacement):
            old, new = self._text[fragment.start : fragment.end], fragment.replacement
            if old != new and new:
                hanja, hangul = (old, new) if reads else (new, old)
                source = prose.ruby(fragment.parts[0], prose.escape(hanja), prose.escape(hangul))
                self._cut(fragment.parts[0], fragment.start, fragment.end, source)
                for part in fragment.parts[1:]:
                    self._cut(part, fragment.start, fragment.end, "")

    def parts(self) -> list[str]:
        """The new source."""
        for part, cuts in self._cuts.items():
            self._written[part] = applied(self._prose.sources[part], cuts)
        self._prose.mend(self._written, list(self._cuts))
        return self._written

    def _part_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def _check(self, start: int, end: int, replacement: str) -> None:
        if not self._done <= start < end <= len(self._text):
            raise LexiconError(
                f"The edit from {start} to {end} is empty, overlaps another or lies outside the "
                "text. Give offsets in the document's `text`."
            )
        if BREAK in self._text[start:end]:
            raise LexiconError(f"The edit from {start} to {end} crosses two blocks. Part it.")
        if _CONTROL.search(replacement):
            raise LexiconError(f"{replacement!r} holds a control character. Remove it.")
        self._done = end

    def _fragments(self, start: int, end: int, replacement: str) -> list[_Fragment]:
        """Deal the replacement out by length. The last fragment takes what is left."""
        prose, starts = self._prose, self._starts
        first = self._part_at(start)
        if end <= starts[first + 1] and prose.editable[first]:
            return [_Fragment([first], start, end, replacement)]
        fragments: list[_Fragment] = []
        rest = replacement
        for part in range(first, self._part_at(end - 1) + 1):
            if not prose.editable[part]:
                rest = rest.removeprefix(prose.texts[part])
                continue
            begin, stop = max(start, starts[part]), min(end, starts[part + 1])
            share, rest = rest[: stop - begin], rest[stop - begin :]
            if fragments and fragments[-1].parts[-1] == part - 1:  # &#27604;率
                last = fragments[-1]
                last.parts.append(part)
                fragments[-1] = last._replace(end=stop, replacement=last.replacement + share)
            else:
                fragments.append(_Fragment([part], begin, stop, share))
        if not fragments:
            raise LexiconError(f"The edit from {start} to {end} holds no prose. Leave it out.")
        fragments[-1] = fragments[-1]._replace(replacement=fragments[-1].replacement + rest)
        return fragments

    def _replace(self, start: int, end: int, replacement: str, after: str) -> None:
        """Replace a range, and add the source `after` it."""
        prose, part = self._prose, self._part_at(start)
        offset, text = self._starts[part], prose.texts[part]
        if end - offset <= len(text) and prose.sources[part] == text and prose.editable[part]:
            cut = (start - offset, end - offset, prose.escape(replacement) + after)
            self._cuts[part].append(cut)  # nearly every word lies within one part
            return
        fragments = self._fragments(start, end, replacement)
        for fragment in fragments:
            self._replace_by_part(fragment)
        self._cut(fragments[-1].parts[-1], end, end, after)

    def _replace_by_part(self, fragment: _Fragment) -> None:
        """A reference whose character stays is written as it was."""
        parts, start, end, rest = fragment
        for part in parts:
            stop = min(end, self._starts[part + 1])
            size = len(rest) if stop == end else stop - start
            share, rest = rest[:size], rest[size:]
            if share != self._text[start:stop]:
                self._cut(part, start, stop, self._prose.escape(share))
            start = stop

    def _cut(self, part: int, start: int, end: int, source: str) -> None:
        """Put new source in the place of the part's share of this range of the text."""
        offset, size = self._starts[part], len(self._prose.sources[part])
        limit = self._starts[part + 1]
        # The end of a part's text is the end of its source, which for a reference is longer.
        begin = size if start >= limit else max(start - offset, 0)
        self._cuts[part].append((begin, size if end >= limit else end - offset, source))
