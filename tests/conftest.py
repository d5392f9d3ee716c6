import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from lexicon import Lexicon

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared" / "data"


@pytest.fixture(scope="session", autouse=True)
def private_folders(tmp_path_factory):
    """No test touches the user's own store or cache."""
    folder = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEXICON_CACHE", str(folder / "cache"))
        patch.setenv("LEXICON_DB", str(folder / "absent.db"))
        yield


@pytest.fixture(scope="session")
def needs():
    """Skip for want of something, except in CI, which must have everything."""

    def check(present, what):
        if not present:
            (pytest.fail if os.environ.get("LEXICON_TEST_ALL") else pytest.skip)(f"needs {what}")

    return check


@pytest.fixture(scope="session")
def shared(needs):
    needs(SHARED.is_dir(), "../shared/data")
    return SHARED


@pytest.fixture(scope="session")
def starter(tmp_path_factory, private_folders):
    """The starter store. `LEXICON_TEST_STORE` names one that is built already."""
    if built := os.environ.get("LEXICON_TEST_STORE"):
        return Path(built)
    path = tmp_path_factory.mktemp("starter") / "starter.db"
    Lexicon.build(db=path).close()
    return path


@pytest.fixture(scope="session")
def lex(starter):
    with Lexicon.open(starter) as opened:
        yield opened


@pytest.fixture
def small_recipe(tmp_path):
    """Write a recipe of the embedded Unihan alone, which builds in about a second."""

    def write(top="", tables=""):
        path = tmp_path / "small.toml"
        unihan = '[[sources]]\nkind = "unihan"\nname = "unihan"\nembedded = true\n'
        path.write_text(f"{top}\n{unihan}\n{tables}", "utf-8")
        return path

    return write


@pytest.fixture
def cli():
    """Run `lexicon` in this process. Any exception but a clean exit fails the test."""
    from lexicon.cli import main

    def run(*arguments, input=None):
        return CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)

    return run
