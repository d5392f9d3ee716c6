"""Time calls and commands, and print the results."""

import gc
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

LEXICON = str(Path(sys.executable).with_name("lexicon"))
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

    def __str__(self):
        return f"{self.seconds:.3g} s, {self.megabytes:,.0f} MB"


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
    """With another time, also how many times as long ours is."""
    a, b = (getattr(each, "seconds", each) for each in (ours, other))
    ours, other = (f"{each:.3g} s" if isinstance(each, float) else each for each in (ours, other))
    versus = f"  {name}: {other}; ratio {a / b:.3g}" if b else ""
    print(f"{title:44} {ours!s:22}{versus}", flush=True)
