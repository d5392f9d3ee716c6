"""Accuracy of `read` and `check`: python benchmarks/reading.py [--tuning] [--errors].

Without --tuning it measures on what error analysis never looks at: one half of the standard
dictionary, the Wikipedia pages and the even lines of the modern sentences.
"""

import gzip
import json
import random
import re
import sys
import unicodedata
from collections import defaultdict

import polars as pl
from results import key, record
from stores import CORPORA, DATA, PAGES, documents, held_out, starter

from lexicon.paths import DATA as EMBEDDED
from lexicon.script.glosses import find_glosses
from lexicon.script.hangul import word_initial
from lexicon.script.hanja import HANJA_RUN
from lexicon.sources.records import document_key, split_of, text_key

TUNING, ERRORS = "--tuning" in sys.argv, "--errors" in sys.argv


def embedded(source, table):
    rows = pl.read_parquet(EMBEDDED / "starter" / source / f"{table}.parquet")
    return rows.select(pl.col("hanja").str.normalize("NFC"), "hangul").drop_nulls().rows()


def listed_readings():
    """Every syllable that Unihan or libhangul allows, so that gold does not lean on `check`."""
    listed = defaultdict(set)
    for char, syllable in embedded("unihan", "readings") + embedded("libhangul", "readings"):
        listed[char] |= {syllable, word_initial(syllable)}
    return listed


def unlisted_syllables(listed, hanja, hangul):
    return sum(
        syllable not in listed[char] for char, syllable in zip(hanja, hangul) if listed[char]
    )


def is_korean(listed, hanja, hangul):
    """Foreign readings are left out: those of another length, or mostly of unlisted syllables."""
    if len(hanja) != len(hangul) or len(hanja) < 2 or not HANJA_RUN.fullmatch(hanja):
        return False
    any_listed = any(syllable in listed[char] for char, syllable in zip(hanja, hangul))
    return any_listed and unlisted_syllables(listed, hanja, hangul) <= 1


def dictionary_gold(lex, listed):
    with gzip.open(DATA / "gold" / "stdict-pairs.tsv.gz", "rt", encoding="utf-8") as file:
        rows = [unicodedata.normalize("NFC", line).rstrip("\n").split("\t") for line in file]
    pairs = [(hanja, re.sub(r"[\s^-]", "", hangul)) for hanja, hangul in rows]
    half = [pair for pair in pairs if text_key(pair[0]) % 2 == TUNING and is_korean(listed, *pair)]
    return [pair for pair in half if lex.check(*pair).verdict != "foreign"]


def gloss_gold(lex, listed):
    """Glosses of words that are in no source, each syllable a listed one."""
    gold = {}
    for page in documents(CORPORA["kowiki"] if TUNING else PAGES):
        if TUNING and split_of(document_key(page.text)) != "validation":
            continue
        for found in find_glosses(unicodedata.normalize("NFC", page.text)):
            hanja, hangul = found.hanja, found.hangul[-len(found.hanja) :]
            all_listed = all(syllable in listed[char] for char, syllable in zip(hanja, hangul))
            if all_listed and is_korean(listed, hanja, hangul):
                gold.setdefault(hanja, hangul)
    known = {hanja for (hanja,) in lex._store.connection.rows("SELECT hanja FROM candidates")}
    return [pair for pair in gold.items() if lex.unify(pair[0]) not in known]


def hard_cases():
    lines = (DATA / "gold" / "hard-readings.tsv").read_text("utf-8").splitlines()[1:]
    return [tuple(line.split("\t")[:2]) for line in lines]


def spoiled_pairs(gold):
    """A syllable swapped for another word's, and the initial-sound rule applied inside a word."""
    rng = random.Random(1)
    swapped, misapplied = [], []
    for hanja, hangul in gold:
        at, other = rng.randrange(len(hangul)), rng.choice(rng.choice(gold)[1])
        if other != hangul[at]:
            swapped.append((hanja, hangul[:at] + other + hangul[at + 1 :]))
        if inner := [at for at in range(1, len(hangul)) if word_initial(hangul[at]) != hangul[at]]:
            at = rng.choice(inner)
            misapplied.append((hanja, hangul[:at] + word_initial(hangul[at]) + hangul[at + 1 :]))
    return swapped, misapplied


def report(title, cases, wrong):
    record(f"reading.{key(title)}", right=1 - len(wrong) / len(cases), cases=len(cases))
    if ERRORS:
        sample = random.Random(0).sample(wrong, min(len(wrong), 110))
        print("  ", " ".join(":".join(case) for case in sample))


def report_words(title, pairs, read):
    results = ((hanja, hangul, read(hanja)) for hanja, hangul in pairs)
    report(title, pairs, [result for result in results if result[2] not in result[1].split("|")])


def report_sentences(title, read):
    """Each run of Hanja in the modern sentences, read in its sentence."""
    lines = (DATA / "gold" / "modern-dev.jsonl").read_text("utf-8").splitlines()
    runs = []
    for sentence in map(json.loads, lines[0 if TUNING else 1 :: 2]):
        output = read(sentence["mixed"])
        for run in HANJA_RUN.finditer(sentence["mixed"]):
            part = slice(*run.span())
            if sentence["hangul"][part] != run[0]:  # not the writer's own Hanja
                runs.append((run[0], sentence["hangul"][part], output[part]))
    report(title, runs, [run for run in runs if run[1] != run[2]])


def report_verdicts(title, lex, pairs):
    report(f"{title}: accepted", pairs, [pair for pair in pairs if not lex.check(*pair)])
    for fault, spoiled in zip(("a swapped syllable", "a misapplied rule"), spoiled_pairs(pairs)):
        report(
            f"{title}, {fault}: rejected", spoiled, [pair for pair in spoiled if lex.check(*pair)]
        )


def main():
    import hanja as peer

    def peer_read(text):
        return peer.translate(text, "substitution")

    lex, listed = starter(), listed_readings()
    gold = dictionary_gold(lex, listed)
    krdict = sorted(set(embedded("krdict", "senses")))
    in_krdict = {hanja for hanja, _ in krdict}
    in_dictionaries = in_krdict | {hanja for hanja, _ in embedded("libhangul", "pairs")}
    print(f"krdict has {sum(hanja in in_krdict for hanja, _ in gold):,} of {len(gold):,} words")
    unseen = held_out() if TUNING else lex
    unlisted = [pair for pair in gold if pair[0] not in in_dictionaries]
    for title, store, pairs in (
        ("Wikipedia glosses in no source", unseen, gloss_gold(unseen, listed)),
        ("Dictionary words that libhangul and krdict lack", lex, unlisted),
        ("All dictionary words", lex, gold),
        ("Hard cases", lex, hard_cases()),
    ):
        report_words(title, pairs, store.read)
        if not ERRORS:
            report_words(f"{title}, hanja", pairs, peer_read)
    report_sentences("Runs in modern sentences", lex.read)
    if not ERRORS:
        report_sentences("Runs in modern sentences, hanja", peer_read)
    report_verdicts("Standard dictionary", lex, gold)
    report_verdicts("krdict", lex, krdict)


if __name__ == "__main__":
    main()
