"""How often the first candidate is right, with no context: `first_candidates.py STORE GOLD`.

GOLD is labelled text such as `gold/modern-dev.jsonl`. A noun counts if Kiwi finds it, the gold
writes all of its two or more syllables in Hanja, and the store has more than one candidate.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from kiwipiepy import Kiwi

from lexicon import Lexicon
from lexicon.script.hanja import HANJA_RUN

NEWS = ("wikitree", "wikinews")


def sino_korean_nouns(records):
    """The record, form and right spelling of each."""
    analyses = Kiwi().tokenize([record["hangul"] for record in records])
    for record, tokens in zip(records, analyses):
        for token in tokens:
            spelling = record["mixed"][token.start : token.end]
            if token.tag == "NNG" and token.len > 1 and HANJA_RUN.fullmatch(spelling):
                yield record, record["hangul"][token.start : token.end], spelling


def main(store, gold):
    records = [json.loads(line) for line in Path(gold).read_text("utf-8").splitlines()]
    for number, record in enumerate(records, 1):
        record["lines"] = "odd lines" if number % 2 else "even lines"
    right, nouns = Counter(), Counter()
    with Lexicon.open(store) as lex:
        folds = {ord(each.variant): each.standard for each in lex.variants() if each.folded}
        for record, form, spelling in sino_korean_nouns(records):
            entry = lex.lookup(form)
            if entry and len(entry.candidates) > 1:
                genres = ["all genres", "news"] if record["genre"] in NEWS else ["all genres"]
                for part in [(x, y) for x in genres for y in ("all lines", record["lines"])]:
                    nouns[part] += 1
                    right[part] += entry.candidates[0].hanja == spelling.translate(folds)
    for part, count in sorted(nouns.items()):
        print(f"{', '.join(part):24} {right[part] / count:.1%} of {count:,} nouns")


if __name__ == "__main__":
    main(*sys.argv[1:])
