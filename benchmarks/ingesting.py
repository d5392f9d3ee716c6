"""Each ingester beside its floor, and its memory: python benchmarks/ingesting.py.

The floor is decompressing and bare parsing with the standard library, lxml or polars.
The inputs are real samples, repeated or rewrapped to about 60 MB.
"""

import bz2
import csv
import gzip
import io
import json
from html import escape
from itertools import cycle, islice

import polars as pl
from lxml import etree
from stores import DATA, PAGES, WORK, documents
from timing import drain, python, seconds

from lexicon.sources.catalogue import records
from lexicon.sources.io.files import Report

SIZE = 60_000_000
READ = """
import pathlib, sys
from lexicon.sources.catalogue import records
from lexicon.sources.io.files import Report
for _ in records(sys.argv[1], pathlib.Path(sys.argv[2]), Report()): pass
"""


def opened(path, mode="rb"):
    opener = {".gz": gzip.open, ".bz2": bz2.open}.get(path.suffix, open)
    return opener(path, mode, **({"encoding": "utf-8"} if "t" in mode else {}))


def json_floor(path):
    drain(map(json.loads, opened(path)))


def xml_floor(path):
    for _, element in etree.iterparse(opened(path), tag=("page", "item")):
        element.clear()


def csv_floor(path):
    drain(csv.reader(opened(path, "rt"), delimiter="\t"))


def comma_floor(path):
    drain(csv.reader(opened(path, "rt")))


def csv_row(json_line):
    record, row = json.loads(json_line), io.StringIO()
    csv.writer(row, lineterminator="\n").writerow([record["id"], record["text"]])
    return row.getvalue()


def lines(name):
    with opened(DATA / name, "rt") as file:
        return [line.rstrip("\n") + "\n" for line in file if line.strip()]


def page(title, text):
    text = f"<revision><text>{escape(text)}</text></revision>"
    return f"<page><title>{escape(title)}</title><ns>0</ns>{text}</page>\n"


def inputs():
    """Kind, file name, records, what goes around and between them, and the floor."""
    pages, plain = list(documents(PAGES)), ("", "", "")
    wiki, pairs = ("<mediawiki>", "", "</mediawiki>"), lines("gold/wiktionary-pairs.tsv.gz")[1:]
    count_header, *counts = lines("dictionaries/frequency-2002.tsv")
    articles = lines("corpus/kaebyok.jsonl.gz")
    fragments = map(json.loads, lines("dictionaries/kowiktionary-fragments.jsonl"))
    items = etree.parse(DATA / "dictionaries" / "nikl-stdict.xml").iter("item")
    namu = [json.dumps({"namespace": "0", "title": p.id, "text": p.text}) for p in pages]
    parallel = ["정부는 발전소 건설을 시작했다.\t政府는 發電所 建設을 始作했다.\n"]
    return [
        ("kaikki", "a.jsonl.gz", lines("dictionaries/kaikki-raw.jsonl"), plain, json_floor),
        ("okhc", "a.jsonl", lines("corpus/okhc-sample.jsonl"), plain, json_floor),
        ("corpus", "a.jsonl.gz", articles, plain, json_floor),
        ("corpus", "a.csv", list(map(csv_row, articles)), ("id,text\n", "", ""), comma_floor),
        ("glosses", "a.jsonl", [text + "\n" for text in namu], plain, json_floor),
        ("wikipedia", "a.xml.bz2", [page(*p[:2]) for p in pages], wiki, xml_floor),
        (
            "kowiktionary",
            "a.xml.bz2",
            [page(f["title"], f["wikitext"]) for f in fragments],
            wiki,
            xml_floor,
        ),
        ("nikl", "a.xml", [etree.tostring(x, encoding="unicode") for x in items], wiki, xml_floor),
        ("namuwiki", "a.json", namu, ("[", ",", "]"), lambda path: json.load(opened(path))),
        ("namuwiki", "a.parquet", namu, plain, lambda path: pl.read_parquet(path).rows()),
        ("pairs", "a.tsv", pairs, plain, csv_floor),
        ("pairs", "a.counts.tsv", counts, (count_header, "", ""), csv_floor),
        ("parallel", "a.tsv", parallel, plain, csv_floor),
    ]


def write(path, parts, around, size):
    count = size * len(parts) // len("".join(parts).encode())
    chosen = list(islice(cycle(parts), count))
    if path.suffix == ".parquet":
        pl.DataFrame(list(map(json.loads, chosen))).write_parquet(path, row_group_size=1000)
        return
    with opened(path, "wt") as file:
        file.write(around[0] + around[1].join(chosen) + around[2])


def main():
    WORK.mkdir(parents=True, exist_ok=True)
    for kind, name, parts, around, floor in inputs():
        path, memory = WORK / name, []
        size = SIZE // 5 if floor is csv_floor or kind == "kowiktionary" else SIZE
        for part in (size // 10, size):
            write(path, parts, around, part)
            memory.append(python(READ, kind, path).megabytes)
        ours, bare = seconds(drain, records(kind, path, Report())), seconds(floor, path)
        print(
            f"{kind:13}{name[1:]:12}{size / 1e6 / ours:6.0f} MB/s, floor {size / 1e6 / bare:4.0f}; "
            f"ratio {ours / bare:4.1f}; memory {memory[0]:.0f} to {memory[1]:.0f} MB",
            flush=True,
        )


if __name__ == "__main__":
    main()
