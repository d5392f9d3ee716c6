"""Read 920 MB of extracted Wikipedia, on one core and on all: python benchmarks/wikipedia.py."""

import bz2
import shutil

from stores import DATA, WORK
from timing import python, report

FILES, COPIES = 948, 8
GATHER = """import sys
from lexicon.build.gathering import gather
from lexicon.build.recipe import load_recipe
from lexicon.progress import quiet
gather(load_recipe("starter", [f"wikipedia:{sys.argv[1]}"]), True, None, quiet)"""


def write_files(folder):
    """Real pages, several times over. Each copy ends otherwise, or it would be a duplicate."""
    text = bz2.decompress((DATA / "corpus" / "kowiki-large.txt.bz2").read_bytes())
    pages = text.split(b"</doc>\n")[:-1]
    copies = [b"%s%d\n</doc>\n" % (page, copy) for copy in range(COPIES) for page in pages]
    folder.mkdir(parents=True)
    for number in range(FILES):
        (folder / f"wiki_{number:03}").write_bytes(b"".join(copies[number::FILES]))


def gathering(folder, **environment):
    shutil.rmtree(WORK / "cache", ignore_errors=True)
    return python(GATHER, folder, LEXICON_CACHE=WORK / "cache", **environment)


def main():
    if not (folder := WORK / "wikipedia").exists():
        write_files(folder)
    one = gathering(folder, LOKY_MAX_CPU_COUNT=1)
    report("Wikipedia in 948 files", gathering(folder), one, "one process")


if __name__ == "__main__":
    main()
