import subprocess
import sys
from pathlib import Path

import pytest

from lexicon import LexiconError
from lexicon.atomic import replacing

KILLED_WRITER = """
import os, pathlib, sys
from lexicon.atomic import replacing
with replacing(pathlib.Path(sys.argv[1])) as draft:
    draft.write_text("half")
    os._exit(1)
"""


def write(target, text):
    with replacing(target) as draft:
        draft.write_text(text)


def test_the_next_writer_clears_what_a_killed_one_left(tmp_path):
    subprocess.run([sys.executable, "-c", KILLED_WRITER, tmp_path / "a.csv"], check=False)
    assert len(list(tmp_path.glob(".a.csv.*.partial"))) == 1
    write(tmp_path / "a.csv", "whole")
    assert [path.name for path in tmp_path.iterdir()] == ["a.csv"]


def test_a_living_writer_keeps_its_draft(tmp_path):
    with replacing(tmp_path / "a.csv") as draft:
        draft.write_text("first")
        write(tmp_path / "a.csv", "second")
    assert (tmp_path / "a.csv").read_text() == "first"


def test_the_new_file_is_kept_when_the_old_one_is_open_on_windows(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    write(tmp_path / "a.db", "old")
    monkeypatch.setattr(Path, "replace", refuse)
    for text, name in [("new", "a.new.db"), ("newer", "a.new2.db")]:
        with pytest.raises(LexiconError, match=f"Close .* rename {name} to a.db"):
            write(tmp_path / "a.db", text)
    found = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert found == {"a.db": "old", "a.new.db": "new", "a.new2.db": "newer"}


def test_a_folder_that_cannot_be_replaced_stays(tmp_path, monkeypatch):
    def fail(*_):
        raise OSError(5, "Input/output error")

    write(tmp_path / "records" / "a.txt", "old")
    monkeypatch.setattr(Path, "replace", fail)
    with pytest.raises(LexiconError, match="Cannot write"), replacing(tmp_path / "records") as new:
        new.mkdir()
    assert (tmp_path / "records" / "a.txt").read_text() == "old"
