"""Regenerate lexicon/data/syllables.tsv: python scripts/list_syllables.py Unihan.zip"""

import sys
from collections import defaultdict
from pathlib import Path

from lexicon.paths import DATA
from lexicon.script.hangul import word_initial
from lexicon.sources.catalogue import records
from lexicon.sources.io.files import Report
from lexicon.sources.records import CharacterReading

HEADING = """\
# Each syllable, in its word-initial form, with the characters that Unihan's kHangul reads so.
# It tells the columns of a word list apart before any store is open.
# Written by scripts/list_syllables.py. Unicode License v3: see NOTICE.
"""


def main(unihan: Path) -> None:
    characters = defaultdict(set)
    for record in records("unihan", unihan, Report()):
        if isinstance(record, CharacterReading):
            characters[word_initial(record.hangul)].add(record.hanja)
    rows = (f"{syllable}\t{''.join(sorted(own))}\n" for syllable, own in sorted(characters.items()))
    (DATA / "syllables.tsv").write_text(HEADING + "".join(rows), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
