"""The same text in one file and in many: python benchmarks/many_files.py [FILES ...]."""

import shutil
import sys

from building import build
from stores import WORK, mixed_script
from timing import report

LINES_A_FILE = 3


def main(*counts):
    lines = [line for text in mixed_script("kaebyok") for line in text.split("\n") if line.strip()]
    for count in map(int, counts or (3000, 100_000)):
        folder, single = WORK / "many", WORK / "one.txt"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        texts = [
            "".join(
                f"{lines[(n * LINES_A_FILE + at) % len(lines)][:150]} {n}\n"
                for at in range(LINES_A_FILE)
            )
            for n in range(count)
        ]
        for number, text in enumerate(texts):
            (folder / f"{number}.txt").write_text(text, "utf-8")
        single.write_text("".join(texts), "utf-8")
        db = WORK / "scratch.db"
        one = build(db, f"corpus:{single}")
        report(f"{count:,} files", build(db, f"corpus:{folder}"), one, "one file")
        report(
            f"{count:,} files, cached", build(db, f"corpus:{folder}", cold=False), one, "one file"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
