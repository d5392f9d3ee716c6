"""The article's recipe in plain Python: python benchmarks/baseline.py OUT.db FILE..."""

import json
import re
import sqlite3
import sys
import unicodedata
from collections import Counter

import polars as pl

from lexicon.paths import DATA
from lexicon.script.hangul import loses_rieul, word_initial

HANJA_RUN, HANGUL_RUN = re.compile("[㐀-鿿]{2,}"), re.compile("[가-힣]{2,}")


def reading(run, sounds):
    said = [sounds.get(char) for char in run]
    if None in said:
        return None
    for at, syllable in enumerate(said):
        if at == 0 or loses_rieul(syllable, said[at - 1]):
            said[at] = word_initial(syllable)
    return "".join(said)


def starter_pairs(table):
    return pl.read_parquet(
        DATA / "starter" / f"{table}.parquet", columns=["hanja", "hangul"]
    ).rows()


def main(target, *paths):
    sounds = dict(starter_pairs("unihan/readings"))
    runs, words = Counter(), Counter()
    for path in paths:
        with open(path, encoding="utf-8") as file:  # noqa: PTH123
            for line in file:
                text = unicodedata.normalize("NFC", json.loads(line)["text"])
                runs.update(HANJA_RUN.findall(text))
                words.update(HANGUL_RUN.findall(text))
    counts = {(form, hanja): 0 for hanja, form in starter_pairs("libhangul/pairs")}
    for run, count in runs.items():
        if count >= 3 and (form := reading(run, sounds)):
            counts[form, run] = count
    n_hanja, n_hangul = Counter(), Counter()
    for (form, _), count in counts.items():
        n_hanja[form] += count
    for word, count in words.items():
        for size in range(2, min(len(word), 8) + 1):
            if word[:size] in n_hanja:
                n_hangul[word[:size]] += count
    with sqlite3.connect(target) as db:
        db.execute("CREATE TABLE candidates (form, hanja, count, n_hanja, n_hangul)")
        db.executemany(
            "INSERT INTO candidates VALUES (?, ?, ?, ?, ?)",
            ((f, hanja, n, n_hanja[f], n_hangul[f]) for (f, hanja), n in sorted(counts.items())),
        )
        db.execute("CREATE INDEX by_form ON candidates (form)")
    print(len(n_hanja))


if __name__ == "__main__":
    main(*sys.argv[1:])
