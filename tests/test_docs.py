"""The manual's examples run as written, and it leaves nothing out.

A fenced block with a title is saved as that file. `console`, `python` and `sql` blocks run in a
page's order, and `…` in an output stands for any text. Commands in `sh` blocks are only parsed.
"""

import re
import shlex
import sqlite3
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path

import click
import pytest
from samples import two_senses, write_corpus

from lexicon import Lexicon
from lexicon.build.recipe import Recipe, Source, Thresholds, Variants, Weights, Words
from lexicon.cli import main
from lexicon.db.schema import metadata
from lexicon.evaluation.measures import MEASURES
from lexicon.sources.catalogue import KINDS

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text_of(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def commands(group=main, path=()):
    yield path, group
    for name, command in getattr(group, "commands", {}).items():
        yield from commands(command, (*path, name))


def parse(line):
    words = shlex.split(re.split(r" [<>|] ", line.partition("lexicon ")[2])[0], comments=True)
    command = main
    while isinstance(command, click.Group):
        command = command.commands[words.pop(0)]
    command.make_context("lexicon", words)


def run_console(cli, block):
    for example in block.split("$ lexicon ")[1:]:
        command, _, expected = example.partition("\n")
        result = cli(*shlex.split(command))
        assert result.exit_code == 0, result.output
        parts = (re.escape(part.strip()) for part in expected.split("…"))
        assert re.fullmatch(".*".join(parts), result.output.strip(), re.DOTALL), result.output


@each_page
def test_examples(page, cli, starter, needs, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LEXICON_DB", str(starter))
    monkeypatch.setenv("HF_DATASETS_CACHE", str(tmp_path / "datasets"))
    monkeypatch.setenv("HF_DATASETS_OFFLINE", "1")
    write_corpus(tmp_path / "news.jsonl", two_senses(200))
    for language, title, block in BLOCK.findall(page.read_text("utf-8")):
        if title:
            Path(title).write_text(block, "utf-8")
        elif language == "console":
            run_console(cli, block)
        elif language == "python":
            for module in re.findall(r"^(?:from|import) (\w+)", block, re.MULTILINE):
                needs(find_spec(module), module)
            exec(block, {})
        elif language == "sql":
            with closing(sqlite3.connect(starter)) as connection:
                assert all(connection.execute(line).fetchall() for line in block.splitlines())
        else:
            for line in re.findall(r"(?<!\S)lexicon .*", block):
                parse(line)


@each_page
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize(("path", "command"), list(commands()), ids=str)
def test_every_command_is_documented_and_has_an_example(path, command):
    name = " ".join(("lexicon", *path))
    assert name in text_of("commands.md") + text_of("exports.md")
    examples = command.help.partition("Example:")[2].strip().splitlines()
    assert any(name in example for example in examples)
    for example in examples:
        parse(example)


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("python.md", [name for name in dir(Lexicon) if name[0] != "_"]),
        ("sources.md", KINDS),
        ("training.md", MEASURES),
        ("store.md", [x.name for table in metadata.tables.values() for x in (table, *table.c)]),
        (
            "sources.md",
            [
                key
                for shape in (Recipe, Source, Thresholds, Variants, Weights, Words)
                for key in shape.__struct_fields__
            ],
        ),
    ],
)
def test_the_reference_is_whole(page, names):
    quoted = " ".join(re.findall("`([^`\n]+)`", text_of(page)))
    assert set(names) <= set(re.findall(r"\w+", quoted))
