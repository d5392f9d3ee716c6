"""What the exported synonyms find, and wrongly expand: python benchmarks/synonyms.py.

It needs Debian's default-jdk-headless and liblucene8-java. The text is the even lines of
modern-dev, which the rule for native words was not chosen on.
"""

import json
import re
import subprocess
from pathlib import Path
from statistics import mean

from results import record
from stores import DATA, WORK, starter

from lexicon.evaluation.sentence import Sentence
from lexicon.script.hangul import HANGUL

PROGRAM = Path(__file__).parents[1] / "tests" / "export" / "SynonymSearch.java"
JARS = [
    str(jar)
    for part in ("core", "analyzers-common", "analyzers-nori", "memory")
    for jar in Path("/usr/share/java").glob(f"lucene-{part}-8*.jar")
]
HANGUL_WORD = re.compile(rf"\b[{HANGUL}]{{2,}}\b")


def main():
    lines = (DATA / "gold" / "modern-dev.jsonl").read_text("utf-8").splitlines()[1::2]
    sentences = [Sentence(x["hangul"], x["mixed"], x["unsure"]) for x in map(json.loads, lines)]
    export = starter().export_synonyms(WORK / "synonyms.txt")
    forms = {rule.partition(" =>")[0] for rule in export.path.read_text("utf-8").splitlines()}
    expanded = [
        word[0] in forms
        for one in sentences
        for word in HANGUL_WORD.finditer(one.mixed)
        if not one.is_unsure(*word.span())
    ]
    cases = [f"{x.text[start:end]}\t{x.mixed}\n" for x in sentences for start, end in x.answers()]
    (WORK / "cases.tsv").write_text("".join(cases), "utf-8")
    answers = subprocess.check_output(["java", "-cp", ":".join(JARS), PROGRAM, WORK], text=True)
    found = [word == "true" for word in answers.split()]
    record(
        "synonyms",
        rules=export.rows,
        queries=len(cases),
        found=mean(found[::2]),
        found_by_stock=mean(found[1::2]),
        native_words=len(expanded),
        native_expanded=mean(expanded),
    )


if __name__ == "__main__":
    main()
