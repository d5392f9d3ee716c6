import json
import unicodedata

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexicon.sources.catalogue import records
from lexicon.sources.corpora.sentence_words import words_of
from lexicon.sources.io.files import Report

HANGUL, MIXED = "백인하는 음반사 등에 갔다", "백인하는 音盤社 等에 갔다"
RECORD = {"hangul": HANGUL, "mixed": MIXED, "unsure": [[0, 3]], "genre": "news"}
WORDS = [("音盤社", "음반사"), ("等", "등")]


def read(path, content):
    path.write_text(content, "utf-8")
    report = Report()
    return list(records("parallel", path, report)), report


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", json.dumps(RECORD)),
        ("a.json", json.dumps([RECORD], indent=2)),
        ("a.csv", f'Genre,Mixed,Hangul,Unsure\nnews,{MIXED},{HANGUL},"[[0, 3]]"\n'),
    ],
)
def test_named_fields(tmp_path, name, content):
    found, report = read(tmp_path / name, content)
    assert found == [(MIXED, "〇〇〇는 音盤社 等에 갔다", WORDS, "news")]
    assert report.read == 1


def test_decomposed_hangul(tmp_path):
    (sentence,), _ = read(tmp_path / "a.tsv", unicodedata.normalize("NFD", f"{HANGUL}\t{MIXED}"))
    assert sentence.words == WORDS


@pytest.mark.parametrize("unsure", [[[3, 99]], [3, 4], "names"])
def test_a_bad_range_is_named(tmp_path, unsure):
    lines = map(json.dumps, [RECORD, RECORD | {"unsure": unsure}])
    found, report = read(tmp_path / "a.jsonl", "\n".join(lines))
    assert len(found) == 1
    assert report.malformed[0].startswith("a.jsonl:2: `unsure` must be")


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in (["hangul", "mixed"], [HANGUL, MIXED]):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    (sentence,) = records("parallel", tmp_path / "a.xlsx", Report())
    assert sentence.words == WORDS


def test_a_line_with_no_partner_is_counted_wherever_it_stands(tmp_path):
    found, report = read(tmp_path / "a.txt", f"政府\n{HANGUL}\n{MIXED}\n國會\n")
    assert [sentence.words for sentence in found] == [WORDS]
    assert (report.read, report.skipped) == (3, {"not aligned": 2})


SENTENCES = [
    (MIXED, HANGUL, WORDS),
    ("政府", "정부", [("政府", "정부")]),
    ("\uf914園과 𠀁", "낙원과 갈", [("樂園", "낙원"), ("𠀁", "갈")]),
    ("政府는,建設을", "정부는 건설을", [("政府", "정부"), ("建設", "건설")]),
    ("政府는 建設을 하오", "정부는 건설을 합니다", [("政府", "정부"), ("建設", "건설")]),
    ("政府는 建設을", "정부는 建設을", [("政府", "정부")]),
    ("政府는", "정 는", []),
    ("그대로", "그대로", []),
    ("", "", []),
]


@given(st.lists(st.sampled_from(SENTENCES), min_size=1))
def test_a_sentence_has_its_words_whatever_stands_beside_it(sentences):
    mixed, hangul, expected = zip(*sentences)
    assert words_of(mixed, hangul) == list(expected)
