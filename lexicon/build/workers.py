"""Run a step on each of many jobs: in threads, in processes, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor, as_completed
from contextvars import ContextVar
from typing import TypeVar

from lexicon.build.version import code_version
from lexicon.errors import LexiconError, needs_extra

T = TypeVar("T")
R = TypeVar("R")
_OVER = ContextVar[threading.Event]("over")
_IDLE_SECONDS = 10  # so that no worker long outlives a build that was killed


def each(
    step: Callable[[T], R], jobs: Sequence[T], scheduler: str | None = None, processes: int = 1
) -> Iterator[tuple[int, R]]:
    """The index and result of each job, as they finish. Up to `processes` may be started."""
    if scheduler:
        return _on_cluster(step, jobs, scheduler)
    wanted = min(len(jobs), processes)
    if wanted > 1 and not multiprocessing.current_process().daemon:  # which may have no children
        import loky

        if (processes := min(wanted, loky.cpu_count())) > 1:
            return _in_processes(step, jobs, processes)
    return _in_threads(step, jobs)


def in_background(step: Callable[[], R]) -> Future[R]:
    """Start a step in a thread of its own."""
    pool = ThreadPoolExecutor(1)
    future = pool.submit(step)
    pool.shutdown(wait=False)
    return future


def _in_processes(
    step: Callable[[T], R], jobs: Sequence[T], processes: int
) -> Iterator[tuple[int, R]]:
    """Unlike the standard library's, loky's workers do not run the caller's script again."""
    import loky

    pool = loky.ProcessPoolExecutor(
        processes,
        timeout=_IDLE_SECONDS,
        initializer=signal.signal,
        initargs=(signal.SIGINT, signal.SIG_IGN),  # Ctrl-C is for the parent to answer
        env={"POLARS_MAX_THREADS": str(max(loky.cpu_count() // processes, 1))},
    )
    try:
        yield from _as_they_finish(pool, step, jobs)
    except loky.BrokenProcessPool as error:
        raise LexiconError(
            "A worker process died, most likely for want of memory. "
            "Set LOKY_MAX_CPU_COUNT to run fewer, and try again."
        ) from error
    finally:
        pool.shutdown(wait=False, kill_workers=True)


def _as_they_finish(
    pool: Executor, step: Callable[[T], R], jobs: Sequence[T]
) -> Iterator[tuple[int, R]]:
    futures = {pool.submit(step, job): index for index, job in enumerate(jobs)}
    for future in as_completed(futures):
        yield futures.pop(future), future.result()


def _in_threads(step: Callable[[T], R], jobs: Sequence[T]) -> Iterator[tuple[int, R]]:
    # polars works outside the GIL, so while one file is counted the next is parsed.
    over = threading.Event()
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 4), initializer=_OVER.set, initargs=(over,))
    try:
        yield from _as_they_finish(pool, step, jobs)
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
