"""The data that the benchmarks read, and the stores that they measure."""

import os
import tempfile
from pathlib import Path

from lexicon import Lexicon
from lexicon.build.version import code_version
from lexicon.sources.catalogue import records
from lexicon.sources.io.files import Report

DATA = Path(os.environ.get("LEXICON_DATA", Path(__file__).parents[2] / "shared" / "data"))
WORK = Path(os.environ.get("LEXICON_WORK", Path(tempfile.gettempdir(), "lexicon-benchmarks")))
CORPORA = {
    "kaebyok": f"corpus:{DATA}/corpus/kaebyok.jsonl.gz",
    "chosun": f"corpus:{DATA}/corpus/chosun.jsonl.gz",
    "kowiki": f"wikipedia:{DATA}/corpus/kowiki-gloss-sentences.txt.bz2",
}
PAGES = f"wikipedia:{DATA}/corpus/kowiki-pages.txt.bz2"
FULL = WORK / "full.db"


def documents(location):
    kind, _, path = location.partition(":")
    return records(kind, Path(path), Report())


def mixed_script(name):
    return [document.text for document in documents(CORPORA[name])]


def modern_lines():
    return [line for page in documents(PAGES) for line in page.text.split("\n") if line]


def _built(name, recipe):
    path = WORK / f"{name}-{code_version()[:8]}.db"
    if not path.exists():
        for old in WORK.glob(f"{name}-*.db"):
            old.unlink()
        Lexicon.build(recipe, db=path).close()
    return Lexicon.open(path)


def starter():
    """The starter as it ships."""
    return _built("starter", "starter")


def held_out():
    """The starter counted again without its validation and test documents."""
    WORK.mkdir(parents=True, exist_ok=True)
    recipe = 'extends = "starter"\nholdout = ["validation", "test"]\n'
    for name, source in CORPORA.items():
        kind, _, path = source.partition(":")
        recipe += f"[[sources]]\nname = '{name}'\nkind = '{kind}'\npath = '{path}'\n"
    (WORK / "held-out.toml").write_text(recipe, "utf-8")
    return _built("heldout", WORK / "held-out.toml")
