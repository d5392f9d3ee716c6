"""A store of every released format opens whole."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from samples import rows

from lexicon import Lexicon, StoreError
from lexicon.db.store import FORMAT


def restored(number, path):
    with closing(sqlite3.connect(path)) as connection:
        dump = Path(__file__).with_name(f"format-{number}.sql")
        connection.executescript(dump.read_text("utf-8"))
    return path


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_a_released_store_opens(number, tmp_path):
    restored(number, tmp_path / "old.db")
    with Lexicon.open(tmp_path / "old.db") as lex:
        assert {c.hanja: c.count for c in lex.lookup("발전").candidates} == {"發展": 3, "發電": 0}
        assert lex.lookup("정부").sino_prior == 3 / 7
        assert lex.lookup("시장").candidates[0].variants == ["市塲"]
        assert [form for form, _ in lex.search("electricity")] == ["발전"]
        assert [(pair.hanja, pair.reason) for pair in lex.rejections()] == [("朝鮮", "mismatch")]
        assert lex.read("市塲의 歷史") == "시장의 역사"
        assert lex.convert("시장의 크기", tau=0.1).output == "市場의 크기"
        assert lex.export_table(tmp_path / "table.csv").rows == lex.stats().candidates == 5


@pytest.mark.parametrize("cache", ["cache", "old.db/cannot be made"])
def test_a_migration_keeps_every_row_and_leaves_the_old_file_alone(tmp_path, monkeypatch, cache):
    old = restored(1, tmp_path / "old.db")
    before = old.read_bytes(), old.stat().st_mtime_ns
    monkeypatch.setenv("LEXICON_CACHE", str(tmp_path / cache))
    for _ in range(2):
        with Lexicon.open(old) as lex:
            ask = lex._store.connection.rows
            for table in ("rejected", "variants", "characters", "hard_words", "documents"):
                assert ask(f"SELECT * FROM {table}") == rows(old, table)
            shared = "SELECT form, rank, hanja, count, share, sino_prior, sources FROM candidates"
            assert ask(shared) == rows(old, f"({shared})")
            ids = ask("SELECT candidate_id, form_id FROM candidates")
            assert (len(ids) - 1, lex.stats().forms - 1) == ids[-1]
            assert lex._store.entry("발전", "historical") == lex.lookup("발전")
            assert (lex.path, lex._store.built_format) == (old, 1)
    assert (old.read_bytes(), old.stat().st_mtime_ns) == before
    assert {path.name for path in tmp_path.iterdir()} <= {"old.db", "cache"}


def test_a_build_over_an_old_store_notices_its_sources(tmp_path, small_recipe):
    with pytest.raises(StoreError, match="sources that this build lacks"):
        Lexicon.build(small_recipe(), db=restored(1, tmp_path / "old.db"))


def test_a_damaged_old_store_is_named(tmp_path):
    old = restored(1, tmp_path / "old.db")
    with closing(sqlite3.connect(old)) as connection, connection:
        connection.execute("UPDATE candidates SET meanings = '[{'")
    with pytest.raises(StoreError, match=r"old\.db is damaged"):
        Lexicon.open(old)
