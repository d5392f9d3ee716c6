import multiprocessing
import resource
import signal
import subprocess
import sys
import threading

import pytest
from samples import NEWS, rows, write_corpus

from lexicon import Lexicon

KILLED_AT = """
import os, signal, sys
from lexicon import Lexicon
from lexicon.db import writer

def progress(stage, share):
    if stage == sys.argv[1]:
        os.kill(os.getpid(), signal.SIGKILL)

if sys.argv[1] == "halfway through the store":
    writer.Writer.sources = lambda *_: progress(sys.argv[1], None)
Lexicon.build(sys.argv[2], db=sys.argv[3], add=sys.argv[4:], progress=progress)
"""
STAGES = (
    *("Checking files", "Reading sources", "Unifying variants", "Validating pairs"),
    *("Learning readings", "Mining runs", "Ranking", "Writing the store"),
    "halfway through the store",
)


class Rebuild:
    """A store in which 건설 has 3 uses, and the arguments of a build that gives it 4."""

    def __init__(self, recipe, folder):
        corpus = write_corpus(folder / "news.jsonl")
        self.recipe, self.db, self.add = recipe, folder / "store" / "a.db", f"corpus:{corpus}"
        self.run().close()
        self.before = self.db.read_bytes()
        write_corpus(corpus, [*NEWS, "새 建設을 하고 잇다"])
        build = ("build", recipe, "--db", self.db, "--add", self.add)
        self.command = [sys.executable, "-m", "lexicon", *build]

    def run(self):
        return Lexicon.build(self.recipe, db=self.db, add=self.add)


@pytest.fixture
def rebuild(small_recipe, tmp_path):
    return Rebuild(small_recipe(), tmp_path)


@pytest.mark.parametrize("stage", STAGES)
def test_a_killed_build(rebuild, stage, tmp_path, monkeypatch):
    monkeypatch.setenv("LEXICON_CACHE", str(tmp_path / "cache"))
    arguments = (stage, rebuild.recipe, rebuild.db, rebuild.add)
    assert (
        subprocess.run([sys.executable, "-c", KILLED_AT, *arguments]).returncode == -signal.SIGKILL
    )
    assert rebuild.db.read_bytes() == rebuild.before
    assert rebuild.run().lookup("건설").n_hanja == 4
    assert not list(rebuild.db.parent.glob("*.partial"))


@pytest.mark.parametrize("room", [1000, 100_000, 500_000])
def test_a_disk_that_fills(rebuild, room):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    done = subprocess.run(rebuild.command, preexec_fn=limit, capture_output=True, text=True)
    assert done.returncode == 1
    assert "Error: Cannot write" in done.stderr
    assert "Traceback" not in done.stderr
    assert rebuild.db.read_bytes() == rebuild.before


def test_two_builds_at_once(rebuild):
    builds = [subprocess.Popen(rebuild.command, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [build.wait() for build in builds] == [0, 0]
    together = rows(rebuild.db)
    assert together == rows(rebuild.run().path)


def watch(lex, stop, seen):
    """An open lexicon keeps its answer, and a new one gives the old or the new."""
    answers = set()
    while not stop.is_set() or not answers:
        with Lexicon.open(lex.path) as fresh:
            answers.add((lex.lookup("건설").n_hanja, fresh.lookup("건설").n_hanja))
    seen.put(answers)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_readers_during_a_rebuild(rebuild):
    context = multiprocessing.get_context("fork")
    lex, stop, seen = Lexicon.open(rebuild.db), context.Event(), context.Queue()
    kinds = (threading.Thread, threading.Thread, context.Process)
    readers = [kind(target=watch, args=(lex, stop, seen), daemon=True) for kind in kinds]
    for reader in readers:
        reader.start()
    try:
        subprocess.run(rebuild.command, check=True, capture_output=True)
    finally:
        stop.set()
    for _ in readers:
        assert seen.get(timeout=60) <= {(3, 3), (3, 4)}
    assert Lexicon.open(rebuild.db).lookup("건설").n_hanja == 4
