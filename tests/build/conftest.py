import pytest
from samples import write_corpus

from lexicon import Lexicon


@pytest.fixture
def build(small_recipe, tmp_path):
    """Build from the embedded Unihan, `KIND:PATH` sources and more lines of a recipe."""

    def run(*add, top="", tables="", db="a.db", **options):
        return Lexicon.build(small_recipe(top, tables), db=tmp_path / db, add=add, **options)

    return run


@pytest.fixture
def news(tmp_path):
    return f"corpus:{write_corpus(tmp_path / 'news.jsonl')}"


@pytest.fixture
def save(tmp_path):
    """Write a text file, and give its path."""

    def write(name, text):
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8")
        return path

    return write
