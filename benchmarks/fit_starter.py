"""Fit the context scorer that ships in the package: python benchmarks/fit_starter.py.

It never sees the test split, so conversion.py measures the very weights that users get.
"""

from stores import CORPORA, WORK, held_out

from lexicon.convert.scorers.context import STARTER

if __name__ == "__main__":
    with held_out() as lex:
        lex.export_records(WORK / "records", CORPORA.values(), splits=["train", "validation"])
        lex.train(WORK / "records", STARTER)
