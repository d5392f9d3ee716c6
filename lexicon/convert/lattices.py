"""Make lattices from one store, with the generators that an era needs."""

from collections.abc import Sequence

from lexicon.convert.analysis import Analysis
from lexicon.convert.candidates.known import KnownWords, made_up_rows
from lexicon.convert.lattice import Lattice
from lexicon.convert.morphemes import Morpheme
from lexicon.convert.spans import SpanFinder
from lexicon.db.reader import Store

_MADE_UP_IN_OLD_TEXT = 4


class Lattices:
    """It remembers the candidates of the forms that it has met lately."""

    def __init__(self, store: Store) -> None:
        self.finder = SpanFinder(store)
        self.store = store
        characters = self.finder.offers.characters
        self._known = [KnownWords(store, characters, long_tail) for long_tail in (False, True)]

    def of(
        self,
        lines: Sequence[str],
        morphemes: Sequence[list[Morpheme]],
        historical: bool,
        made_up: int | None = None,
        long_tail: bool = False,
    ) -> Lattice | None:
        """The lattice of some lines, or `None` if they have no Hangul.

        Known words and affixes in a row already spell most compounds and numbers. A span may also
        have `made_up` candidates for those, and for names and words that the store lacks. By
        default it has a few in old text, whose writers spelt every name in Hanja, and none today.
        """
        analysis = Analysis(lines, morphemes)
        if not analysis.is_hangul.any():
            return None
        if made_up is None:
            made_up = _MADE_UP_IN_OLD_TEXT if historical else 0
        offered = [
            (start + span.start, start + span.end, span.form, rows)
            for start, line, own in zip(analysis.line_starts.tolist(), lines, morphemes)
            for span in (self.finder.find(line, own) if made_up else ())
            if (rows := made_up_rows(span.candidates, made_up))
        ]
        return Lattice(analysis, self._known[long_tail], historical, offered)
