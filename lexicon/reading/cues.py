"""The evidence for the two decisions in a reading: which base syllable, and whether a word starts.

In a feature's name, a `place` is how many characters stand before the one in question, and how
many are left from it on, each up to a limit. `^` and `$` are the ends of the run.
"""

from lexicon.reading.model import IN_DICTIONARY, ReadingModel
from lexicon.reading.segmentation import NAME, SINGLE, name_cost, segment
from lexicon.script.hangul import letters, shortens_bul, word_initial
from lexicon.script.numerals import NUMERALS

_NAME_COST_STEP = 1.2
_LONGEST_HALVED = 15  # the halves of a longer run are never known words


class Context:
    """A run of unified Hanja with its best segmentation."""

    __slots__ = ("_previous_and_own", "model", "run", "segments")

    def __init__(self, model: ReadingModel, run: str) -> None:
        self.model, self.run = model, run
        self.segments = segments = segment(model, run)[0]
        self._previous_and_own = [
            (previous, own)
            for previous, own in zip([(0, 0, SINGLE), *segments], segments)
            for _ in range(own[1] - own[0])
        ]

    def segment_at(self, at: int) -> tuple[int, int, int]:
        """The segment that holds a position."""
        return self._previous_and_own[at][1]

    def allows(self, at: int, syllable: str) -> bool:
        """Whether no dictionary word around this position rules the syllable out."""
        start, end, kind = self.segment_at(at)
        if kind < IN_DICTIONARY:
            return True
        readings = self.model.word_readings(self.run[start:end])
        return any(word_initial(said[at - start]) == word_initial(syllable) for said in readings)

    def _vote(self, at: int) -> str:
        """The syllable that the segment around this position gives it, if any."""
        start, end, kind = self._previous_and_own[at][1]
        if kind >= 0:
            return self.model.words[self.run[start:end]][0][at - start]
        return self.model.surnames[self.run[at]] if kind == NAME and at == start else ""

    def _name(self, at: int) -> int | str:
        """How unlike a name a surname at this position and the two characters after it are."""
        run = self.run
        if at + 3 > len(run) or run[at] not in self.model.surnames:
            return "-"
        return int(name_cost(self.model, run[at + 1 : at + 3]) / _NAME_COST_STEP)

    def base_features(self, at: int, options: str) -> list[list[str]]:
        """The features of each base syllable of a character that has several: 樂 락, 악, 요."""
        run, words = self.run, self.model.words
        char, before, after = run[at], run[at - 1 : at] or "^", run[at + 1 : at + 2] or "$"
        start, end, kind = self._previous_and_own[at][1]
        place = f"place {min(at, 2)},{min(len(run) - at, 5)}"
        circumstances = [
            "anywhere",
            f"after {before}",
            f"before {after}",
            place,
            f"segment {kind} place {min(at - start, 1)},{min(end - at, 2)}",
            f"last {run[-1]}",
        ]
        if char in self.model.surnames:
            circumstances += f"name {self._name(at)} {place}", f"third {run[at + 2 : at + 3]}"
        if char == "不":
            following = self.model.readings.get(after, " ")[0]
            circumstances.append(f"dental follows {shortens_bul(following)}")
        votes = [(f"segment agrees {kind} size {min(end - start, 3)}", self._vote(at))]
        if len(run) > 2:
            if pair := words.get(char + after):
                votes.append((f"next pair agrees {pair[1]}", pair[0][0]))
            if pair := words.get(before + char):
                votes.append((f"previous pair agrees {pair[1]}", pair[0][1]))
        features = []
        for rank, option in enumerate(options):
            spellings = (option, word_initial(option))
            features.append(
                [
                    f"rank {rank}",
                    *[f"{char}{option} {circumstance}" for circumstance in circumstances],
                    *[feature for feature, vote in votes if vote in spellings],
                ]
            )
        return features

    def start_features(self, at: int, base: str, previous: str) -> list[str]:
        """The features for a word starting at an inner ㄹ or ㄴ: 新|女性 신여성, but 可利 가리."""
        run, words = self.run, self.model.words
        char, before, after = run[at], run[at - 1], run[at + 1 : at + 2] or "$"
        (previous_start, _, previous_kind), (start, end, kind) = self._previous_and_own[at]
        rest = min(len(run) - at, 4)
        place, rough_place = f"place {min(at, 4)},{rest}", f"place {min(at, 2)},{min(rest, 3)}"
        if at == start:
            boundary = f"between {min(start - previous_start, 3)},{min(end - start, 3)}"
            segments = f"segments {previous_kind},{kind}"
        else:
            voted_base = self._vote(at) == base
            boundary = f"inside {min(at - start, 2)},{min(end - at, 2)} voted base {voted_base}"
            segments = f"segment {kind}"
        opened = words.get(char + after)
        closed = words.get(before + char) if len(run) > 2 else None
        pairs = f"{opened[1] if opened else '-'},{closed[1] if closed else '-'}"
        halves = ""
        if len(run) <= _LONGEST_HALVED:
            halves = f" known halves {run[:at] in words},{run[at:] in words}"
        return [
            f"{char}{base} starts word",
            f"{char} starts after {before}",
            f"{char} starts before {after}",
            f"{char} starts before {after} second {at == 1}",
            f"{char} starts {boundary}",
            f"{char} starts with rest {min(rest, 2)}",
            f"{char} starts by numerals {before in NUMERALS},{after in NUMERALS}",
            f"{before} ends word {rough_place}",
            f"{after} second in word {rough_place}" if rest > 1 else "last character",
            f"{place}{halves}",
            f"{boundary} {segments}",
            f"{boundary} {place}",
            f"known pairs {pairs} {rough_place}",
            f"name {self._name(at - 1)} place {min(at, 2)},{rest}",
            f"final {letters(previous)[2]} then {word_initial(base)}",
        ]
