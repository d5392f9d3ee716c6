"""libhangul's `hanja.txt`: `hangul:hanja:comment` lines, the commonest spelling first."""

from collections import Counter
from collections.abc import Iterator

from lexicon.sources.io.files import InputFile
from lexicon.sources.records import CharacterReading, Hun, Pair, Record


def read(file: InputFile) -> Iterator[Record]:
    """A single character's line is also a reading, and its comment is the 훈음."""
    ranks: Counter[str] = Counter()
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
                yield Hun(hanja, hangul, comment.partition(",")[0].strip())  # 선비 사, 벼슬 사
                pos = "character"
        if meanings and comment:
            yield Pair(hanja, hangul, ranks[hangul], comment, pos)
        else:
            yield Pair(hanja, hangul, ranks[hangul])
