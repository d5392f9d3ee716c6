"""Each source's reader beside its floor, and its memory: python benchmarks/ingesting.py [KIND ...].

The floor is decompressing and bare parsing with the standard library, lxml or polars. The inputs
are real samples, repeated or rewrapped. Times are CPU times, the least of three.
"""

import bz2
import csv
import gc
import gzip
import io
import json
import sys
import time
from collections.abc import Callable
from html import escape
from itertools import cycle, islice
from typing import NamedTuple

import polars as pl
from lxml import etree
from results import record
from stores import DATA, PAGES, WORK, documents
from timing import drain, python

from lexicon.sources.catalogue import records
from lexicon.sources.io.files import Report

RUNS = 3
READ = """
import pathlib, sys
from lexicon.sources.catalogue import records
from lexicon.sources.io.files import Report
for _ in records(sys.argv[1], pathlib.Path(sys.argv[2]), Report()): pass
"""
XML, ARRAY = ("<mediawiki>", "", "</mediawiki>"), ("[", ",", "]")


class Input(NamedTuple):
    name: str
    """The kind, then the layout if the kind has several here: `corpus_csv`."""
    suffix: str
    parts: list[str]
    floor: Callable
    around: tuple[str, str, str] = ("", "", "")
    """What stands before, between and after the parts."""
    megabytes: int = 20

    @property
    def kind(self):
        return self.name.partition("_")[0]


def opened(path, mode="rb"):
    opener = {".gz": gzip.open, ".bz2": bz2.open}.get(path.suffix, open)
    return opener(path, mode, **({"encoding": "utf-8"} if "t" in mode else {}))


def json_floor(path):
    drain(map(json.loads, opened(path)))


def array_floor(path):
    json.load(opened(path))


def parquet_floor(path):
    pl.read_parquet(path).rows()


def xml_floor(path):
    for _, element in etree.iterparse(opened(path), tag=("page", "item")):
        element.clear()


def tab_floor(path):
    drain(csv.reader(opened(path, "rt"), delimiter="\t"))


def comma_floor(path):
    drain(csv.reader(opened(path, "rt")))


def csv_row(json_line):
    article, row = json.loads(json_line), io.StringIO()
    csv.writer(row, lineterminator="\n").writerow([article["id"], article["text"]])
    return row.getvalue()


def lines(name):
    with opened(DATA / name, "rt") as file:
        return [line.rstrip("\n") + "\n" for line in file if line.strip()]


def page(title, text):
    text = f"<revision><text>{escape(text)}</text></revision>"
    return f"<page><title>{escape(title)}</title><ns>0</ns>{text}</page>\n"


def dictionaries():
    yield Input("kaikki", ".jsonl.gz", lines("dictionaries/kaikki-raw.jsonl"), json_floor)
    fragments = map(json.loads, lines("dictionaries/kowiktionary-fragments.jsonl"))
    pages = [page(fragment["title"], fragment["wikitext"]) for fragment in fragments]
    yield Input("kowiktionary", ".xml.bz2", pages, xml_floor, XML, megabytes=4)
    items = etree.parse(DATA / "dictionaries" / "nikl-stdict.xml").iter("item")
    entries = [etree.tostring(item, encoding="unicode") for item in items]
    yield Input("nikl", ".xml", entries, xml_floor, XML)
    pairs = lines("gold/wiktionary-pairs.tsv.gz")[1:]
    yield Input("pairs", ".tsv", pairs, tab_floor, megabytes=6)
    header, *counts = lines("dictionaries/frequency-2002.tsv")
    yield Input("pairs_counts", ".tsv", counts, tab_floor, (header, "", ""), megabytes=6)


def corpora():
    yield Input("okhc", ".jsonl", lines("corpus/okhc-sample.jsonl"), json_floor, megabytes=60)
    articles = lines("corpus/kaebyok.jsonl.gz")
    yield Input("corpus", ".jsonl.gz", articles, json_floor)
    rows = list(map(csv_row, articles))
    yield Input("corpus_csv", ".csv", rows, comma_floor, ("id,text\n", "", ""))
    pages = list(documents(PAGES))
    dump = [page(each.id, each.text) for each in pages]
    yield Input("wikipedia", ".xml.bz2", dump, xml_floor, XML, megabytes=10)
    items = [json.dumps({"namespace": "0", "title": each.id, "text": each.text}) for each in pages]
    yield Input("glosses", ".jsonl", [item + "\n" for item in items], json_floor)
    yield Input("namuwiki", ".json", items, array_floor, ARRAY)
    yield Input("namuwiki_parquet", ".parquet", items, parquet_floor, megabytes=60)
    short = ["정부는 발전소 건설을 시작했다.\t政府는 發電所 建設을 始作했다.\n"]
    yield Input("parallel", ".tsv", short, tab_floor, megabytes=6)
    labelled = map(json.loads, lines("corpus/modern-labelled.jsonl.gz"))
    sentences = [f"{sentence['hangul']}\t{sentence['mixed']}\n" for sentence in labelled]
    yield Input("parallel_labelled", ".tsv", sentences, tab_floor, megabytes=6)


def write(path, parts, around, size):
    count = size * len(parts) // len("".join(parts).encode())
    chosen = list(islice(cycle(parts), count))
    if path.suffix == ".parquet":
        pl.DataFrame(list(map(json.loads, chosen))).write_parquet(path, row_group_size=1000)
        return
    with opened(path, "wt") as file:
        file.write(around[0] + around[1].join(chosen) + around[2])


def cpu_seconds(call, *arguments):
    gc.collect()
    start = time.process_time()
    call(*arguments)
    return time.process_time() - start


def measure(case):
    path = WORK / f"ingested{case.suffix}"
    write(path, case.parts, case.around, case.megabytes * 1_000_000)
    runs = [
        (cpu_seconds(drain, records(case.kind, path, Report())), cpu_seconds(case.floor, path))
        for _ in range(RUNS)
    ]
    ours, floor = map(min, zip(*runs))
    record(
        f"ingest.{case.name}",
        ratio=ours / floor,
        megabytes_a_second=case.megabytes / ours,
        megabytes=python(READ, case.kind, path).megabytes,
    )
    path.unlink()


def main(*kinds):
    WORK.mkdir(parents=True, exist_ok=True)
    for case in (*dictionaries(), *corpora()):
        if not kinds or case.kind in kinds:
            measure(case)


if __name__ == "__main__":
    main(*sys.argv[1:])
