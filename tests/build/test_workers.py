import itertools
import threading

import pytest

from lexicon.build.workers import each, until_cancelled


def test_an_error_in_one_job_ends_the_others(monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    begun, ended = threading.Event(), threading.Event()

    def step(endless):
        if not endless:
            begun.wait(10)
            raise ValueError("bad file")
        try:
            for _ in until_cancelled(itertools.repeat(None, 10**9)):
                begun.set()
        finally:
            ended.set()

    with pytest.raises(ValueError, match="bad file"):
        list(each(step, [False, True]))
    assert begun.is_set() and ended.wait(10)
