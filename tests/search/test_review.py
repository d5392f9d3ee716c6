import csv

import pytest
from openpyxl import load_workbook
from samples import spellings, write_corpus

from lexicon import Lexicon, LexiconError
from lexicon.export.spreadsheet import write_sheet


@pytest.fixture
def build(small_recipe, tmp_path):
    """Two corpora disagree on 발전, one list gives 朝鮮 as 고려, and only it has 牛李."""
    write_corpus(tmp_path / "a.jsonl", ["우리는 " + "經濟 發展을 바란다. " * 30 + "우리는 간다."])
    write_corpus(tmp_path / "b.jsonl", ["우리가 " + "水力 發電을 한다. " * 4])
    (tmp_path / "hanja.txt").write_text("고려:朝鮮:\n우리:牛李:\n경제:經濟:\n", "utf-8")
    add = [
        f"corpus:{tmp_path}/a.jsonl",
        f"corpus:{tmp_path}/b.jsonl",
        f"libhangul:{tmp_path}/hanja.txt",
    ]
    return lambda tables="": Lexicon.build(small_recipe("", tables), db=tmp_path / "a.db", add=add)


def csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_the_three_doubts_the_most_used_first(build, tmp_path):
    lex, path = build(), tmp_path / "review.csv"
    rows = csv_rows(lex.review(path).path)[1:]
    assert [row[:5] for row in rows] == [
        ["", "발전", "發展", "disputed", "34"],
        ["", "발전", "發電", "disputed", "34"],
        ["", "우리", "牛李", "weak", "3"],
        ["", "고려", "朝鮮", "rejected", "0"],
    ]
    assert "corpus:b has it 4 times, and 發展 0" in rows[1][5]
    assert lex.review(path, only="weak").details["doubts"] == {"weak": 1}
    assert lex.review(path, limit=3).rows == 3


def test_a_marked_sheet_goes_back_into_a_recipe(build, tmp_path):
    path = build().review(tmp_path / "review.xlsx").path
    book = load_workbook(path)
    for mark, _, hanja, *_ in list(book.active)[1:]:
        mark.value = {"發電": "pin", "牛李": "block", "朝鮮": "add"}.get(hanja.value)
    book.save(path)

    lex = build('[words]\nreview = ["review.xlsx"]')
    assert [spellings(lex, form) for form in ("발전", "우리", "고려")] == [
        ["發電", "發展"],
        [],
        ["朝鮮"],
    ]
    marked = path.read_bytes()
    with pytest.raises(LexiconError, match="has marks"):
        lex.review(path)
    assert path.read_bytes() == marked
    assert lex.review(tmp_path / "next.xlsx").rows == 0
    with pytest.raises(LexiconError, match="`review` in"):
        build('[words]\nreview = ["review.xlsx"]\npin = ["review.xlsx"]')


def test_cells_stay_text(tmp_path):
    row = ["=1+1", "@甲", "-2", 7, "http://example.org"]
    write_sheet(tmp_path / "a.xlsx", [row])
    cells = list(load_workbook(tmp_path / "a.xlsx").active)[1][1:]
    assert [cell.value for cell in cells] == row
    assert [cell.data_type for cell in cells] == list("sssns")
    assert not any(cell.hyperlink for cell in cells)
    write_sheet(tmp_path / "a.csv", [row])
    assert csv_rows(tmp_path / "a.csv")[1][1:4] == ["'=1+1", "'@甲", "'-2"]


def test_the_command_on_the_starter(cli, starter, tmp_path):
    result = cli("review", "-o", tmp_path / "r.tsv", "--limit", 300, "--db", starter)
    assert "Wrote 300 rows" in result.stderr
    assert "Cannot tell a format" in cli("review", "-o", "r.doc", "--db", starter).stderr
