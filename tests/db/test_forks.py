import os
import subprocess
import sys

import pytest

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
