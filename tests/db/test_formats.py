"""A store of every released format opens whole."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from lexicon import Lexicon
from lexicon.db.reader import FORMAT


@pytest.mark.parametrize("number", range(1, FORMAT))
def test_a_released_store_opens(number, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        dump = Path(__file__).with_name(f"format-{number}.sql")
        connection.executescript(dump.read_text("utf-8"))
    with Lexicon.open(tmp_path / "old.db") as lex:
        assert {c.hanja: c.count for c in lex.lookup("발전").candidates} == {"發展": 3, "發電": 0}
        assert lex.lookup("정부").sino_prior == 3 / 7
        assert lex.lookup("시장").candidates[0].variants == ["市塲"]
        assert [form for form, _ in lex.search("electricity")] == ["발전"]
        assert [(pair.hanja, pair.reason) for pair in lex.rejections()] == [("朝鮮", "mismatch")]
        assert lex.read("市塲의 歷史") == "시장의 역사"
        assert lex.convert("시장의 크기", tau=0.1).output == "市場의 크기"
        assert lex.export_table(tmp_path / "table.csv").rows == lex.stats().candidates == 5
