"""Search by meaning across languages: python benchmarks/meaning_search.py [STEP].

krdict defines words in Korean, and wiktionary-pairs defines many of them in English. A word's
definition in one language is the question, and the index has it only in the other.
"""

import csv
import gzip
import random
import re
import sys
import zlib
from collections import defaultdict

import numpy as np
from results import record
from stores import DATA, WORK, documents

from lexicon import Lexicon
from lexicon.sources.records import ListedSense

DEPTH = 100  # a word that ranks lower counts as not found
RECIPE = '[[sources]]\nkind = "unihan"\nname = "unihan"\nembedded = true\n'


def definitions():
    """Korean and English definitions by form and spelling, of the words that have both."""
    korean = defaultdict(list)
    for sense in documents(f"nikl:{DATA}/dictionaries/krdict.xml.xz"):
        if isinstance(sense, ListedSense) and sense.hanja and sense.definition:
            korean[sense.hangul, sense.hanja].append(sense.definition)
    with gzip.open(DATA / "gold" / "wiktionary-pairs.tsv.gz", "rt", encoding="utf-8") as file:
        rows = [line.rstrip("\n").split("\t") for line in file]
    # A definition that quotes Korean may give the answer away.
    english = {
        (form, hanja): [meaning]
        for hanja, form, meaning in rows
        if meaning and (form, hanja) in korean and not re.search("[가-힣一-鿿]", meaning)
    }
    return korean, english


def store_of(name, defined):
    WORK.mkdir(parents=True, exist_ok=True)
    (WORK / "unihan.toml").write_text(RECIPE)
    with (WORK / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
        rows = ((*word, text, "명사") for word, texts in defined.items() for text in texts)
        csv.writer(file).writerows([("hangul", "hanja", "meaning", "pos"), *rows])
    add = f"pairs:{WORK / name}.csv"
    return Lexicon.build(WORK / "unihan.toml", db=WORK / f"{name}.db", add=add, force=True)


def measure(name, lex, questions, semantic=True):
    """Keep the measures, R@1 with its 95% bootstrap interval. Gives each question's answers."""
    ranks, answers = [], []
    for (form, hanja), question in questions.items():
        found = [(f, c.hanja) for f, c in lex.search(question, DEPTH, semantic=semantic)]
        right = (form, lex.unify(hanja))
        ranks.append(found.index(right) + 1 if right in found else np.inf)
        answers.append(found)
    ranks = np.array(ranks)
    resampled = np.random.default_rng(0).integers(len(ranks), size=(2000, len(ranks)))
    low, high = np.quantile((ranks == 1)[resampled].mean(1), [0.025, 0.975])
    record(
        f"meanings.{name}",
        recall_at_1=np.mean(ranks == 1),
        recall_at_1_low=low,
        recall_at_1_high=high,
        recall_at_5=np.mean(ranks <= 5),
        mrr=np.mean(1 / ranks),
    )
    return answers


def one_language(korean, english, words, asked=800):
    questions = {word: english[word][0] for word in words[:asked]}
    record("meanings", definitions=sum(len(korean[word]) for word in words))
    with store_of("korean", {word: korean[word] for word in words}) as lex:
        measure("keyword", lex, questions, semantic=False)
        measure("semantic", lex, questions)
    with store_of("undefined", {word: [""] for word in words}) as lex:
        measure("undefined", lex, questions)


def two_languages(korean, english, words, size=1400, asked=200):
    """Half of the words are defined only in Korean, and half only in English."""
    in_korean, in_english = words[:size:2], words[1:size:2]
    both = {word: korean[word] for word in in_korean} | {word: english[word] for word in in_english}
    with store_of("both", both) as lex:
        for language, texts, targets, own in (
            ("english", english, in_korean, in_english),
            ("korean", korean, in_english, in_korean),
        ):
            questions = {word: texts[word][0] for word in targets[:asked]}
            answers = measure(f"asked_in_{language}", lex, questions)
            own = {(form, lex.unify(hanja)) for form, hanja in own}
            share = np.mean([word in own for found in answers for word in found[:10]])
            record(f"meanings.asked_in_{language}", own_language=share)


def main():
    korean, english = definitions()
    # The text that is encoded for a sense was chosen on the words with an even checksum.
    words = sorted(word for word in english if zlib.crc32(word[0].encode()) % 2)
    words = random.Random(0).sample(words, 4000)
    for step in (one_language, two_languages):
        if step.__name__ in sys.argv[1:] or not sys.argv[1:]:
            step(korean, english, words)


if __name__ == "__main__":
    main()
