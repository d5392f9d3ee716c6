"""Accuracy of `read` and `check`: python benchmarks/reading.py [--tuning] [--errors].

Without --tuning it measures on the half of the standard dictionary, and the Wikipedia pages,
that error analysis never looks at.
"""

import gzip
import random
import re
import sys
import unicodedata
from collections import defaultdict

import polars as pl
from stores import CORPORA, DATA, PAGES, documents, held_out, starter

from lexicon.paths import DATA as EMBEDDED
from lexicon.script.glosses import find_glosses
from lexicon.script.hangul import word_initial
from lexicon.script.hanja import HANJA_RUN
from lexicon.sources.records import document_key, split_of, text_key

TUNING, ERRORS = "--tuning" in sys.argv, "--errors" in sys.argv


def embedded(name, part):
    rows = pl.read_parquet(EMBEDDED / "starter" / f"{name}.parquet").filter(part=part)
    return rows.select(pl.col("hanja").str.normalize("NFC"), "hangul").rows()


def listed_readings():
    """Every syllable that Unihan or libhangul allows, so that gold does not lean on `check`."""
    listed = defaultdict(set)
    for char, syllable in embedded("unihan", "reading") + embedded("libhangul", "reading"):
        listed[char] |= {syllable, word_initial(syllable)}
    return listed


def korean(listed, hanja, hangul):
    """Foreign readings are left out: those of another length, or mostly of unlisted syllables."""
    if len(hanja) != len(hangul) or len(hanja) < 2 or not HANJA_RUN.fullmatch(hanja):
        return False
    odd = sum(syllable not in listed[char] for char, syllable in zip(hanja, hangul) if listed[char])
    return odd <= 1 and any(syllable in listed[char] for char, syllable in zip(hanja, hangul))


def dictionary_gold(lex, listed):
    with gzip.open(DATA / "gold" / "stdict-pairs.tsv.gz", "rt", encoding="utf-8") as file:
        rows = [unicodedata.normalize("NFC", line).rstrip("\n").split("\t") for line in file]
    pairs = [(hanja, re.sub(r"[\s^-]", "", hangul)) for hanja, hangul in rows]
    half = [pair for pair in pairs if text_key(pair[0]) % 2 == TUNING]
    return [p for p in half if korean(listed, *p) and lex.check(*p).verdict != "foreign"]


def gloss_gold(lex, listed):
    """Glosses of words that are in no source, each syllable a listed one."""
    gold = {}
    for page in documents(CORPORA["kowiki"] if TUNING else PAGES):
        if TUNING and split_of(document_key(page.text)) != "validation":
            continue
        for found in find_glosses(unicodedata.normalize("NFC", page.text)):
            hanja, hangul = found.hanja, found.hangul[-len(found.hanja) :]
            if korean(listed, hanja, hangul) and all(s in listed[c] for c, s in zip(hanja, hangul)):
                gold.setdefault(hanja, hangul)
    known = {hanja for (hanja,) in lex._store.connection.rows("SELECT hanja FROM candidates")}
    return [pair for pair in gold.items() if lex.unify(pair[0]) not in known]


def wrong_pairs(gold):
    """A syllable swapped for another word's, and the initial-sound rule applied inside a word."""
    rng = random.Random(1)
    swapped, misapplied = [], []
    for hanja, hangul in gold:
        at, other = rng.randrange(len(hangul)), rng.choice(rng.choice(gold)[1])
        if other != hangul[at]:
            swapped.append((hanja, hangul[:at] + other + hangul[at + 1 :]))
        if inner := [i for i in range(1, len(hangul)) if word_initial(hangul[i]) != hangul[i]]:
            at = rng.choice(inner)
            misapplied.append((hanja, hangul[:at] + word_initial(hangul[at]) + hangul[at + 1 :]))
    return swapped, misapplied


def report(title, pairs, right, shown=lambda hanja, hangul: ""):
    wrong = [pair for pair in pairs if not right(*pair)]
    print(f"{title:52} {1 - len(wrong) / len(pairs):7.2%} of {len(pairs):,}")
    if ERRORS:
        sample = random.Random(0).sample(wrong, min(len(wrong), 110))
        print("  ", " ".join(f"{a}:{b}>{shown(a, b)}" for a, b in sample))


def main():
    import hanja as peer

    lex, listed = starter(), listed_readings()
    gold = dictionary_gold(lex, listed)
    in_libhangul = {hanja for hanja, _ in embedded("libhangul", "pair")}
    hard = (DATA / "gold" / "hard-readings.tsv").read_text("utf-8").splitlines()[1:]
    unseen = held_out() if TUNING else lex
    for title, store, pairs in (
        ("Wikipedia glosses in no source", unseen, gloss_gold(unseen, listed)),
        (
            "Dictionary words that libhangul lacks",
            lex,
            [p for p in gold if p[0] not in in_libhangul],
        ),
        ("All dictionary words", lex, gold),
        ("Hard cases", lex, [tuple(line.split("\t")[:2]) for line in hard]),
    ):
        read = store.read
        report(title, pairs, lambda a, b, f=read: f(a) in b.split("|"), lambda a, _, f=read: f(a))
        if not ERRORS:
            report("  hanja", pairs, lambda a, b: peer.translate(a, "substitution") in b.split("|"))
    swapped, misapplied = wrong_pairs(gold)
    for title, pairs, valid in (
        ("Right pairs accepted", gold, True),
        ("Wrong pairs rejected", swapped + misapplied, False),
        ("  a swapped syllable", swapped, False),
        ("  a misapplied rule", misapplied, False),
    ):
        report(title, pairs, lambda a, b, valid=valid: lex.check(a, b).valid == valid)


if __name__ == "__main__":
    main()
