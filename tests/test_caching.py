import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from lexicon.caching import cached_property, loaded_once


class Loader:
    def __init__(self, failures=0):
        self.loads = 0
        self.failures = failures

    @cached_property
    def model(self):
        self.loads += 1
        time.sleep(0.05)  # the other threads arrive meanwhile
        if self.loads <= self.failures:
            raise OSError("The file is busy.")
        return object()


def test_threads_that_start_together_load_once():
    loader = Loader()
    with ThreadPoolExecutor(8) as pool:
        models = set(pool.map(lambda _: loader.model, range(8)))
    assert (len(models), loader.loads) == (1, 1)


def test_a_failed_load_is_tried_again():
    loader = Loader(failures=1)
    with pytest.raises(OSError, match="busy"):
        _ = loader.model
    assert loader.model is loader.model
    assert loader.loads == 2


def test_threads_that_start_together_share_what_a_function_loads():
    load = loaded_once(lambda _name: Loader().model)
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(load, ["shipped", "trained"] * 4))) == 2
