"""Query and export times: python benchmarks/queries.py [starter] [full] [STEP...].

The steps are the functions in `STEPS`. The full-size store is the one that building.py leaves.
"""

import json
import random
import re
import sqlite3
import statistics
import sys
import time

import polars as pl
import timing
from kiwipiepy import Kiwi
from results import key, record
from stores import CORPORA, FULL, WORK, mixed_script, modern_lines, starter
from timing import LEXICON, command, drain, python, report, seconds

from lexicon import Lexicon

SELECT = "SELECT * FROM candidates WHERE form = ? ORDER BY rank"
TRANSLATE = (
    "import hanja, sys\nfor x in sys.stdin: sys.stdout.write(hanja.translate(x, 'substitution'))"
)
ANALYSE = """import sys, kiwipiepy
analyser = kiwipiepy.Kiwi(load_multi_dict=False, load_typo_dict=False)
for _ in analyser.tokenize(sys.stdin.read().split("\\n")): pass"""


def saved(name, text):
    (WORK / name).write_text(text, "utf-8")
    return WORK / name


def lookups(db):
    bare = sqlite3.connect(f"file:{db}?mode=ro", uri=True)
    forms = [form for (form,) in bare.execute("SELECT form FROM forms")]
    random.Random(0).shuffle(forms)
    first = command(LEXICON, "lookup", "공사", repeat=20, LEXICON_DB=db)
    report("lookup, command", first, python("import click, sqlite3", repeat=20), "imports")
    table = {}
    for form, *row in bare.execute("SELECT form, hanja, count, sino_prior FROM candidates"):
        table.setdefault(form, []).append(row)
    path = saved("dict.json", json.dumps(table, ensure_ascii=False))
    del table
    loaded = python("import json, sys; json.load(open(sys.argv[1]))['공사']", path)
    code = "import lexicon; lexicon.Lexicon.open().lookup('공사')"
    report("first answer, API", python(code, repeat=20, LEXICON_DB=db), loaded, "JSON dict")

    lex, some, many = Lexicon.open(db), forms[:100_000], forms[:1_000_000]
    select = seconds(drain, (bare.execute(SELECT, (form,)).fetchall() for form in some))
    report("100,000 lookups", seconds(drain, map(lex.lookup, some)), select, "SELECT")
    loop = seconds(drain, map(lex.lookup, many))
    lex.lookup_many(some[:9])
    report("lookup_many, list", seconds(lex.lookup_many, many), loop, "loop")
    report("lookup_many, polars column", seconds(lex.lookup_many, pl.Series(many)), loop, "loop")
    report("entries, 100,000 forms", seconds(lex.entries, some), select, "SELECT")
    small = [some[at : at + 8] for at in range(0, 8000, 8)]
    report("lookup_many, 1,000 batches of 8", seconds(drain, map(lex.lookup_many, small)))
    words = re.findall("[가-힣]+", "\n".join(modern_lines()[:2000]))[:20_000]
    for name in ("lookup", "suggest", "senses"):
        report(f"{name}, 20,000 words of text", seconds(drain, map(getattr(lex, name), words)))
    lines = saved("forms.txt", "\n".join(some))
    report(
        "lookup --json, 100,000 lines",
        command(LEXICON, "lookup", "--json", stdin=lines, LEXICON_DB=db),
    )
    pairs = saved("pairs.txt", "".join(f"{lex.lookup(f).candidates[0].hanja}\t{f}\n" for f in some))
    report("check, 100,000 lines", command(LEXICON, "check", stdin=pairs, LEXICON_DB=db))


def short_commands(db):
    """Their time is mostly that of starting."""
    for short in (
        *("stats", "sources", "lookup --meaning work", "lookup 國際聯合", "lookup --rejected"),
        *("concordance 發電", "read 政府는", "check 朝鮮 고려", "unify 市塲"),
        *("spans 정부는", "convert 정부는"),
    ):
        report(short, command(LEXICON, *short.split(), repeat=3, LEXICON_DB=db))


def searching(db):
    lex = Lexicon.open(db)
    forms = [form for (form,) in sqlite3.connect(db).execute("SELECT form FROM candidates")]
    times = []
    for form in random.Random(0).sample(forms, 2000):
        for size in (1, 2, 3):
            start = time.thread_time()
            lex.complete(form[:size])
            times.append(time.thread_time() - start)
    report("complete, median", statistics.median(times))
    report("complete, 99th percentile", statistics.quantiles(times, n=100)[-1])
    for place, pattern in {"start": "발전*", "middle": "*電*", "length": "電?"}.items():
        report(f"match by {place}", seconds(lex.match, pattern))
    report("search", seconds(lex.search, "번개"))
    report("concordance, all of Kaebyok", seconds(lex.concordance, "電算", CORPORA["kaebyok"]))
    report("review", seconds(lex.review, WORK / "review.xlsx"))


def reading(db):
    path = saved("kaebyok.txt", "\n".join(mixed_script("kaebyok")))
    ours = command(LEXICON, "read", stdin=path, LEXICON_DB=db)
    report("read, all of Kaebyok", ours, python(TRANSLATE, stdin=path), "hanja")
    report("unify, all of Kaebyok", command(LEXICON, "unify", stdin=path, LEXICON_DB=db))
    chars, lex = re.findall("[一-鿿]", path.read_text("utf-8")), Lexicon.open(db)
    lex.read(" ".join(set(chars)))
    for size in (10_000, 100_000):
        report(f"read, one run of {size:,}", seconds(lex.read, "".join(chars[:size])))


def converting(db):
    reader, analyser = Lexicon.open(db), Kiwi(load_multi_dict=False, load_typo_dict=False)
    old = [line for text in mixed_script("kaebyok")[:50] for line in reader.read(text).split("\n")]
    for name, lines in (("Wikipedia", modern_lines()[:3000]), ("Kaebyok", old)):
        reader.convert("정부"), analyser.tokenize("정부")  # both load their models first
        own = seconds(drain, analyser.tokenize(lines))
        report(f"spans, {name}", seconds(drain, Lexicon.open(db).spans_many(lines)), own, "Kiwi")
        report(
            f"convert, {name}", seconds(drain, Lexicon.open(db).convert_many(lines)), own, "Kiwi"
        )
    sentences = [part for line in modern_lines()[:2000] for part in line.split(". ")][:1000]
    own = seconds(drain, map(analyser.tokenize, sentences))
    for name in ("spans", "convert"):
        call = getattr(Lexicon.open(db), name)
        report(
            f"{name}, 1,000 sentences one by one", seconds(drain, map(call, sentences)), own, "Kiwi"
        )


def command_line(db):
    text = "\n".join(modern_lines()).encode()[:1_000_000].decode(errors="ignore")
    path = saved("prose.txt", text)
    ours = command(LEXICON, "convert", stdin=path, repeat=2, LEXICON_DB=db)
    report("convert, 1 MB", ours, python(ANALYSE, stdin=path, repeat=2), "Kiwi")


def streaming(db):
    text = " ".join(modern_lines())
    for times in (1, 3):
        path = saved("line.txt", text * times)
        title = f"convert, one line of {path.stat().st_size / 1e6:.0f} MB"
        report(title, command(LEXICON, "convert", stdin=path, LEXICON_DB=db))


def exports(db):
    lex = Lexicon.open(db)
    select = seconds(lambda: sqlite3.connect(db).execute("SELECT * FROM candidates").fetchall())
    report("export_table, API", seconds(lex.export_table, WORK / "t.parquet"), select, "SELECT *")
    for kind, name, *options in (
        ("table", "t.parquet"),
        ("table", "t.parquet", "--commercial"),
        ("table", "t.jsonl", "--nested"),
        ("tensors", "t.safetensors"),
        ("libhangul", "hanja.txt"),
        ("synonyms", "synonyms.txt"),
    ):
        run = command(LEXICON, "export", kind, "-o", WORK / name, *options, LEXICON_DB=db)
        report(" ".join(["export", kind, *options]), run)
    report("diff with itself", command(LEXICON, "diff", db, db))


def records(db):
    texts = f"okhc:{WORK}/corpus/*_00[1-4].jsonl" if db == FULL else CORPORA["kaebyok"]
    run = command(
        LEXICON, "export", "records", texts, "-o", WORK / "timed", "--split=train", LEXICON_DB=db
    )
    rows = pl.scan_parquet(WORK / "timed" / "*.parquet").select(pl.len()).collect().item()
    record(f"speed.{key(timing.prefix + 'export records')}", a_second=rows / run.seconds)


STEPS = (
    *(lookups, short_commands, searching, reading, converting, command_line, streaming),
    *(exports, records),
)


def main():
    asked = set(sys.argv[1:])
    for name in [name for name in ("starter", "full") if name in asked] or ("starter", "full"):
        timing.prefix = "" if name == "starter" else "full "
        for step in [step for step in STEPS if step.__name__ in asked] or STEPS:
            step(starter().path if name == "starter" else FULL)


if __name__ == "__main__":
    main()
