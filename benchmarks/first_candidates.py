"""How often the first candidate is right, with no context: python benchmarks/first_candidates.py.

A noun of modern-dev counts if Kiwi finds it, the gold writes all of its two or more syllables in
Hanja, and the starter has more than one candidate for it.
"""

import json
from collections import defaultdict
from statistics import mean

from kiwipiepy import Kiwi
from results import record
from stores import DATA, starter

from lexicon.script.hanja import HANJA_RUN

NEWS = ("wikitree", "wikinews")


def sino_korean_nouns(sentences):
    """The genre, form and right spelling of each."""
    analyses = Kiwi().tokenize([sentence["hangul"] for sentence in sentences])
    for sentence, tokens in zip(sentences, analyses):
        for token in tokens:
            form, spelling = (sentence[key][token.start : token.end] for key in ("hangul", "mixed"))
            if token.tag == "NNG" and token.len > 1 and HANJA_RUN.fullmatch(spelling):
                yield sentence["genre"], form, spelling


def main():
    lines = (DATA / "gold" / "modern-dev.jsonl").read_text("utf-8").splitlines()
    lex, outcomes = starter(), defaultdict(list)
    # Errors were looked at in the odd lines, so the even ones are measured.
    for genre, form, spelling in sino_korean_nouns([json.loads(line) for line in lines[1::2]]):
        entry = lex.lookup(form)
        if entry and len(entry.candidates) > 1:
            for text in ("all", "news") if genre in NEWS else ("all",):
                outcomes[text].append(entry.candidates[0].hanja == lex.unify(spelling))
    for text, is_right in outcomes.items():
        record(f"first_candidates.{text}", nouns=len(is_right), right=mean(is_right))


if __name__ == "__main__":
    main()
