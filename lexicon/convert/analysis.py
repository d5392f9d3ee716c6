"""Some lines of text and their morphemes, as arrays."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from xxhash import xxh32_intdigest

from lexicon.arrays import Flags, Integers, code_points, first_rows, is_syllable
from lexicon.caching import cached_property
from lexicon.convert.morphemes import GUESSED, Morpheme

LINE_BREAK = "break"
"""The tag of the morpheme that stands before and after each line."""

TAGS = (
    *("other", LINE_BREAK, GUESSED),
    *"NNG NNP NNB NR NP XR XPN XSN XSV XSA XSM MM MAG MAJ IC VV VA VX VCP VCN".split(),
    *"JKS JKC JKG JKO JKB JKV JKQ JX JC EP EF EC ETN ETM SF SP SS SSO SSC SO SW SL SH SN".split(),
)
_TAG_NUMBERS = {tag: number for number, tag in enumerate(TAGS)}


def tag_set(names: str) -> Flags:
    """For each tag's number, whether it is one of these."""
    return np.isin(TAGS, names.split())


NOUN_TAGS = tag_set("NNG NNP XR ?")
ENDING_TAGS = tag_set("JKS JKC JKG JKO JKB JKV JKQ JX JC EP EF EC ETN ETM XSV XSA VCP VX")
_CONTENT_TAGS = tag_set(f"NNG NNP NNB NR XR ? VV VA MAG SL SN {LINE_BREAK}")


class Analysis:
    """The lines joined into one text. Positions are in that text, and morphemes are numbered."""

    def __init__(self, lines: Sequence[str], morphemes: Sequence[list[Morpheme]]) -> None:
        self.lines, self.morphemes = lines, morphemes
        self.text = "\n".join(["", *lines, "\n"])
        self.codes = code_points(self.text)
        self.is_hangul = is_syllable(self.codes)
        self.line_starts = first_rows(np.array([len(line) + 1 for line in lines])) + 1

        rows, line_numbers = [Morpheme(-1, 0, LINE_BREAK)], [0]
        for number, (line, of_line) in enumerate(zip(lines, morphemes)):
            rows += [morpheme for morpheme in of_line if morpheme.start < morpheme.end]
            rows.append(Morpheme(len(line), len(line) + 1, LINE_BREAK))
            line_numbers += [number] * (len(rows) - len(line_numbers))
        self.line_numbers = np.array(line_numbers)
        shifts = self.line_starts[self.line_numbers]
        self.starts = np.array([morpheme.start for morpheme in rows]) + shifts
        self.ends = np.array([morpheme.end for morpheme in rows]) + shifts
        self.scores = np.array([morpheme.score for morpheme in rows], np.float32)
        self.tags = np.array([_tag_number(morpheme.tag) for morpheme in rows])
        self.words = np.array([word_key(morpheme.word) for morpheme in rows], np.uint32)

        # A syllable may hold several morphemes: 했 is 하 and 었.
        positions = np.arange(len(self.text) - 1)
        self.first_morpheme = np.maximum.accumulate(self.ends).searchsorted(positions, "right")
        self.last_morpheme = np.maximum.accumulate(self.starts).searchsorted(positions, "right") - 1

    @cached_property
    def word_offsets(self) -> Integers:
        """For each position, the number of Hangul syllables straight before it."""
        positions = np.arange(len(self.text))
        last_break = np.maximum.accumulate(np.where(self.is_hangul, 0, positions))
        return np.concatenate([[0], (positions - last_break)[:-1]])

    @cached_property
    def content(self) -> Integers:
        """The morphemes that carry meaning, with the line breaks between them."""
        return np.flatnonzero(_CONTENT_TAGS[self.tags])

    @cached_property
    def _content_breaks(self) -> Integers:
        """Which of the `content` are the line breaks."""
        return np.flatnonzero(self.tags[self.content] == _TAG_NUMBERS[LINE_BREAK])

    def next_in_line(self, morphemes: Integers) -> Integers:
        """The morpheme after each of these. Nothing comes after a line break."""
        return np.asarray(morphemes + (self.tags[morphemes] != _TAG_NUMBERS[LINE_BREAK]))

    def line_at(self, positions: Integers) -> Integers:
        """The line of each position."""
        return self.line_starts.searchsorted(positions, "right") - 1

    def content_around(self, first: Integers, last: Integers, reach: int) -> Integers:
        """The content morphemes before and after stretches of morphemes, in text order.

        A row has `reach` on each side. Where the line has fewer, it has a line break instead.
        """
        content, breaks, steps = self.content, self._content_breaks, np.arange(reach)
        line = self.line_numbers[first]
        before = content.searchsorted(first)[:, None] - reach + steps
        after = content.searchsorted(last, "right")[:, None] + steps
        within_line = [
            np.maximum(before, breaks[line, None]),
            np.minimum(after, breaks[line + 1, None]),
        ]
        return np.asarray(content[np.hstack(within_line)])


@cache
def _tag_number(tag: str) -> int:
    """VV-I is VV, with a note that the verb is irregular."""
    return _TAG_NUMBERS.get(tag.partition("-")[0], 0)


def word_key(word: str) -> int:
    """The key of a morpheme with its tag. A line break has 0."""
    return xxh32_intdigest(word.encode()) if word else 0
