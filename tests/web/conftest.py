import subprocess
import sys

import pytest


@pytest.fixture(scope="module")
def serve():
    """Start `lexicon serve` on a free loopback port, and give its address."""
    pytest.importorskip("starlette")
    servers = []

    def start(db):
        command = [sys.executable, "-m", "lexicon", "serve", "--port", "0", "--db", db]
        servers.append(subprocess.Popen(command, stderr=subprocess.PIPE, text=True))
        return servers[-1].stderr.readline().split()[-1]

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("no_proxy", "127.0.0.1")
        yield start
    for server in servers:
        server.terminate()
        server.communicate()


@pytest.fixture(scope="module")
def url(serve, starter):
    return serve(starter)
