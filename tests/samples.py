"""Small inputs that several tests share."""

import json
import random
import sqlite3
from contextlib import closing

NEWS = [
    "政府는 發電所 建設을 始作했다. 우리는 水力 發電을 한다.",
    "經濟 發展과 道路 建設은 政府의 일이다. 우리가 건설하고 잇다.",
    "文化 發展을 爲하야 政府가 市塲을 建設한다. 社會 發展이 잇다.",
    "市場에서 火力 發電과 風力 發電을 말한다. 市塲은 크다.",
]


def write_jsonl(path, records):
    path.write_text("".join(json.dumps(r, ensure_ascii=False) + "\n" for r in records), "utf-8")
    return path


def write_corpus(path, texts=NEWS):
    return write_jsonl(path, [{"id": f"d{n}", "text": text} for n, text in enumerate(texts)])


def two_senses(documents, seed=0):
    """Documents in which the word before 발전 tells 發電 from the commoner 發展."""
    rng = random.Random(seed)
    before = {"發電": ["水力", "火力"], "發展": ["經濟", "文化", "社會"]}
    pairs = [(word, sense) for sense, words in before.items() for word in words]
    return [
        " ".join("우리는 {} {}을 바란다.".format(*rng.choice(pairs)) for _ in range(8))
        + f" {seed}-{n}"
        + " 歲月" * (n % 2)
        for n in range(documents)
    ]


def rows(db, table="candidates"):
    with closing(sqlite3.connect(f"file:{db}?mode=ro", uri=True)) as connection:
        return connection.execute(f"SELECT * FROM {table}").fetchall()


def spellings(lex, form):
    entry = lex.lookup(form)
    return [candidate.hanja for candidate in entry.candidates] if entry else []
