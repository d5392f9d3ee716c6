"""libhangul's `hanja.txt`: `hangul:hanja:comment` lines, the commonest spelling first."""

import re
from collections import Counter
from collections.abc import Iterator

from lexicon.script.hangul import word_initial
from lexicon.script.hanja import ANY_HANJA, HANJA
from lexicon.sources.io.files import InputFile
from lexicon.sources.records import CharacterReading, Hun, Pair, Record

_NOTE = re.compile(f"(.+)[의와과] (?:[{HANJA}]字|갖은자)")
"""It names the character that this one is a form of: 霸의 俗字, 雋·俊과 同字, 비린내 소의 譌字."""


def read(file: InputFile) -> Iterator[Record]:
    """A single character's line is also a reading, and its comment holds the 훈음."""
    ranks: Counter[str] = Counter()
    comments: dict[tuple[str, str], str] = {}
    meanings = file.options.get("meanings", True)
    for number, line in file.lines():
        if line.startswith("#") or line.isspace():
            continue
        file.report.read += 1
        fields = line.strip().split(":", 2)
        if len(fields) < 2 or fields[0].isascii() or fields[1].isascii():
            file.malformed(number, "expected hangul:hanja:comment")
            continue
        hangul, hanja, comment = (*fields, "")[:3]
        ranks[hangul] += 1
        comment, pos = comment.strip(), None
        if len(hanja) == len(hangul) == 1:
            yield CharacterReading(hanja, hangul)
            if comment:
                comments.setdefault((hanja, hangul), comment)
                pos = "character"
        if meanings and comment:
            yield Pair(hanja, hangul, ranks[hangul], comment, pos)
        else:
            yield Pair(hanja, hangul, ranks[hangul])
    for character, syllable in comments:
        if hun := _hun(character, syllable, comments):
            yield Hun(character, syllable, hun)


def _hun(character: str, syllable: str, comments: dict[tuple[str, str], str]) -> str | None:
    """The first 훈음 in the character's comment, or else in those of the ones that it points to."""
    characters = [character]
    for each in characters:  # which grows, since one note may lead to another
        for written in comments.get((each, syllable), "").split(","):
            part = note[1] if (note := _NOTE.fullmatch(written.strip())) else written.strip()
            if part and not ANY_HANJA.search(part):
                return _with_syllable(part, syllable)
            if note:
                characters += [new for new in ANY_HANJA.findall(part) if new not in characters]
    return None


def _with_syllable(hun: str, syllable: str) -> str:
    """Some comments give the 훈 alone, as 윤달 for 閏. Under 이, 이로울 리 is whole."""
    *meaning, last = hun.split()
    is_whole = meaning and len(last) == 1 and word_initial(last) == word_initial(syllable)
    return hun if is_whole else f"{hun} {syllable}"
