"""Look-ups a second on loopback, alone and during a rebuild: python benchmarks/serving.py."""

import http.client
import itertools
import os
import shutil
import subprocess
import time
from urllib.parse import quote

from results import record
from stores import WORK, starter
from timing import LEXICON

SECONDS_ALONE = 5


def measure(name, address, forms, goes_on):
    """Ask over one connection, for as long as `goes_on` says."""
    connection, start, errors = http.client.HTTPConnection(address), time.perf_counter(), 0
    for count, form in enumerate(itertools.cycle(forms), 1):
        connection.request("GET", f"/api/lookup?form={quote(form)}")
        response = connection.getresponse()
        errors += b"hanja" not in response.read() or response.status != 200
        if not goes_on(taken := time.perf_counter() - start):
            record(f"serving.{name}", a_second=count / taken, errors=errors)
            return


def main():
    lex, db = starter(), WORK / "served.db"
    shutil.copy(lex.path, db)
    forms = [word.form for word in lex.hard_words()]  # the longest answers
    command = [LEXICON, "serve", "--port", "0", "--db", db]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = server.stderr.readline().strip().rpartition("/")[2]
            measure("alone", address, forms, lambda taken: taken < SECONDS_ALONE)
            shutil.rmtree(WORK / "cache", ignore_errors=True)
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            cold = os.environ | {"LEXICON_CACHE": str(WORK / "cache")}
            with subprocess.Popen([LEXICON, "build", "--db", db], env=cold, **quiet) as build:
                measure("rebuilding", address, forms, lambda _: build.poll() is None)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
