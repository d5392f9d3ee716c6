import os
import signal
import subprocess
import sys
import threading

import pytest

from lexicon import Lexicon
from lexicon.db.hun import HunTable

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")

SCRIPT = """
import os, signal, sys
import polars as pl
from lexicon import Lexicon, LexiconError

lex = Lexicon.open(sys.argv[1])
if sys.argv[2] == "used":
    lex.lookup_many(["공사"])
    pl.DataFrame({"a": [2, 1]}).sort("a")
for call in sys.argv[3:]:
    if not (child := os.fork()):
        signal.alarm(30)
        try:
            eval(call)
            print("works", flush=True)
        except LexiconError as error:
            print("raises" if "spawn" in str(error) else error, flush=True)
        os._exit(0)
    os.waitpid(child, 0)
"""


@pytest.fixture
def in_a_fork(starter, tmp_path):
    def run(parent, *calls):
        command = [sys.executable, "-W", "ignore", "-c", SCRIPT, starter, parent, *calls]
        return subprocess.check_output(command, cwd=tmp_path, encoding="utf-8").splitlines()

    return run


GUARD = "__import__('lexicon.db.forks').db.forks.refuse_in_fork('This')"


def test_word_lists_work_in_a_fork(in_a_fork, tmp_path):
    (tmp_path / "a.csv").write_text("기관,공사,公社\n", "utf-8")
    assert in_a_fork("used", "lex.check_file('a.csv')", GUARD) == ["works", "raises"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs the list of threads")
def test_merely_importing_polars_stops_nothing(in_a_fork):
    assert in_a_fork("imported", GUARD, "lex.lookup_many(['공사'])") == ["works", "works"]


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_fork_while_another_thread_makes_its_first_lookup(starter, monkeypatch):
    loading, forked = threading.Event(), threading.Event()

    def held_up(text):
        if not loading.is_set():
            loading.set()
            forked.wait()
        return HunTable(text)

    monkeypatch.setattr("lexicon.db.store.HunTable", held_up)
    with Lexicon.open(starter) as lex:
        thread = threading.Thread(target=lex.lookup, args=["건설"], daemon=True)
        thread.start()
        assert loading.wait(30)
        if not (child := os.fork()):
            signal.alarm(20)
            os._exit(lex.lookup("건설").candidates[0].hanja != "建設")
        forked.set()
        thread.join()
    assert os.waitpid(child, 0)[1] == 0
