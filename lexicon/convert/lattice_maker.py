"""Make lattices from one store, with the generators that an era needs."""

from collections.abc import Sequence

from lexicon.convert.analysis import Analysis
from lexicon.convert.candidates.known import KnownWords, made_up_rows
from lexicon.convert.lattice import Lattice
from lexicon.convert.morphemes import Morpheme
from lexicon.convert.spans import SpanFinder
from lexicon.db.store import Store


class LatticeMaker:
    """It remembers the candidates of the forms that it has met lately."""

    def __init__(self, store: Store) -> None:
        self.store, self.finder = store, SpanFinder(store)
        self._known = KnownWords(store, self.finder.offers.characters)

    def of(
        self, lines: Sequence[str], morphemes: Sequence[list[Morpheme]], historical: bool
    ) -> Lattice | None:
        """The lattice of some lines, or `None` if they have no Hangul.

        Known words and affixes in a row already spell most compounds and numbers. Old writers
        also spelt every name in Hanja, so their text gets the span finder's made-up candidates,
        which cost more time than all the rest.
        """
        analysis = Analysis(lines, morphemes)
        if not analysis.is_hangul.any():
            return None
        offered = [
            (shift + span.start, shift + span.end, span.form, rows)
            for shift, line, analysed in zip(analysis.line_starts.tolist(), lines, morphemes)
            for span in (self.finder.find(line, analysed) if historical else ())
            if (rows := made_up_rows(span.candidates))
        ]
        return Lattice(analysis, self._known, historical, offered)
