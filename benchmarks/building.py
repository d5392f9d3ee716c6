"""Build times: python benchmarks/building.py. It needs 6 GB of disk and about eight minutes."""

import shutil
import sqlite3
import sys
from pathlib import Path

import synthetic
from results import record
from stores import FULL, WORK
from timing import LEXICON, command, report
from xxhash import xxh3_128

from lexicon import Lexicon


def build(db, *add, cold=True):
    cache = WORK / "cache"
    if cold:
        shutil.rmtree(cache, ignore_errors=True)
    sources = [f"--add={item}" for item in add]
    return command(LEXICON, "build", "--force", "--db", db, *sources, LEXICON_CACHE=cache)


def digest(db):
    total = xxh3_128()
    for row in sqlite3.connect(db).execute("SELECT * FROM candidates"):
        total.update(repr(row).encode())
    return total.digest()


def main():
    files, scratch = synthetic.generate(WORK / "corpus"), WORK / "scratch.db"
    report("Build, starter", min(build(scratch) for _ in range(3)))
    for name, chosen in (("tenth", files[:15]), ("changed", files[1:])):
        shutil.rmtree(WORK / name, ignore_errors=True)
        (WORK / name).mkdir()
        for path in chosen:
            (WORK / name / path.name).hardlink_to(path)
    report("A tenth of the corpus", build(scratch, f"okhc:{WORK}/tenth"))

    (WORK / "baseline.db").unlink(missing_ok=True)
    script = Path(__file__).with_name("baseline.py")
    baseline = command(sys.executable, script, WORK / "baseline.db", *files)
    words, changed = WORK / "words.csv", WORK / "changed" / files[0].name
    words.write_text("발전,發展\n", "utf-8")
    shutil.copy(files[0], changed)
    sources = (f"okhc:{WORK}/changed", f"pairs:{words}")
    report("Full size, nothing cached", first := build(FULL, *sources), baseline, "baseline")
    record("full", forms=Lexicon.open(FULL).stats().forms, megabytes=FULL.stat().st_size / 1e6)

    changed.write_bytes(b"".join(files[0].read_bytes().splitlines(keepends=True)[::2]))
    report("One corpus file changed", build(FULL, *sources, cold=False), first, "first")
    words.write_text("발전,發展\n낙원동락,樂園同樂\n", "utf-8")
    report("A word list changed", build(FULL, *sources, cold=False), first, "first")
    report("The same with nothing cached", build(scratch, *sources), baseline, "baseline")
    assert digest(scratch) == digest(FULL), "a rebuild differs from a first build"


if __name__ == "__main__":
    main()
