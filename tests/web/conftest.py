import os
import shutil
import subprocess
import sys

import pytest

PATIENCE = 30_000  # milliseconds: the first conversion loads the models
FIREFOX_CLIPBOARD = {"dom.events.testing.asyncClipboard": True}


@pytest.fixture(scope="package")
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


@pytest.fixture(scope="package")
def url(serve, starter):
    return serve(starter)


@pytest.fixture(scope="package")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="package")
def browser(needs, downloads):
    """Chromium, or the Firefox whose program `LEXICON_TEST_FIREFOX` names."""
    sync_api = pytest.importorskip("playwright.sync_api")
    firefox = os.environ.get("LEXICON_TEST_FIREFOX")
    needs(path := shutil.which(firefox or "chromium"), firefox or "Chromium")
    sync_api.expect.set_options(timeout=PATIENCE)
    with sync_api.sync_playwright() as playwright:
        if firefox:
            yield playwright.firefox.launch(
                executable_path=path,
                downloads_path=downloads,
                channel="moz-firefox",
                firefox_user_prefs=FIREFOX_CLIPBOARD,
            )
        else:
            yield playwright.chromium.launch(executable_path=path, downloads_path=downloads)


@pytest.fixture
def page(browser):
    """A page in a new profile. A script's error, or a request to another host, fails the test."""
    context = browser.new_context()
    if browser.browser_type.name == "chromium":
        context.grant_permissions(["clipboard-read", "clipboard-write"])
    context.set_default_timeout(PATIENCE)
    faults = []
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("request", lambda r: "//127.0.0.1:" in r.url or faults.append(r.url))
    yield context.new_page()
    context.close()
    assert faults == []
