"""Run a step on each of many files: in local threads, or on a Dask cluster."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from contextvars import ContextVar
from typing import TypeVar

from lexicon.build.version import code_version
from lexicon.errors import LexiconError, needs_extra

T = TypeVar("T")
R = TypeVar("R")
_OVER = ContextVar[threading.Event]("over")


def each(
    step: Callable[[T], R], jobs: Sequence[T], scheduler: str | None = None
) -> Iterator[tuple[int, R]]:
    """The index and result of each job, as they finish."""
    if scheduler:
        yield from _on_cluster(step, jobs, scheduler)
        return
    # polars works outside the GIL, so while one file is counted the next is parsed.
    over = threading.Event()
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 4), initializer=_OVER.set, initargs=(over,))
    try:
        futures = {pool.submit(step, job): index for index, job in enumerate(jobs)}
        for future in as_completed(futures):
            yield futures.pop(future), future.result()
    finally:
        over.set()
        pool.shutdown(wait=False, cancel_futures=True)


def until_cancelled(items: Iterable[T]) -> Iterator[T]:
    """Let a step end early, once Ctrl-C or an error means that no one will take its result."""
    over = _OVER.get(threading.Event()).is_set
    for item in items:
        if over():
            raise CancelledError
        yield item


def _on_cluster(
    step: Callable[[T], R], jobs: Sequence[T], scheduler: str
) -> Iterator[tuple[int, R]]:
    with needs_extra("dask"):
        import distributed

    try:
        with distributed.Client(scheduler, timeout=10, set_as_default=False) as client:
            futures = {
                client.submit(_checked, code_version(), step, job, pure=False): index
                for index, job in enumerate(jobs)
            }
            for future in distributed.as_completed(futures, loop=client.loop):
                yield futures.pop(future), future.result()
                future.release()
    except (OSError, ValueError, distributed.KilledWorker) as error:
        raise LexiconError(
            f"The Dask cluster at {scheduler} failed: {error}. "
            "It must be running, and its workers must see the files at the same paths."
        ) from error


def _checked(version: str, step: Callable[[T], R], job: T) -> R:
    if code_version() != version:
        raise LexiconError("A Dask worker has another version of hanja-lexicon. Install this one.")
    return step(job)
