"""Time calls and commands, and print the results."""

import gc
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from results import key, record

LEXICON = str(Path(sys.executable).with_name("lexicon"))
prefix = ""
"""What stands before each title, when one script times several stores."""
# A child's peak memory starts from its parent's, so a small process stands between the two.
_WRAPPER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print("\\n", time.perf_counter() - start, usage.ru_maxrss / 1024, file=sys.stderr)
sys.exit(status != 0)
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float


def command(*arguments, stdin=os.devnull, repeat=1, **environment):
    """The quickest of some runs of a program, start-up included."""
    runs = []
    for _ in range(repeat):
        with Path(stdin).open("rb") as source:
            done = subprocess.run(
                [sys.executable, "-S", "-c", _WRAPPER, *map(str, arguments)],
                stdin=source,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                text=True,
                env=os.environ | {name: str(value) for name, value in environment.items()},
            )
        if done.returncode:
            sys.exit(done.stderr)
        runs.append(Run(*map(float, done.stderr.split()[-2:])))
    return min(runs)


def python(code, *arguments, **options):
    return command(sys.executable, "-c", code, *arguments, **options)


def seconds(call, *arguments, **options):
    gc.collect()  # what an earlier measurement left behind is no part of this one
    start = time.perf_counter()
    call(*arguments, **options)
    return time.perf_counter() - start


def drain(results):
    for _ in results:
        pass


def report(title, ours, other=None, name=""):
    """Print and keep a time. With another, also how many times as long ours is."""
    figures = ours._asdict() if isinstance(ours, Run) else {"seconds": ours}
    if other is not None:
        figures["other_seconds"] = getattr(other, "seconds", other)
        figures["ratio"] = figures["seconds"] / figures["other_seconds"]
    record(f"speed.{key(prefix + title)}", **figures, note=f"beside {name}" if name else "")
