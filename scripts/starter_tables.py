"""Regenerate the starter's tables: `python scripts/starter_tables.py DATA [NAME ...]`.

DATA is the folder of corpora and dictionaries that `lexicon/data/NOTICE` credits. Unihan and
libhangul come from Debian's `unicode-data` and `libhangul-data`. Then run `starter_model.py`.
"""

import sys
from pathlib import Path

import polars as pl

from lexicon.build import shards
from lexicon.build.counting_files import Task, count_files
from lexicon.build.recipe import load_recipe
from lexicon.errors import LexiconError
from lexicon.paths import DATA
from lexicon.sources.catalogue import KINDS
from lexicon.sources.io.files import Report
from lexicon.sources.io.finding import find_files

LOCATIONS = {
    "unihan": "/usr/share/unicode",
    "libhangul": "/usr/share/libhangul/hanja/hanja.txt",
    "kaebyok": "corpus/kaebyok.jsonl.gz",
    "chosun": "corpus/chosun.jsonl.gz",
    "kowiki": "corpus/kowiki-gloss-sentences.txt.bz2",
    "krdict": "dictionaries/krdict.xml.xz",
    "frequency-2002": "dictionaries/frequency-2002.tsv",
    "modern-labelled": "corpus/modern-labelled.jsonl.gz",
    "written": str(Path(__file__).resolve().with_name("written_sentences.jsonl")),
    "law-glosses": "corpus/law-glosses.jsonl.xz",
    "treaties": "corpus/treaties.jsonl",
}


def counted(name: str, data: Path) -> tuple[Task, dict[str, pl.DataFrame], Report]:
    """Count one of the starter's sources as any build would, and keep only facts and figures."""
    source = next(source for source in load_recipe("starter").sources if source.name == name)
    paths = tuple(find_files(str(data / LOCATIONS[name]), KINDS[source.kind].patterns))
    task = Task(source, paths, tuple(map(shards.file_checksum, paths)))
    tables, report = count_files(task)
    if "senses" in tables:
        tables["senses"] = _without_sentences(tables["senses"])
    return task, {name: _sorted(table) for name, table in tables.items()}, report


def _without_sentences(senses: pl.DataFrame) -> pl.DataFrame:
    """With no definition to tell them apart, a word's senses of one kind become one row."""
    kind = ("hanja", "hangul", "pos", "level", "field", "spelling_of")
    merged = senses.group_by(kind).agg(pl.col("example_count").sum())
    return pl.concat([senses.clear(), merged], how="diagonal")


def _sorted(table: pl.DataFrame) -> pl.DataFrame:
    """Sorted rows are the same on every run, and compress best."""
    first = [name for name in ("hangul", "rank") if name in table.columns]
    rest = [name for name in table.columns if name not in (*first, "examples")]
    return table.sort(*first, *rest)


if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(LOCATIONS):
        sys.exit(f"{__doc__}\nThe names are: {', '.join(LOCATIONS)}.")
    try:
        for name in sys.argv[2:] or LOCATIONS:
            files = shards.packed(*counted(name, Path(sys.argv[1])), smallest=True)
            shards.save(DATA / "starter" / name, files)
            print(f"{name}: {sum(map(len, files.values())):,} bytes")
    except LexiconError as error:
        sys.exit(f"Error: {error}")
