"""The evidence for the two choices in a reading: which base syllable, and whether a word starts."""

from lexicon.reading.model import IN_DICTIONARY, Tables
from lexicon.reading.segmentation import NAME, SINGLE, name_cost, segment
from lexicon.script.hangul import letters, shortens_bul, word_initial
from lexicon.script.numerals import ANY_NUMERAL, NUMERALS


class Context:
    """A run of unified Hanja with its best segmentation."""

    __slots__ = ("_around", "pieces", "run", "tables")

    def __init__(self, tables: Tables, run: str) -> None:
        self.tables, self.run = tables, run
        self.pieces = pieces = segment(tables, run)[0]
        self._around = [
            (before, piece)
            for before, piece in zip([(0, 0, SINGLE), *pieces], pieces)
            for _ in range(piece[1] - piece[0])
        ]

    def _vote(self, at: int) -> str:
        """The syllable that the piece around this position gives it, if any."""
        start, end, standing = self._around[at][1]
        if standing >= 0:
            return self.tables.words[self.run[start:end]][0][at - start]
        return self.tables.surnames[self.run[at]] if standing == NAME and at == start else ""

    def allows(self, at: int, syllable: str) -> bool:
        """Whether no dictionary word around this position rules the syllable out."""
        start, end, standing = self._around[at][1]
        if standing < IN_DICTIONARY:
            return True
        readings = self.tables.words[self.run[start:end]][0].split("|")
        return any(word_initial(said[at - start]) == word_initial(syllable) for said in readings)

    def is_lexical(self, at: int, number_start: int) -> bool:
        """Whether the numerals before or at a position belong to a word: 同一|年度, 收拾|萬端."""
        last = at if ANY_NUMERAL.match(self.run[at]) else at - 1
        if last < number_start:
            return False
        start, end, standing = self._around[last][1]
        spills = start < number_start and self.run[start] not in "第金" and end == last + 1
        return spills and standing >= IN_DICTIONARY

    def _name(self, at: int) -> str:
        """How much a surname at this position and the two characters after it are like a name."""
        run = self.run
        if at + 3 > len(run) or run[at] not in self.tables.surnames:
            return "-"
        return str(int(name_cost(self.tables, run[at + 1 : at + 3]) / 1.2))

    def base_features(self, at: int, options: str) -> list[list[str]]:
        """The features of each base syllable of a character that has several: 樂 락, 악, 요."""
        run, words = self.run, self.tables.words
        char, before, after = run[at], run[at - 1 : at] or "^", run[at + 1 : at + 2] or "$"
        start, end, standing = self._around[at][1]
        place = f"{min(at, 2)}{min(len(run) - at, 5)}"
        own = [
            "",
            f"<{before}",
            f">{after}",
            f"@{place}",
            f"s{standing}{min(at - start, 1)}{min(end - at, 2)}",
            f"${run[-1]}",
        ]
        if char in self.tables.surnames:
            own.append(f"n{self._name(at)}{place}")
            own.append(f"2{run[at + 2 : at + 3]}")
        if char == "不":
            own.append(f"b{shortens_bul(self.tables.readings.get(after, ' ')[0])}")
        votes = [(f"v{standing}{min(end - start, 3)}", self._vote(at))]
        if len(run) > 2:
            if word := words.get(char + after):
                votes.append((f"r{word[1]}", word[0][0]))
            if word := words.get(before + char):
                votes.append((f"l{word[1]}", word[0][1]))
        features = []
        for rank, option in enumerate(options):
            spellings = (option, word_initial(option))
            features.append(
                [
                    f"#{rank}",
                    *[f"{char}{option}{feature}" for feature in own],
                    *[feature for feature, vote in votes if vote in spellings],
                ]
            )
        return features

    def start_features(self, at: int, base: str, previous: str) -> list[str]:
        """The features for a word starting at an inner ㄹ or ㄴ: 新|女性 신여성, but 可利 가리."""
        run, words = self.run, self.tables.words
        char, before, after = run[at], run[at - 1], run[at + 1 : at + 2] or "$"
        (left, _, left_standing), (start, end, standing) = self._around[at]
        rest = min(len(run) - at, 4)
        place = f"{min(at, 4)}{rest}"
        if at == start:
            cut = f"{min(start - left, 3)}|{min(end - start, 3)}"
            piece = f"{cut}{left_standing}{standing}"
        else:
            cut = f"{min(at - start, 2)}~{min(end - at, 2)}{self._vote(at) == base}"
            piece = f"{cut}{standing}"
        opens, closes = words.get(char + after), words.get(before + char)
        if len(run) == 2:
            closes = None
        pairs = f"{opens[1] if opens else '-'}{closes[1] if closes else '-'}"
        whole = f"{run[:at] in words}{run[at:] in words}" if len(run) < 16 else ""
        return [
            f"{char}{base}",
            f"{char}<{before}",
            f"{char}>{after}",
            f"{char}>{after}{at == 1}",
            f"{char}c{cut}",
            f"{char}r{min(rest, 2)}",
            f"{before}!{min(at, 2)}{min(rest, 3)}",
            f"{after}?{min(at, 2)}{min(rest, 3)}" if rest > 1 else "?",
            f"@{place}{whole}",
            f"p{piece}",
            f"c{cut}{place}",
            f"w{pairs}{min(at, 2)}{min(rest, 3)}",
            f"n{self._name(at - 1)}{min(at, 2)}{rest}",
            f"j{letters(previous)[2]}{word_initial(base)}",
            f"{char}d{before in NUMERALS}{after in NUMERALS}",
        ]
